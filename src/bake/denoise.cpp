#include "bake/denoise.h"

namespace gloam::bake {
namespace {

/// Calls add(texel, weight) over one period along a row or a column. The window is centred, with half weight at both
/// ends, where there is room; else it is pushed inward.
template <uint32_t Period, class Add>
void over_window(uint32_t texel, uint32_t step, uint32_t room_before, uint32_t room_after, Add&& add) {
    constexpr uint32_t kHalf = Period / 2;
    if (room_before >= kHalf && room_after >= kHalf) {
        for (uint32_t i = 0; i <= Period; ++i) add(texel + (i - kHalf) * step, i % Period == 0 ? 0.5F : 1.0F);
        return;
    }
    const uint32_t count = std::min(Period, room_before + 1 + room_after);
    const uint32_t before = room_before < kHalf ? room_before : count - 1 - room_after;
    for (uint32_t i = 0; i < count; ++i) add(texel + (i - before) * step, 1.0F);
}

}  // namespace

template <uint32_t Period>
Pooled pool(const Texels& texels, const Plane<float>& values, const Jobs& jobs) {
    // Sums, and not means, so that a short row counts for less in the column.
    Plane<float> row_sums(values.size());
    texels.for_each_used(jobs, [&](uint32_t texel) {
        const Room room = texels.rooms[texel];
        float sum = 0;
        over_window<Period>(texel, 1, room.left, room.right,
                            [&](uint32_t other, float weight) { sum += weight * values[other]; });
        row_sums[texel] = sum;
    });
    Pooled pooled{Plane<float>(values.size()), Plane<uint8_t>(values.size())};
    texels.for_each_used(jobs, [&](uint32_t texel) {
        float sum = 0, support = 0;
        over_window<Period>(texel, texels.size, texels.rooms[texel].up, texels.rooms[texel].down,
                            [&](uint32_t other, float weight) {
                                const Room room = texels.rooms[other];
                                sum += weight * row_sums[other];
                                support += weight * float(std::min<int>(Period, room.left + 1 + room.right));
                            });
        pooled.means[texel] = sum / support;
        pooled.supports[texel] = uint8_t(support);
    });
    return pooled;
}

template Pooled pool<2>(const Texels&, const Plane<float>&, const Jobs&);
template Pooled pool<kPeriod>(const Texels&, const Plane<float>&, const Jobs&);

}  // namespace gloam::bake
