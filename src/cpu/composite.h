// The game's picture times the light.
#pragma once

#include "simd/targets.h"
#include "support/workers.h"

namespace gloam {

/// The images must be valid and of one size, and `art` and `out` 8-bit.
void composite(Target target, Workers& workers, const gloam_image& art, const gloam_image& light,
               const gloam_image& out);

}  // namespace gloam
