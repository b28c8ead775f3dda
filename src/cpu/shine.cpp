#include <bit>

#include "cpu/tile_sum.h"
#include "scene/texture.h"
#include "support/arena.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/shine.cpp"
#include <hwy/foreach_target.h>

#include "cpu/patch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

/// Calls `visit(block, x, y, seen)` for each lit block.
template <class Visit>
HWY_INLINE void each_lit(Square patch, const Shade* shade, Visit&& visit) {
    const PatchPixels pixels(patch);
    if (!shade) {
        for (uint32_t row = 0; row < kLanes; row += 4) {
            const Real y = pixels.y(row);
            for (uint32_t column = 0; column < 4; ++column) visit(row + column, pixels.x(column), y, Real(1.0F));
        }
        return;
    }
    GLOAM_EACH_BIT(i, shade->lit & ~shade->shaded) visit(i, pixels.x(i), pixels.y(i), Real(1.0F));
    GLOAM_EACH_BIT(i, shade->shaded) visit(i, pixels.x(i), pixels.y(i), shade->seen[i]);
}

struct AddPlain {
    TileSum::Block* HWY_RESTRICT blocks;
    const Lamp lamp;  ///< A copy, so that it stays in registers.

    HWY_INLINE void operator()(uint32_t i, Real x, Real y, Real seen) const {
        Rgb sum = read(blocks[i]);
        add_light(sum, lamp, falloff(lamp, x, y) * seen);
        write(sum, blocks[i]);
    }
};

/// Whether the whole patch is inside the inner cone.
HWY_INLINE bool within_inner_cone(const LightPlan& light, Square patch) {
    const Lamp& lamp = light.lamp;
    const float half = float(patch.side) / 2;
    const float x = (float(patch.x) + half) * lamp.inverse_range - lamp.center_x;
    const float y = (float(patch.y) + half) * lamp.inverse_range - lamp.center_y;
    const float along = x * lamp.axis_x + y * lamp.axis_y, across = std::abs(x * lamp.axis_y - y * lamp.axis_x);
    const float margin = 1.4143F * half * lamp.inverse_range;
    return along * float(light.inner_rim.y) - across * float(light.inner_rim.x) > margin ||
           (light.inner_rim.x < 0 && along > margin);
}

HWY_NOINLINE void add_any(TileSum::Block* HWY_RESTRICT blocks, const LightPlan& light, Square patch, const Shade* shade,
                          gloam_color ambient) {
    const Lamp& lamp = light.lamp;
    const PatchPixels pixels(patch);
    const Texels texels = light.image ? Texels{light.image->pixels.data(), light.image->width} : Texels{};
    const uint32_t shaded = shade ? shade->shaded : 0;
    GLOAM_EACH_BIT(i, shade ? shade->lit : kAllChildren) {
        const Real x = pixels.x(i), y = pixels.y(i);
        Real weight = strength(lamp, x, y);
        if (shaded >> i & 1) weight = weight * shade->seen[i];
        Rgb sum = read(blocks[i]);
        blend_light(sum, lamp, light.image ? through_image(lamp, texels, weight, x, y) : Rgb{weight, weight, weight},
                    {ambient.r, ambient.g, ambient.b});
        write(sum, blocks[i]);
    }
}

}  // namespace

void add_shine(TileSum::Block* blocks, const LightPlan& light, Square patch, const Shade* shade, gloam_color ambient) {
    const uint style = light.lamp.style & ~(kSun | kNegative);  // A sun's falloff is the default one, from infinity.
    if (style == 0 || (style == kSpot && within_inner_cone(light, patch))) {
        return each_lit(patch, shade, AddPlain{blocks, light.lamp});
    }
    add_any(blocks, light, patch, shade, ambient);
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
