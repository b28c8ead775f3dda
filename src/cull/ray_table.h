// Which rays of one quadrant are still travelling.
#pragma once

#include "cull/directions.h"
#include "simd/targets.h"
#include "support/arena.h"

namespace gloam {

/// Each bin of slope has words whose bits are bands across the source. A bit is cleared only when one occluder
/// stops every ray of that bin and band, so the narrowest keyhole stays open.
class RayTable {
public:
    /// One short of a word, because a shift by 32 differs between machines.
    static constexpr float kBands = 31;

    struct Cells {
        Quadrant quadrant;
        float bin_width;
        int words;  ///< For each bin.
        int32_t* open;
        float* bands_per_pixel;  ///< For each group of bins.
        float* depths;           ///< As in Horizon.
    };

    RayTable(Target target, const Quadrant& quadrant, std::span<float> depths, Arena& scratch);

    /// Whether any ray that is still travelling may pass through the rectangle.
    bool reaches(const Rectangle& area) const { return reaches_(cells_, area); }

    /// Stops the rays that pass between two points, at the given depth. Both must be ahead of the source,
    /// and `low` must have the lower slope.
    void stop(Point low, Point high, float depth) { stop_(cells_, low, high, depth); }

private:
    Cells cells_;
    bool (*reaches_)(const Cells&, const Rectangle&);
    void (*stop_)(Cells&, Point, Point, float);
};

}  // namespace gloam
