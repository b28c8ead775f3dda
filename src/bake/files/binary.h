// Builds the binary side of a glTF document: its one buffer, and the views and accessors that describe it.
#pragma once

#include <span>

#include "bake/files/gltf.h"
#include "bake/files/json_text.h"

namespace gloam::bake {

class BinaryBuilder {
public:
    BinaryBuilder() = default;
    /// Starts with the views and accessors of a document. Those listed as spent are overwritten by the new ones,
    /// so that no index changes: extensions that we do not know may hold some.
    BinaryBuilder(const Gltf& gltf, std::vector<uint32_t> spent_accessors, std::vector<uint32_t> spent_views);

    size_t add_view(std::string bytes, JsonObject view = {});
    /// The listed elements of `source`. Positions must state their bounds.
    size_t add_attribute(const Accessor& source, std::span<const uint32_t> elements, bool with_bounds);
    size_t add_attribute(std::string_view floats, size_t components, bool with_bounds = false);
    size_t add_indices(std::span<const uint32_t> indices, size_t vertex_count);

    /// Sets the document's buffers, views and accessors, and returns the buffer's content.
    std::string finish(JsonObject& root) &&;

private:
    struct View {
        JsonObject json;
        std::string_view old_bytes;
        std::string new_bytes;
    };

    size_t add_accessor(JsonObject accessor, size_t view, int type, size_t components, size_t count);

    std::vector<View> views_;
    std::vector<std::string> accessors_;
    std::vector<uint32_t> spent_accessors_, spent_views_;
};

}  // namespace gloam::bake
