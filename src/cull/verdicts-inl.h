// What each span of a square means to its sixteen children, as bits.

#if defined(GLOAM_CULL_VERDICTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_CULL_VERDICTS_INL_H
#undef GLOAM_CULL_VERDICTS_INL_H
#else
#define GLOAM_CULL_VERDICTS_INL_H
#endif

#include "cull/light_plan.h"
#include "simd/kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

struct VerdictBits {
    uint32_t touched, open_start, open_end, distant;

    HWY_INLINE Span narrow(Span span, uint32_t child) const {
        return narrowed(span, open_start >> child & 1, open_end >> child & 1, distant >> child & 1);
    }
};

struct Judgement {
    uint32_t lit;     ///< The children in range that no one span hides.
    uint32_t shaded;  ///< Those of them that some span touches.
};

/// Fills in a verdict for each span, unless nothing is lit.
Judgement judge(const LitBy& lit, Square square, uint32_t wanted, VerdictBits* verdicts);

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
