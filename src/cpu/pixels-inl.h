// Sixteen pixels, to and from the bytes of each format.

#if defined(GLOAM_CPU_PIXELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_CPU_PIXELS_INL_H
#undef GLOAM_CPU_PIXELS_INL_H
#else
#define GLOAM_CPU_PIXELS_INL_H
#endif

#include <cstring>

#include "cpu/pixel_format.h"
#include "simd/kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

static_assert(std::endian::native == std::endian::little, "Channels are packed into words.");

using HalfTag = hn::Rebind<hwy::float16_t, FloatTag>;

HWY_INLINE Real fract(Real a) { return a - floor(a); }

/// Sixteen whole numbers, counting up.
HWY_INLINE Real columns_from(int first) {
    alignas(64) static constexpr float kCounting[kLanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(kCounting) + float(first);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define KERNEL GLOAM_LANE_INLINE
#define IN(Type) const Type&
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
#include "kernels/encode.h"
#include "kernels/composite.h"
#include "kernels/sky.h"
// clang-format on

#undef KERNEL
#undef IN

/// `color` runs from 0 to 1. The alpha bytes are left zero.
HWY_INLINE Int packed_srgb(Rgb color, const Dither& dither, gloam_format format) {
    const Rgb steps = dithered_steps(color, dither);
    const bool swapped = format == GLOAM_FORMAT_BGRA8;
    return rounded(swapped ? steps.blue : steps.red) | shifted_left<8>(rounded(steps.green)) |
           shifted_left<16>(rounded(swapped ? steps.red : steps.blue));
}

constexpr int32_t kAlphaBits = int32_t(0xFF000000);

/// Writes a light map's pixels one after another. `bytes` is aligned.
template <gloam_format kFormat>
HWY_INLINE void encode(Rgb light, bool clamps, const Dither& dither, void* bytes) {
    const hn::Vec<FloatTag> one = hn::Set(FloatTag(), 1.0F);
    if constexpr (kFormat == GLOAM_FORMAT_RGBA32F) {
        GLOAM_EACH_PART {
            hn::StoreInterleaved4(light.red.part[i], light.green.part[i], light.blue.part[i], one, FloatTag(),
                                  static_cast<float*>(bytes) + ptrdiff_t{i} * 4 * kLanesInPart);
        }
    } else if constexpr (kFormat == GLOAM_FORMAT_RGBA16F) {
        const Real red = within_half_range(light.red), green = within_half_range(light.green);
        const Real blue = within_half_range(light.blue);
        using BitsTag = hn::Rebind<uint16_t, FloatTag>;
        GLOAM_EACH_PART {
            hn::StoreInterleaved4(hn::BitCast(BitsTag(), hn::DemoteTo(HalfTag(), red.part[i])),
                                  hn::BitCast(BitsTag(), hn::DemoteTo(HalfTag(), green.part[i])),
                                  hn::BitCast(BitsTag(), hn::DemoteTo(HalfTag(), blue.part[i])),
                                  hn::BitCast(BitsTag(), hn::DemoteTo(HalfTag(), one)), BitsTag(),
                                  static_cast<uint16_t*>(bytes) + ptrdiff_t{i} * 4 * kLanesInPart);
        }
    } else {
        store(packed_srgb(toned(light, clamps), dither, kFormat) | Int(kAlphaBits), static_cast<int32_t*>(bytes));
    }
}

/// `linear_of` has the linear value of each sRGB byte.
HWY_INLINE Rgb unpacked_srgb(Int pixels, gloam_format format, const float* linear_of) {
    const Real first = gather(linear_of, pixels & Int(255));
    const Real green = gather(linear_of, shifted_right<8>(pixels) & Int(255));
    const Real third = gather(linear_of, shifted_right<16>(pixels) & Int(255));
    return format == GLOAM_FORMAT_BGRA8 ? Rgb{third, green, first} : Rgb{first, green, third};
}

/// Reads a light map's pixels, tone-mapped whatever their format. `bytes` is aligned.
HWY_INLINE Rgb decode_toned(const void* bytes, gloam_format format, bool clamps, const float* linear_of) {
    if (bytes_per_pixel(format) == 4) return unpacked_srgb(load(static_cast<const int32_t*>(bytes)), format, linear_of);
    Rgb light;
    GLOAM_EACH_PART {
        const ptrdiff_t first = ptrdiff_t{i} * 4 * kLanesInPart;
        if (format == GLOAM_FORMAT_RGBA32F) {
            hn::Vec<FloatTag> alpha;
            hn::LoadInterleaved4(FloatTag(), static_cast<const float*>(bytes) + first, light.red.part[i],
                                 light.green.part[i], light.blue.part[i], alpha);
        } else {
            using BitsTag = hn::Rebind<uint16_t, FloatTag>;
            hn::Vec<BitsTag> red, green, blue, alpha;
            hn::LoadInterleaved4(BitsTag(), static_cast<const uint16_t*>(bytes) + first, red, green, blue, alpha);
            light.red.part[i] = hn::PromoteTo(FloatTag(), hn::BitCast(HalfTag(), red));
            light.green.part[i] = hn::PromoteTo(FloatTag(), hn::BitCast(HalfTag(), green));
            light.blue.part[i] = hn::PromoteTo(FloatTag(), hn::BitCast(HalfTag(), blue));
        }
    }
    return toned({max(light.red, 0.0F), max(light.green, 0.0F), max(light.blue, 0.0F)}, clamps);
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
