#include "cull/ray_table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cull/ray_table.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

constexpr float kBands = RayTable::kBands;
/// Biases that turn rounding into rounding down or up.
constexpr float kDown = -0.501F, kUp = 0.501F;
static_assert(Horizon::kBinsInGroup == kLanes);

/// The bits from the nearest boundary between bands up.
HWY_INLINE Int bands_from(Real band) { return Int(-1) << rounded(min(max(band, 0.0F), kBands)); }

/// One group of bins.
struct Group {
    Real slope;  ///< The least of each bin.
    float bands_per_pixel, middle;

    HWY_INLINE Group(const RayTable::Cells& cells, int index, int word, int words)
        : slope(fma(fma(load(kLaneY), 4.0F, load(kLaneX) - 2.5F), cells.bin_width,
                    float(index * kLanes) * cells.bin_width - 1)),
          bands_per_pixel(cells.bands_per_pixel[index]),
          middle(kBands * (float(words) / 2 - float(word))) {}

    /// The band of the ray through a point, plus `bias`. Bands divide up the intercept of y = slope * x + intercept.
    HWY_INLINE Real band(float x, float y, float bias) const {
        return fnma(slope, x * bands_per_pixel, y * bands_per_pixel + (middle + bias));
    }
};

HWY_INLINE bool reaches_in(const RayTable::Cells& cells, int words, const Rectangle& area) {
    const BinRange bins = cells.quadrant.bins_through(area);
    if (bins.first > bins.last) return false;
    for (int index = bins.first / kLanes; index <= bins.last / kLanes; ++index) {
        if (cells.depths[index] < kInfinity) continue;
        const bool rising = index * kLanes >= cells.quadrant.bins() / 2;
        const float low_x = rising ? area.high.x : area.low.x, high_x = rising ? area.low.x : area.high.x;
        for (int word = 0; word < words; ++word) {
            const Group group(cells, index, word, words);
            const Int touched = but_not(bands_from(group.band(low_x, area.low.y - cells.bin_width * low_x, kDown)),
                                        bands_from(group.band(high_x, area.high.y, kUp)));
            if (any(touched & load(cells.open + ptrdiff_t{index * words + word} * kLanes))) return true;
        }
    }
    return false;
}

HWY_INLINE void stop_in(RayTable::Cells& cells, int words, Point low, Point high, float depth) {
    constexpr float kRounding = 1e-6F;
    low.y += (low.x + std::abs(low.y)) * kRounding;
    high.y -= (high.x + std::abs(high.y)) * kRounding;
    const float spread = cells.quadrant.radius() * 1.42F;
    const BinRange bins = cells.quadrant.bins_between((low.y - spread) / low.x, (high.y + spread) / high.x);
    if (bins.first > bins.last) return;
    for (int index = bins.first / kLanes; index <= bins.last / kLanes; ++index) {
        if (cells.depths[index] < kInfinity) continue;
        Int any_open = 0;
        for (int word = 0; word < words; ++word) {
            const Group group(cells, index, word, words);
            const Int covered = but_not(bands_from(group.band(low.x, low.y, kUp)),
                                        bands_from(group.band(high.x, high.y - cells.bin_width * high.x, kDown)));
            int32_t* bits = cells.open + ptrdiff_t{index * words + word} * kLanes;
            const Int open = but_not(load(bits), covered);
            store(open, bits);
            any_open = any_open | open;
        }
        cells.depths[index] = any(any_open) ? float(kInfinity) : depth;
    }
}

}  // namespace

// Most sources need one word, and a constant spares them a loop.

bool reaches(const RayTable::Cells& cells, const Rectangle& area) {
    return cells.words == 1 ? reaches_in(cells, 1, area) : reaches_in(cells, cells.words, area);
}

void stop(RayTable::Cells& cells, Point low, Point high, float depth) {
    cells.words == 1 ? stop_in(cells, 1, low, high, depth) : stop_in(cells, cells.words, low, high, depth);
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {
namespace {

/// Bands stay near half a pixel wide, or the smallest occluders would stop nothing.
int words_for(const Quadrant& quadrant) { return int(std::min(quadrant.radius() / 9, 15.0F)) + 1; }

}  // namespace

RayTable::RayTable(Target target, const Quadrant& quadrant, std::span<float> depths, Arena& scratch)
    : cells_{quadrant,
             2 / float(quadrant.bins()),
             words_for(quadrant),
             scratch.allocate<int32_t>(size_t(quadrant.bins()) * words_for(quadrant)).data(),
             scratch.allocate<float>(depths.size()).data(),
             depths.data()},
      reaches_(GLOAM_COPY_FOR(target, reaches)),
      stop_(GLOAM_COPY_FOR(target, stop)) {
    std::fill_n(cells_.open, quadrant.bins() * cells_.words, INT32_MAX);
    std::ranges::fill(depths, float(kInfinity));
    const float width = 2 / float(depths.size());
    for (size_t group = 0; group < depths.size(); ++group) {  // Intercepts go up to radius * sqrt(1 + slope^2).
        const float steepest = std::abs((float(group) + 0.5F) * width - 1) + width / 2;
        cells_.bands_per_pixel[group] =
            kBands * float(cells_.words) / 2 / (quadrant.radius() * std::sqrt(1 + steepest * steepest));
    }
}

}  // namespace gloam
#endif
