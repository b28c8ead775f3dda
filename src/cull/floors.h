// What each pixel lies on: the top of which occluder, and the inside of which.
#pragma once

#include "cull/viewport.h"
#include "scene/scene.h"
#include "support/arena.h"

namespace gloam {

/// One tile's values for Ground, by patch, block and lane. The GPU reads it as it is.
struct alignas(64) TileFloor {
    float highest_in_patch[16];
    float highest_in_block[16][16];
    float heights[16][16][16], marks[16][16][16];
};

/// Whether the pixels inside it must be known, because its edges cannot tell.
bool needs_mark(const Occluder& occluder);

/// As in Body.
Box pixels_round(const Occluder& occluder, const Viewport& viewport);

class Floors {
public:
    /// Hands out the marks. It lasts as long as `memory`.
    Floors(const Scene& scene, const Viewport& viewport, SharedArena& memory);

    /// As in Body. It is zero for an occluder that is out of sight.
    float mark_scale(uint32_t occluder) const;
    /// Null if the whole tile is bare floor.
    const TileFloor* draw(Square tile, Arena& memory) const;

private:
    struct Marked {
        uint32_t occluder;
        float mark;  ///< A power of two; zero until it is chosen.
    };

    float mark_of(uint32_t occluder) const;

    const Scene& scene_;
    const Bvh& tree_;
    const Viewport& viewport_;
    std::span<Marked> marked_;  ///< In order.
};

}  // namespace gloam
