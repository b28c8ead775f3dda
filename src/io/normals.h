// The normals of a level's art, as a view shows them.
#pragma once

#include "io/level.h"

namespace gloam::io {

/// Into an RGBA8 or BGRA8 image with a stride that is not zero. Art without a normal map is flat and dull.
void draw_normals(const Level& level, const gloam_view& view, const gloam_image& image);

}  // namespace gloam::io
