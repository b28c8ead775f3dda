// From a level's upright art to the image of feet that compositing takes.
#pragma once

#include "io/level.h"

namespace gloam::io {

/// A pixel of upright art that is at least half opaque has its foot at the first one below it that is not. Small holes
/// are passed over, and eaves take the foot of their wall. The image is RGBA8 or BGRA8, with a stride that is not zero.
/// Returns how many rows below it the lowest foot lies.
int draw_feet(const Level& level, const gloam_view& view, const gloam_image& feet);

/// Makes transparent whatever is not upright in a picture that was drawn through the view.
void keep_upright(const Level& level, const gloam_view& view, const Picture& picture);

}  // namespace gloam::io
