// From one image to another of the same format.
#pragma once

#include "geometry/vec2.h"
#include "support/workers.h"

namespace gloam {

/// They are of one size.
void copy_pixels(Workers& workers, const gloam_image& from, const gloam_image& to);
/// Each pixel takes the one that `source_from_target` puts its centre in.
void enlarge_pixels(Workers& workers, const gloam_image& from, const Affine& source_from_target, const gloam_image& to);

}  // namespace gloam
