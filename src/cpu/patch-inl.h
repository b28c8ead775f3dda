// Adding one light to one patch of a tile.

#if defined(GLOAM_CPU_PATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_CPU_PATCH_INL_H
#undef GLOAM_CPU_PATCH_INL_H
#else
#define GLOAM_CPU_PATCH_INL_H
#endif

#include "cpu/tile_sum.h"
#include "simd/kernels-inl.h"
#include "support/arena.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

HWY_INLINE Rgb read(const TileSum::Block& block) { return {load(block.red), load(block.green), load(block.blue)}; }

HWY_INLINE void write(Rgb color, TileSum::Block& block) {
    store(color.red, block.red);
    store(color.green, block.green);
    store(color.blue, block.blue);
}

/// The centres of the pixels of a patch's blocks.
struct PatchPixels {
    Real left, top;

    HWY_INLINE explicit PatchPixels(Square patch)
        : left(load(kLaneX) + float(patch.x)), top(load(kLaneY) + float(patch.y)) {}
    HWY_INLINE Real x(uint32_t block) const { return left + kBlockSteps[block % 4]; }
    HWY_INLINE Real y(uint32_t block) const { return top + kBlockSteps[block / 4]; }

    static constexpr float kBlockSteps[4] = {0, kBlockSide, 2 * kBlockSide, 3 * kBlockSide};
};

void light_whole_patch(TileSum::Block* blocks, const Lamp& lamp, Square patch);
void shade_patch(TileSum::Block* blocks, const LitBy& lit, Square patch, Arena& scratch);

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
