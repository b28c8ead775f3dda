// Sorts the outlines of walls into patches, so that a coarse light map can be enlarged without crossing them.
#pragma once

#include "cull/boundary_cache.h"
#include "look/frame_plan.h"
#include "look/patch_lists.h"

namespace gloam {

/// Both have their walls in the coarse grid's texels, as kernels/look_records.h describes.
struct WallLists {
    PatchLists near_texels;  ///< For the patches of the coarse grid.
    PatchLists near_pixels;  ///< For those of the picture.

    void build(const Scene& scene, const FramePlan& plan, Workers& workers);
    size_t memory() const { return near_texels.memory() + near_pixels.memory() + boundaries_.memory(); }

private:
    BoundaryCache boundaries_;
};

}  // namespace gloam
