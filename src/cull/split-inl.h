// One step down the shadow grid: from the spans of a square to those of its sixteen children.

#if defined(GLOAM_CULL_SPLIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_CULL_SPLIT_INL_H
#undef GLOAM_CULL_SPLIT_INL_H
#else
#define GLOAM_CULL_SPLIT_INL_H
#endif

#include "cull/light_plan.h"
#include "simd/lanes-inl.h"
#include "support/arena.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

struct Children {
    uint32_t lit;     ///< A bit for each child that light may reach.
    uint32_t shaded;  ///< Those of them that have spans.
    const Caster* casters;
    Span* spans;
    int32_t begin[kLanes], end[kLanes];

    SpanList list(uint32_t child) const { return {casters, spans + begin[child], uint(end[child] - begin[child])}; }
};

/// Looks only at the children in `wanted`. Their spans are in `memory`.
Children split(const LitBy& lit, Square square, uint32_t wanted, const Viewport& viewport, Arena& memory);

/// Makes one span of those that overlap throughout the square, and drops those that others cover.
/// Returns how many are left, or kNone if the square turns out to be dark.
uint32_t fuse(const LitBy& lit, Square square, Arena& scratch);

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
