// The CPU back end: the fine levels of the shadow grid, and the shading.
#pragma once

#include "cpu/tile_sum.h"
#include "cull/planner.h"

namespace gloam {

/// The result is in `scratch`: it is too large for the stack of a host's fiber.
const TileSum& sum_tile(Target target, Square tile, std::span<const LitBy> lights, const Viewport& viewport,
                        gloam_debug debug, gloam_color ambient, Arena& scratch);

/// The view and the image must be valid.
void render(Planner& planner, const Scene& scene, const gloam_view& view, const gloam_image& image);

}  // namespace gloam
