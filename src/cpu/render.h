// The CPU back end: the fine levels of the shadow grid, and the shading.
#pragma once

#include "cull/planner.h"

namespace gloam {

/// The view and the image must be valid.
void render(Planner& planner, const Scene& scene, const gloam_view& view, const gloam_image& image);

}  // namespace gloam
