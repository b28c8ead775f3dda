// Sixteen lanes, whatever the width of the registers, with the names that GLSL gives their operations.
// Sixteen is a 4 x 4 block of pixels, or the children of one square of the shadow grid.

// Highway's guard for a header that is included once for each instruction set.
#if defined(GLOAM_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_SIMD_LANES_INL_H
#undef GLOAM_SIMD_LANES_INL_H
#else
#define GLOAM_SIMD_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

#ifndef GLOAM_EACH_BIT
/// Loops `index` over the set bits.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name.
#define GLOAM_EACH_BIT(index, bits)                                                                                 \
    for (uint32_t index##_rest = (bits), index = 0; index##_rest && (index = std::countr_zero(index##_rest), true); \
         index##_rest &= index##_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)
#endif

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kLanes = 16;
using FloatTag = hn::CappedTag<float, kLanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
constexpr int kLanesInPart = int(hn::MaxLanes(FloatTag()));
constexpr int kParts = kLanes / kLanesInPart;

#undef GLOAM_EACH_PART
#undef GLOAM_LANE_INLINE
#if HWY_TARGET == HWY_SCALAR  // Unrolling sixteen parts everywhere would triple the time that a build takes.
#define GLOAM_EACH_PART HWY_UNROLL(1) for (int i = 0; i < kParts; ++i)
#define GLOAM_LANE_INLINE inline
#else
#define GLOAM_EACH_PART HWY_UNROLL(4) for (int i = 0; i < kParts; ++i)
#define GLOAM_LANE_INLINE HWY_INLINE
#endif

#ifndef GLOAM_LANEWISE
#define GLOAM_LANEWISE(Result, expression)       \
    Result result;                               \
    GLOAM_EACH_PART result.part[i] = expression; \
    return result
#endif

// The alignment is spelt out because GCC otherwise understates it in code built for the baseline.
struct alignas(sizeof(hn::Vec<FloatTag>)) Real {
    hn::Vec<FloatTag> part[kParts];

    Real() = default;
    HWY_INLINE Real(float value) { GLOAM_EACH_PART part[i] = hn::Set(FloatTag(), value); }
};

struct alignas(sizeof(hn::Vec<IntTag>)) Int {
    hn::Vec<IntTag> part[kParts];

    Int() = default;
    HWY_INLINE Int(int32_t value) { GLOAM_EACH_PART part[i] = hn::Set(IntTag(), value); }
};

struct Mask {
    hn::Mask<FloatTag> part[kParts];

    Mask() = default;
    HWY_INLINE explicit Mask(bool value) { GLOAM_EACH_PART part[i] = hn::FirstN(FloatTag(), value ? kLanes : 0); }
};

// clang-format off
HWY_INLINE Real load(const float* from) { GLOAM_LANEWISE(Real, hn::LoadU(FloatTag(), from + ptrdiff_t{i} * kLanesInPart)); }
HWY_INLINE Int load(const int32_t* from) { GLOAM_LANEWISE(Int, hn::LoadU(IntTag(), from + ptrdiff_t{i} * kLanesInPart)); }
HWY_INLINE Real gather(const float* table, Int index) { GLOAM_LANEWISE(Real, hn::GatherIndex(FloatTag(), table, index.part[i])); }
HWY_INLINE Int gather(const int32_t* table, Int index) { GLOAM_LANEWISE(Int, hn::GatherIndex(IntTag(), table, index.part[i])); }
HWY_INLINE void store(Real a, float* to) { GLOAM_EACH_PART hn::StoreU(a.part[i], FloatTag(), to + ptrdiff_t{i} * kLanesInPart); }
HWY_INLINE void store(Int a, int32_t* to) { GLOAM_EACH_PART hn::StoreU(a.part[i], IntTag(), to + ptrdiff_t{i} * kLanesInPart); }

HWY_INLINE Real operator+(Real a, Real b) { GLOAM_LANEWISE(Real, hn::Add(a.part[i], b.part[i])); }
HWY_INLINE Real operator-(Real a, Real b) { GLOAM_LANEWISE(Real, hn::Sub(a.part[i], b.part[i])); }
HWY_INLINE Real operator*(Real a, Real b) { GLOAM_LANEWISE(Real, hn::Mul(a.part[i], b.part[i])); }
HWY_INLINE Real operator/(Real a, Real b) { GLOAM_LANEWISE(Real, hn::Div(a.part[i], b.part[i])); }
/// a * b + c
HWY_INLINE Real fma(Real a, Real b, Real c) { GLOAM_LANEWISE(Real, hn::MulAdd(a.part[i], b.part[i], c.part[i])); }
/// c - a * b
HWY_INLINE Real fnma(Real a, Real b, Real c) { GLOAM_LANEWISE(Real, hn::NegMulAdd(a.part[i], b.part[i], c.part[i])); }
HWY_INLINE Real min(Real a, Real b) { GLOAM_LANEWISE(Real, hn::Min(a.part[i], b.part[i])); }
HWY_INLINE Real max(Real a, Real b) { GLOAM_LANEWISE(Real, hn::Max(a.part[i], b.part[i])); }
HWY_INLINE Real abs(Real a) { GLOAM_LANEWISE(Real, hn::Abs(a.part[i])); }
HWY_INLINE Real floor(Real a) { GLOAM_LANEWISE(Real, hn::Floor(a.part[i])); }
HWY_INLINE Real sqrt(Real a) { GLOAM_LANEWISE(Real, hn::Sqrt(a.part[i])); }
HWY_INLINE float min(float a, float b) { return a < b ? a : b; }
HWY_INLINE float max(float a, float b) { return a > b ? a : b; }
HWY_INLINE float abs(float a) { return std::abs(a); }

// Good to one part in 2,700. Only x86 has estimates as close as that.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
HWY_INLINE Real rough_rsqrt(Real a) { GLOAM_LANEWISE(Real, hn::ApproximateReciprocalSqrt(a.part[i])); }
HWY_INLINE Real rough_reciprocal(Real a) { GLOAM_LANEWISE(Real, hn::ApproximateReciprocal(a.part[i])); }
#else
HWY_INLINE Real rough_rsqrt(Real a) { return 1.0f / sqrt(a); }
HWY_INLINE Real rough_reciprocal(Real a) { return 1.0f / a; }
#endif

HWY_INLINE Mask less(Real a, Real b) { GLOAM_LANEWISE(Mask, hn::Lt(a.part[i], b.part[i])); }
HWY_INLINE Mask greater(Real a, Real b) { return less(b, a); }
HWY_INLINE Mask both(Mask a, Mask b) { GLOAM_LANEWISE(Mask, hn::And(a.part[i], b.part[i])); }
HWY_INLINE Mask either(Mask a, Mask b) { GLOAM_LANEWISE(Mask, hn::Or(a.part[i], b.part[i])); }
HWY_INLINE Mask but_not(Mask a, Mask b) { GLOAM_LANEWISE(Mask, hn::AndNot(b.part[i], a.part[i])); }
HWY_INLINE Real select(Mask a, Real yes, Real no) { GLOAM_LANEWISE(Real, hn::IfThenElse(a.part[i], yes.part[i], no.part[i])); }

HWY_INLINE Real to_real(Int a) { GLOAM_LANEWISE(Real, hn::ConvertTo(FloatTag(), a.part[i])); }
/// For values below 2^22: an addition leaves the nearest whole number in the low bits. Highway's own conversions
/// guard against overflow, which takes twice as long.
HWY_INLINE Int rounded(Real a) { const Real shifted = a + 0x1.8p23f; GLOAM_LANEWISE(Int, hn::Sub(hn::BitCast(IntTag(), shifted.part[i]), hn::Set(IntTag(), 0x4B400000))); }
HWY_INLINE Int operator+(Int a, Int b) { GLOAM_LANEWISE(Int, hn::Add(a.part[i], b.part[i])); }
HWY_INLINE Int operator*(Int a, Int b) { GLOAM_LANEWISE(Int, hn::Mul(a.part[i], b.part[i])); }
HWY_INLINE Int min(Int a, Int b) { GLOAM_LANEWISE(Int, hn::Min(a.part[i], b.part[i])); }
HWY_INLINE Int operator&(Int a, Int b) { GLOAM_LANEWISE(Int, hn::And(a.part[i], b.part[i])); }
HWY_INLINE Int operator|(Int a, Int b) { GLOAM_LANEWISE(Int, hn::Or(a.part[i], b.part[i])); }
HWY_INLINE Int but_not(Int a, Int b) { GLOAM_LANEWISE(Int, hn::AndNot(b.part[i], a.part[i])); }
/// By less than 32.
HWY_INLINE Int operator<<(Int a, Int b) { GLOAM_LANEWISE(Int, a.part[i] << b.part[i]); }
template <int kBits> HWY_INLINE Int shifted_left(Int a) { GLOAM_LANEWISE(Int, hn::ShiftLeft<kBits>(a.part[i])); }
template <int kBits> HWY_INLINE Int shifted_right(Int a) { GLOAM_LANEWISE(Int, hn::ShiftRight<kBits>(a.part[i])); }
// clang-format on

HWY_INLINE bool any(Mask mask) {
    hn::Mask<FloatTag> all = mask.part[0];
    GLOAM_EACH_PART all = hn::Or(all, mask.part[i]);
    return !hn::AllFalse(FloatTag(), all);
}

HWY_INLINE bool any(Int value) {
    hn::Vec<IntTag> all = value.part[0];
    GLOAM_EACH_PART all = hn::Or(all, value.part[i]);
    return !hn::AllTrue(IntTag(), hn::Eq(all, hn::Zero(IntTag())));
}

/// Bit n is lane n.
HWY_INLINE uint32_t bits_of(Mask mask) {
    uint32_t bits = 0;
    GLOAM_EACH_PART {
        uint8_t bytes[8] = {};
        hn::StoreMaskBits(FloatTag(), mask.part[i], bytes);
        bits |= uint32_t(bytes[0] | bytes[1] << 8) << (i * kLanesInPart);
    }
    return bits;
}

/// Lane n is bit n.
HWY_INLINE Int lanes_of(uint32_t bits) {
    alignas(64) static constexpr int32_t kBits[kLanes] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                          256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return min(load(kBits) & Int(int32_t(bits)), Int(1));
}

/// Where each lane's middle is in a 4 x 4 block, counting in reading order.
alignas(64) constexpr float kLaneX[kLanes] = {0.5f, 1.5f, 2.5f, 3.5f, 0.5f, 1.5f, 2.5f, 3.5f,
                                              0.5f, 1.5f, 2.5f, 3.5f, 0.5f, 1.5f, 2.5f, 3.5f};
alignas(64) constexpr float kLaneY[kLanes] = {0.5f, 0.5f, 0.5f, 0.5f, 1.5f, 1.5f, 1.5f, 1.5f,
                                              2.5f, 2.5f, 2.5f, 2.5f, 3.5f, 3.5f, 3.5f, 3.5f};

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
