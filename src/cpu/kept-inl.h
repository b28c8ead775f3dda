// The shade of still lights, and the sums of tiles, as they lie in chunks from one frame to the next.

#if defined(GLOAM_CPU_KEPT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_CPU_KEPT_INL_H
#undef GLOAM_CPU_KEPT_INL_H
#else
#define GLOAM_CPU_KEPT_INL_H
#endif

#include "cpu/patch-inl.h"
#include "cull/chunks.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

/// `shades` has one for each patch. Returns a value for Cell::shade, which is kUnknown if there was no room.
uint32_t keep_shade(Chunks& chunks, const Shade* shades);
void recall_shade(Chunks& chunks, uint32_t kept, Shade* shades);

/// Returns the first chunk, or kNone if there was no room.
uint32_t keep_sum(Chunks& chunks, const TileSum& sum);
void recall_sum(Chunks& chunks, uint32_t first, TileSum& sum);

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
