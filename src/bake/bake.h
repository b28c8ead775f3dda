// A whole bake, from a model to its map.
#pragma once

#include "bake/atlas.h"

namespace gloam::bake {

struct Baked {
    gloam_bake_options options{};
    Atlas atlas;
    Bitmap map;
    std::vector<BakedMesh> meshes;
};

/// The options must be valid. The textures of cut-outs must be decoded.
Baked bake(const Model& model, const gloam_bake_options& options);

}  // namespace gloam::bake
