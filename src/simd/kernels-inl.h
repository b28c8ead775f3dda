// The shared kernels, as C++ for one instruction set.

#if defined(GLOAM_SIMD_KERNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_SIMD_KERNELS_INL_H
#undef GLOAM_SIMD_KERNELS_INL_H
#else
#define GLOAM_SIMD_KERNELS_INL_H
#endif

#include "cull/span_list.h"
#include "simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

constexpr int kSlots = 8;
constexpr bool kSlotsAreRegisters = false;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define KERNEL GLOAM_LANE_INLINE
#define IN(Type) const Type&
#define INOUT(Type) Type&
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
#include "kernels/color.h"
#include "kernels/ends.h"
#include "kernels/classify.h"
#include "kernels/close.h"
#include "kernels/visibility.h"
#include "kernels/shine.h"
#include "kernels/debug.h"
// clang-format on

#undef KERNEL
#undef IN
#undef INOUT

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
