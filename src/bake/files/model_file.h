// A model that was read from a file, and what is needed to write it back.
#pragma once

#include "bake/files/gltf.h"

namespace gloam::bake {

/// One place where a node draws its mesh.
struct Drawing {
    uint32_t node, mesh;
    uint32_t instance;                   ///< Under EXT_mesh_gpu_instancing; else kNone.
    std::vector<uint32_t> model_meshes;  ///< For each primitive, its number in the Model; kNone if it has no triangles.
};

struct ModelFile {
    Report report;
    std::unique_ptr<Gltf> gltf;
    std::vector<Drawing> drawings;
    /// For each mesh of the Model, the element of the file's accessors that each vertex is. Instances share theirs.
    std::vector<std::shared_ptr<const std::vector<uint32_t>>> elements;

    /// Reads the default scene into an empty model. An OBJ file becomes a glTF document first.
    ModelFile(const std::string& path, Model& model);
    ModelFile(const ModelFile&) = delete;
    ModelFile& operator=(const ModelFile&) = delete;
};

/// Translation, rotation as a unit quaternion, and scale.
struct Trs {
    std::array<double, 3> translation{0, 0, 0};
    std::array<double, 4> rotation{0, 0, 0, 1};
    std::array<double, 3> scale{1, 1, 1};

    /// Of one instance under EXT_mesh_gpu_instancing.
    static Trs of_instance(const Gltf& gltf, const Json& node, size_t instance);
    Transform transform() const;
};

inline std::string uv_set_name(int64_t set) { return io::joined("TEXCOORD_", set); }

}  // namespace gloam::bake
