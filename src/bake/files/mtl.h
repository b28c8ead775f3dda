// OBJ's materials, as glTF's.
#pragma once

#include "bake/files/binary.h"

namespace gloam::bake {

class MaterialLibrary {
public:
    MaterialLibrary(std::string obj_path, BinaryBuilder& binary, Report& report)
        : obj_path_(std::move(obj_path)), binary_(binary), report_(report) {}

    /// Reads the MTL files that an OBJ file's `mtllib` line names. A missing one is a warning.
    void read(std::string_view names);
    /// The glTF material for a name, which is plain white if no file defines it.
    size_t index(const std::string& name, bool with_texture);
    /// Sets the document's materials, textures and images.
    void finish(JsonObject& root) const;

private:
    struct Definition {
        std::string file, color_map, alpha_map;
        std::array<double, 4> color{1, 1, 1, 1};
        Double3 glow{};
    };
    struct Image {
        size_t texture = kNone;
        bool has_holes = false;
    };

    void read_file(const std::string& path);
    Image add_texture(const Definition& definition);

    std::string obj_path_;
    BinaryBuilder& binary_;
    Report& report_;
    std::map<std::string, Definition> definitions_;
    std::map<std::pair<std::string, bool>, size_t> indices_;
    std::map<std::array<std::string, 3>, Image> added_images_;
    std::vector<std::string> materials_, textures_, images_;
};

}  // namespace gloam::bake
