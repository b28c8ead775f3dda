// From a tile's light to the pixels of an image, with no effects.
#pragma once

#include "cpu/tile_sum.h"
#include "look/frame_plan.h"

namespace gloam {

/// Converts the tile to the image's format and writes the part of it that is inside.
void write_tile(Target target, const TileSum& sum, Square tile, const gloam_image& image, Encoding encoding);

}  // namespace gloam
