// The light of one tile while it is being added up, in cache.
#pragma once

#include <cstdint>

#include "cull/light_plan.h"
#include "simd/targets.h"

namespace gloam {

struct TileRelief;

struct TileSum {
    /// A block's sixteen reds, greens and blues.
    struct alignas(64) Block {
        float red[16], green[16], blue[16];
    };

    Block patches[16][16];
    uint32_t started;  ///< A bit for each patch that holds anything. The rest have only the ambient light.
    gloam_color ambient;
    TileRelief* relief;  ///< Usually null.

    gloam_color at(int x, int y) const {
        const int patch = y / kPatchSide * 4 + x / kPatchSide, lane = y % 4 * 4 + x % 4;
        const Block& block = patches[patch][y / kBlockSide % 4 * 4 + x / kBlockSide % 4];
        return started >> patch & 1 ? gloam_color{block.red[lane], block.green[lane], block.blue[lane]} : ambient;
    }
};

}  // namespace gloam
