// A glTF document: its JSON, untouched, and checked access to the data that it points at.
#pragma once

#include <map>

#include "bake/model.h"
#include "io/json.h"

namespace gloam::bake {

using io::Json;

/// glTF's numbers for the types of components, and for the modes of primitives.
enum ComponentType { kByte = 5120, kUnsignedByte, kShort, kUnsignedShort, kUnsignedInt = 5125, kFloat };
enum PrimitiveMode { kPoints, kLines, kTriangles = 4, kStrip, kFan };

inline constexpr uint32_t kGlbMagic = 0x46546C67, kJsonChunk = 0x4E4F534A, kBinaryChunk = 0x004E4942;
inline constexpr std::string_view kInstancing = "EXT_mesh_gpu_instancing", kDraco = "KHR_draco_mesh_compression";

template <class Values>
std::string_view bytes_of(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]};
}

struct Accessor {
    int type = kFloat;
    bool normalized = false;
    size_t count = 0, components = 0, component_size = 0, stride = 0;
    std::string_view bytes;  ///< From the first element on.
    std::string assembled;   ///< What `bytes` refers to if the accessor is sparse, or has no view.

    std::string_view element(size_t index) const { return bytes.substr(index * stride, components * component_size); }
    /// As stored, without normalizing.
    double raw(size_t index, size_t component) const;
    float value(size_t index, size_t component) const;
};

/// One of the document's lists, such as its nodes.
struct List : std::vector<Json> {
    List() = default;
    List(const Json& root, std::string_view key);

    /// The index that a value holds, which must be within the list.
    uint32_t index(const Json& value) const;
    const Json& item(const Json& value) const { return (*this)[index(value)]; }

    std::string_view name;
};

/// What the user should hear of a load.
struct Report {
    std::vector<std::string> inputs, warnings;

    void warn(const std::string& message);
    /// Reads a file that `holder` names. If it cannot be read, warns that it is `consequence` and returns nothing.
    std::string read_optional(const std::string& holder, std::string_view reference, std::string_view consequence);
};

class Gltf {
public:
    /// `binary` is the content of a first buffer that has no URI. Reads the files that the JSON names.
    Gltf(io::Source json, std::string binary, Report& report);
    /// From a .gltf or a .glb, told apart by content.
    static std::unique_ptr<Gltf> read(const std::string& path, Report& report);

    Json root() const { return document_.root(); }
    const std::string& path() const { return source_.path; }

    std::string_view view_bytes(uint32_t view) const;
    /// The image file's content; empty if it could not be read.
    std::string_view image_bytes(uint32_t image) const;
    /// The accessor that a value refers to. It must have from `least` to `most` components.
    const Accessor& accessor(const Json& reference, size_t least = 1, size_t most = 16) const;

    List accessors, views, images, textures, samplers, materials, meshes, nodes, skins;

private:
    void check_features() const;
    void load_buffers(std::string binary, Report& report);
    void point_at_view(Accessor& accessor, const Json& holder) const;
    void apply_sparse(Accessor& accessor, const Json& sparse) const;

    io::Source source_;
    io::JsonDocument document_;
    List buffer_list_;
    std::vector<std::string> buffers_, image_files_;
    size_t total_bytes_ = 0;
    mutable std::map<uint32_t, Accessor> read_accessors_;
};

/// The media type of a PNG, JPEG, WebP or KTX 2 file; else empty.
std::string_view media_type(std::string_view bytes);

}  // namespace gloam::bake
