#include "cpu/light_pass.h"

#include <bit>

#include "cpu/tile_sum.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/light_pass.cpp"
#include <hwy/foreach_target.h>

#include "cpu/patch-inl.h"
#include "cull/split-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

void start_patches(TileSum& sum, uint32_t patches) {
    const Rgb ambient{sum.ambient.r, sum.ambient.g, sum.ambient.b};
    GLOAM_EACH_BIT(patch, patches & ~sum.started) {
        for (TileSum::Block& block : sum.patches[patch]) write(ambient, block);
    }
    sum.started |= patches;
}

void add_lights(TileSum& sum, Square tile, std::span<const LitBy> lights, const Viewport& viewport, Arena& scratch) {
    for (const LitBy& lit : lights) {
        const Arena::Scope scope(scratch);
        const Children patches = split(lit, tile, viewport.children_shown(tile), viewport, scratch);
        start_patches(sum, patches.lit);
        GLOAM_EACH_BIT(patch, patches.lit & ~patches.shaded) {
            light_whole_patch(sum.patches[patch], lit.light->lamp, tile.child(int(patch)));
        }
        GLOAM_EACH_BIT(patch, patches.shaded) {
            shade_patch(sum.patches[patch], {lit.light, patches.list(patch)}, tile.child(int(patch)), scratch);
        }
    }
}

void draw_grid(TileSum& sum, Square tile, std::span<const LitBy> lights, const Viewport& viewport, Arena& scratch) {
    sum.ambient = {0, 0, 0};
    start_patches(sum, kAllChildren);
    for (const LitBy& lit : lights) {
        const Arena::Scope scope(scratch);
        const Children patches = split(lit, tile, kAllChildren, viewport, scratch);
        GLOAM_EACH_BIT(index, patches.lit) {
            const Square patch = tile.child(int(index));
            const Children blocks = split({lit.light, patches.list(index)}, patch, kAllChildren, viewport, scratch);
            GLOAM_EACH_BIT(block, blocks.lit) {
                const Square decided = lit.list.count == 0           ? tile
                                       : patches.shaded >> index & 1 ? patch.child(int(block))
                                                                     : patch;
                const PatchPixels from_corner({patch.x - decided.x, patch.y - decided.y, kPatchSide});
                Rgb marks = read(sum.patches[index][block]);
                mark_square(marks, blocks.shaded >> block & 1, from_corner.x(block), from_corner.y(block));
                write(marks, sum.patches[index][block]);
            }
        }
    }
    for (auto& patch : sum.patches) {
        for (TileSum::Block& block : patch) write(color_of_marks(read(block)), block);
    }
}

}  // namespace

void sum_tile(TileSum& sum, gloam_debug debug, Square tile, std::span<const LitBy> lights, const Viewport& viewport,
              Arena& scratch) {
    (debug == GLOAM_DEBUG_GRID ? draw_grid : add_lights)(sum, tile, lights, viewport, scratch);
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

TileSum& sum_tile(Target target, Square tile, std::span<const LitBy> lights, const Viewport& viewport,
                  gloam_debug debug, gloam_color ambient, Arena& scratch) {
    TileSum& sum = scratch.allocate<TileSum>(1)[0];
    sum.started = 0;
    sum.ambient = ambient;
    GLOAM_COPY_FOR(target, sum_tile)(sum, debug, tile, lights, viewport, scratch);
    return sum;
}

void LightPass::draw(const Scene& scene, const gloam_view& view, int width, int height, TileTaker take) {
    const gloam_color ambient = scene.environment.ambient;
    Planner::Frame frame(planner_, scene, view, width, height);
    frame.each_tile([&](Square tile, std::span<const LitBy> lights, Arena& scratch) {
        take(sum_tile(target(), tile, lights, frame.viewport(), view.debug, ambient, scratch), tile, scratch);
    });
    frame.finish();
}

}  // namespace gloam
#endif
