// The lights of a frame on the CPU: the fine levels of the shadow grid, and the shading.
#pragma once

#include "cpu/tile_relief.h"
#include "cull/planner.h"

namespace gloam {

/// The result is in `scratch`: it is too large for the stack of a host's fiber.
TileSum& sum_tile(const Planner::Frame& frame, Square tile, std::span<const LitBy> lights, KeptSum& kept,
                  const ReliefImages& relief, Arena& scratch);

class LightPass {
public:
    /// May change the sum. The tile is in pixels of the image, and may hang over any of its sides.
    using TileTaker = FunctionRef<TileSum&, Square, Arena&>;

    explicit LightPass(const gloam_renderer_def& def);

    /// The most memory to spend on still lights.
    void set_cache_budget(size_t bytes);

    /// Calls `take` once for each tile of the image, on any threads. The view must be valid.
    void draw(const Scene& scene, const gloam_view& view, int width, int height, const ReliefImages& relief,
              TileTaker take);

    Target target() const { return planner_.target(); }
    Workers& workers() { return planner_.workers(); }
    size_t memory() const { return planner_.memory(); }

private:
    Planner planner_;
};

}  // namespace gloam
