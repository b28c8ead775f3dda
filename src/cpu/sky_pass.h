// Takes the sky that walls hide out of each tile's light.
#pragma once

#include "cpu/tile_sum.h"
#include "sky/sky_cache.h"

namespace gloam {

class SkyPass {
public:
    /// Returns how much of the cache's budget it takes.
    size_t begin_frame(const Scene& scene, const gloam_view& view, int width, int height, size_t budget);
    /// The tile is as a LightPass gives it. Different tiles may be shaded at once.
    void shade(Target target, TileSum& sum, Square tile, Arena& scratch);

    size_t memory() const { return cache_.memory() + kept_.capacity() * sizeof(SkyTile); }

private:
    bool is_on_ = false;
    gloam_color color_{};
    SkyCache cache_;
    std::vector<SkyTile> kept_;  ///< For the first slots, as far as the budget goes.
};

}  // namespace gloam
