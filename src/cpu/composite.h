// The game's picture times the light.
#pragma once

#include "look/compositing.h"
#include "simd/targets.h"
#include "support/workers.h"

namespace gloam {

/// The images must be valid.
void composite(Target target, Workers& workers, const gloam_composite_def& images, const Compositing& settings);

}  // namespace gloam
