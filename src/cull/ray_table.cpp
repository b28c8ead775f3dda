#include "cull/ray_table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cull/ray_table.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

/// One short of a word, because a shift by 32 differs between machines.
constexpr float kBands = 31;
static_assert(Horizon::kBinsInGroup == kLanes);

/// One group of bins. The ray y = slope * x + intercept lies in the band `band(intercept)`.
struct Group {
    Real low_slope, high_slope, bands_per_pixel;

    HWY_INLINE Group(const Quadrant& quadrant, int index) {
        const float width = 2 / float(quadrant.bins());
        low_slope = fma(fma(load(kLaneY), 4.0F, load(kLaneX)), width, (float(index * kLanes) - 2.5F) * width - 1);
        high_slope = low_slope + width;
        // Intercepts go up to radius * sqrt(1 + slope^2). This is just under the inverse of that.
        const Real slope_sq = low_slope * low_slope;
        const float scale = 0.98F * kBands / 2 / quadrant.radius();
        bands_per_pixel = fma(fma(slope_sq, 0.2F * scale, -0.5F * scale), slope_sq, scale);
    }

    /// The bits from floor(band(intercept) + bias) up.
    HWY_INLINE Int bands_from(Real intercept, float bias) const {
        return Int(-1) << truncated(min(max(fma(intercept, bands_per_pixel, kBands / 2 + bias), 0.0F), kBands));
    }
};

}  // namespace

bool reaches(const RayTable::Cells& cells, const Rectangle& area) {
    const BinRange bins = cells.quadrant.bins_through(area);
    if (bins.first > bins.last) return false;
    for (int index = bins.first / kLanes; index <= bins.last / kLanes; ++index) {
        if (cells.depths[index] < kInfinity) continue;
        const Group group(cells.quadrant, index);
        const Real low = area.low.y - max(group.high_slope * area.low.x, group.high_slope * area.high.x);
        const Real high = area.high.y - min(group.low_slope * area.low.x, group.low_slope * area.high.x);
        const Int touched = but_not(group.bands_from(low, 0), group.bands_from(high, 1));
        if (any(touched & load(cells.open + ptrdiff_t{index} * kLanes))) return true;
    }
    return false;
}

void stop(RayTable::Cells& cells, Point low, Point high, float depth) {
    constexpr float kRounding = 1e-6F;
    low.y += (low.x + std::abs(low.y)) * kRounding;
    high.y -= (high.x + std::abs(high.y)) * kRounding;
    const float spread = cells.quadrant.radius() * 1.46F;
    const BinRange bins = cells.quadrant.bins_between((low.y - spread) / low.x, (high.y + spread) / high.x);
    if (bins.first > bins.last) return;
    for (int index = bins.first / kLanes; index <= bins.last / kLanes; ++index) {
        if (cells.depths[index] < kInfinity) continue;
        const Group group(cells.quadrant, index);
        const Int covered = but_not(group.bands_from(fnma(group.low_slope, low.x, low.y), 1),
                                    group.bands_from(fnma(group.high_slope, high.x, high.y), 0));
        int32_t* words = cells.open + ptrdiff_t{index} * kLanes;
        const Int open = but_not(load(words), covered);
        store(open, words);
        cells.depths[index] = any(open) ? float(kInfinity) : depth;
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

RayTable::RayTable(Target target, const Quadrant& quadrant, std::span<float> depths, Arena& scratch)
    : cells_{quadrant, scratch.allocate<int32_t>(quadrant.bins()).data(), depths.data()},
      reaches_(GLOAM_COPY_FOR(target, reaches)),
      stop_(GLOAM_COPY_FOR(target, stop)) {
    std::fill_n(cells_.open, quadrant.bins(), INT32_MAX);
    std::ranges::fill(depths, float(kInfinity));
}

}  // namespace gloam
#endif
