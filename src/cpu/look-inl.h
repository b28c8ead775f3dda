// The kernels of the look, and what they read through. Here the lanes are sixteen neighbours in a row.

#if defined(GLOAM_CPU_LOOK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_CPU_LOOK_INL_H
#undef GLOAM_CPU_LOOK_INL_H
#else
#define GLOAM_CPU_LOOK_INL_H
#endif

#include "cpu/canvas.h"
#include "cpu/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

HWY_INLINE float first_lane(Real value) { return hn::GetLane(value.part[0]); }

struct Records {
    const Quad* quads;
    int count;
    const uint32_t* glow_texels;
};

HWY_INLINE Records records_of(std::span<const Quad> quads, const uint32_t* glow_texels = nullptr) {
    return {quads.data(), int(quads.size()), glow_texels};
}

HWY_INLINE Quad record_at(const Records& records, int index) { return records.quads[index]; }

/// Sixteen floats from `first` on have a value for each row of a patch.
HWY_INLINE Real rows_at(const Records& records, int first, Real y) {
    const int row = int(first_lane(y));
    return std::bit_cast<std::array<float, 4>>(records.quads[first + row / 4])[row % 4];
}

HWY_INLINE Rgb glow_roots(const Records& records, Quad image, Real column, Real row) {
    const auto* start =
        reinterpret_cast<const int32_t*>(records.glow_texels) + ptrdiff_t(image.z) * kGlowTexelAlignment;
    const Int packed = gather(start, rounded(row) * Int(int32_t(image.x)) + rounded(column));
    return {to_real(packed & Int(1023)), to_real(shifted_right<10>(packed) & Int(1023)),
            to_real(shifted_right<20>(packed))};
}

/// Texels that follow one another.
using Spot = float*;

HWY_INLINE Spot spot_at(const Canvas& canvas, Real column, Real row) {
    return canvas.row(int(first_lane(row))) + int(first_lane(column));
}

HWY_INLINE Rgb texels(const Canvas& canvas, Spot spot, int across, int down) {
    const float* red = spot + 3 * canvas.pitch * down + across;
    return {load(red), load(red + canvas.pitch), load(red + 2 * canvas.pitch)};
}

/// Texels of which each is its left neighbour's or the next. So a register's worth are one load and one shuffle.
struct Taps {
    const float* first[kParts];
    decltype(hn::IndicesFromVec(FloatTag(), hn::Zero(IntTag()))) order[kParts];
};

HWY_INLINE Taps taps_at(const Canvas& canvas, Real column, Real row) {
    const float* line = canvas.row(int(first_lane(row)));
    const Int columns = rounded(column);
    Taps taps;
    GLOAM_EACH_PART {
        const int32_t first = hn::GetLane(columns.part[i]);
        taps.first[i] = line + first;
        taps.order[i] = hn::IndicesFromVec(FloatTag(), hn::Sub(columns.part[i], hn::Set(IntTag(), first)));
    }
    return taps;
}

HWY_INLINE Real tapped(const Taps& taps, ptrdiff_t offset) {
    GLOAM_LANEWISE(Real, hn::TableLookupLanes(hn::LoadU(FloatTag(), taps.first[i] + offset), taps.order[i]));
}

HWY_INLINE Rgb texels(const Canvas& canvas, const Taps& taps, int across, int down) {
    const ptrdiff_t red = 3 * canvas.pitch * down + across;
    return {tapped(taps, red), tapped(taps, red + canvas.pitch), tapped(taps, red + 2 * canvas.pitch)};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define KERNEL GLOAM_LANE_INLINE
#define IN(Type) const Type&
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
#include "kernels/glow.h"
#include "kernels/blur.h"
#include "kernels/walls.h"
#include "kernels/finish.h"
// clang-format on

#undef KERNEL
#undef IN

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
