// Sorts the glows into the patches of a grid.
#pragma once

#include "look/frame_plan.h"
#include "look/glow_textures.h"
#include "look/patch_lists.h"

namespace gloam {

/// The records are those that kernels/look_records.h describes.
void list_glows(const Scene& scene, const Grid& grid, GlowTextures& textures, Workers& workers, PatchLists& lists);

}  // namespace gloam
