// The normals that one tile is lit by, and the directions that are found in it.
#pragma once

#include "cpu/tile_sum.h"

namespace gloam {

/// Of the size of the light pass's image. Either may have null pixels.
struct ReliefImages {
    gloam_image normals{}, directions{};
    Relief relief{};

    bool is_wanted() const { return normals.pixels || directions.pixels; }
};

struct TileRelief {
    /// RGBA8, by block and lane. They are fetched when first asked for.
    const int32_t* normals_of(uint32_t patch);
    /// Writes the part of the tile that is inside the image.
    void write_directions(Target target, gloam_color ambient);

    const ReliefImages* images;
    Square tile;  ///< In the image's pixels.
    uint32_t fetched;
    TileSum* directions;  ///< Null unless they are wanted.
    alignas(64) int32_t normals[16][16 * 16];
};

}  // namespace gloam
