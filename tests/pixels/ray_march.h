// What masks leave of a light, worked out the slow way. It reads the scene through the C API and shares no code with
// the engine.
#pragma once

#include "support/rendering.h"

namespace gloam::testing {

/// The share of a light without a parent that gets through the scene's masks to a point.
double marched(const gloam_scene* scene, const gloam_light_def& light, Point point);

}  // namespace gloam::testing
