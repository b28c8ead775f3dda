#include "cpu/light_pass.h"

#include <bit>

#include "cpu/mask_sweep.h"
#include "cpu/tile_sum.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/light_pass.cpp"
#include <hwy/foreach_target.h>

#include "cpu/kept-inl.h"
#include "cull/split-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

class TileAdder {
public:
    TileAdder(TileSum& sum, Square tile, const Viewport& viewport, Chunks& chunks, Arena& scratch)
        : sum_(sum),
          tile_(tile),
          viewport_(viewport),
          chunks_(chunks),
          scratch_(scratch),
          shades_(scratch.allocate<Shade>(kLanes).data()) {}

    /// Adds to those of the patches that are in `wanted`, at least.
    void add(const LitBy& lit, uint32_t wanted) {
        Cell* cell = lit.light->cell(tile_);
        if (!cell || cell->use == Cell::Use::kWorkOut) return work_out(lit, wanted);
        if (cell->use == Cell::Use::kWorkOutAndKeep) {
            find_all_shades(lit);
            cell->shade = keep_shade(chunks_, shades_);
        } else if (cell->shade != Cell::kLit) {
            recall_shade(chunks_, cell->shade, shades_);
        }
        GLOAM_EACH_BIT(patch, wanted) {
            const Shade& shade = shades_[patch];
            const bool whole = cell->shade == Cell::kLit || (shade.lit & ~shade.shaded) == kAllChildren;
            if (whole || shade.lit) add_shine(sum_, tile_, patch, *lit.light, whole ? nullptr : &shade);
        }
    }

private:
    void work_out(const LitBy& lit, uint32_t wanted) {
        const Arena::Scope scope(scratch_);
        const Children patches = split(lit, tile_, wanted, viewport_, scratch_);
        if (lit.light->fan) expect_cells(*lit.light->fan, tile_, patches.lit);
        const uint32_t shaded = lit.light->fan ? patches.lit : patches.shaded;
        GLOAM_EACH_BIT(patch, patches.lit & ~shaded) add_shine(sum_, tile_, patch, *lit.light, nullptr);
        GLOAM_EACH_BIT(patch, shaded) {
            const bool at_once =
                sum_.started >> patch & 1 && shines_plainly(lit.light->lamp) && !lit.light->fan && !sum_.relief;
            shade_patch(*shades_, lit, patches, patch, at_once ? sum_.patches[patch] : nullptr);
            if (shades_->lit) add_shine(sum_, tile_, patch, *lit.light, shades_);
        }
    }

    void find_all_shades(const LitBy& lit) {
        const Arena::Scope scope(scratch_);
        const Children patches = split(lit, tile_, kAllChildren, viewport_, scratch_);
        for (uint32_t patch = 0; patch < kLanes; ++patch) shade_patch(shades_[patch], lit, patches, patch, nullptr);
    }

    HWY_INLINE void shade_patch(Shade& shade, const LitBy& lit, const Children& patches, uint32_t patch,
                                TileSum::Block* sums) {
        if (patches.shaded >> patch & 1) {
            find_shade(shade, lit.with(patches.list(patch)), tile_.child(int(patch)), scratch_, sums);
        } else {
            shade.lit = patches.lit >> patch & 1 ? kAllChildren : 0;
            shade.shaded = shade.tinted = 0;
        }
        if (lit.light->fan) apply_masks(shade, *lit.light->fan, tile_.child(int(patch)));
    }

    TileSum& sum_;
    const Square tile_;
    const Viewport& viewport_;
    Chunks& chunks_;
    Arena& scratch_;
    Shade* shades_;  ///< One for each patch.
};

void add_lights(TileSum& sum, Square tile, std::span<const LitBy> lights, const Viewport& viewport, Chunks& chunks,
                KeptSum& kept, Arena& scratch) {
    TileAdder adder(sum, tile, viewport, chunks, scratch);
    const auto goes_first = [&](const LitBy& lit) {
        return kept.use == KeptSum::Use::kKeep && lit.light->is_settled_in(tile);
    };
    if (kept.use == KeptSum::Use::kRecall) recall_sum(chunks, kept.chunk, sum);
    if (kept.use == KeptSum::Use::kKeep) {
        for (const LitBy& lit : lights) {
            if (goes_first(lit)) adder.add(lit, kAllChildren);
        }
        kept.chunk = keep_sum(chunks, sum);
    }
    for (const LitBy& lit : lights) {
        if (!goes_first(lit)) adder.add(lit, viewport.children_shown(tile));
    }
    if (lights.empty() || !is(lights.back().light->lamp, kNegative)) return;
    GLOAM_EACH_BIT(patch, sum.started) {
        for (TileSum::Block& block : sum.patches[patch]) write(at_least_black(read(block)), block);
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
            const Children blocks = split(lit.with(patches.list(index)), patch, kAllChildren, viewport, scratch);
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
              Chunks& chunks, KeptSum& kept, Arena& scratch) {
    if (debug == GLOAM_DEBUG_GRID) return draw_grid(sum, tile, lights, viewport, scratch);
    add_lights(sum, tile, lights, viewport, chunks, kept, scratch);
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

namespace {

TileSum& empty_sum(gloam_color ambient, Arena& scratch) {
    TileSum& sum = scratch.allocate<TileSum>(1)[0];
    sum.started = 0;
    sum.ambient = ambient;
    sum.relief = nullptr;
    return sum;
}

Square in_image(Square tile, const Viewport& viewport) {
    return {tile.x - viewport.left, tile.y - viewport.top, tile.side};
}

}  // namespace

TileSum& sum_tile(const Planner::Frame& frame, Square tile, std::span<const LitBy> lights, KeptSum& kept,
                  const ReliefImages& relief, Arena& scratch) {
    TileSum& sum = empty_sum(frame.ambient(), scratch);
    if (relief.is_wanted()) {
        sum.relief = scratch.allocate<TileRelief>(1).data();
        sum.relief->images = &relief;
        sum.relief->tile = in_image(tile, frame.viewport());
        sum.relief->fetched = 0;
        sum.relief->directions = relief.directions.pixels ? &empty_sum({0, 0, 0}, scratch) : nullptr;
    }
    GLOAM_COPY_FOR(frame.planner().target(), sum_tile)
    (sum, frame.debug(), tile, lights, frame.viewport(), frame.planner().still().chunks(), kept, scratch);
    if (relief.directions.pixels) sum.relief->write_directions(frame.planner().target(), frame.ambient());
    return sum;
}

namespace {

constexpr size_t kChunkBytes = 4 * sizeof(TileSum::Block);
/// Reading a sum from memory costs about as much as adding this many lights from their kept shade.
constexpr uint32_t kLeastLightsInSum = 3;

}  // namespace

LightPass::LightPass(const gloam_renderer_def& def) : planner_(def, {kChunkBytes, kLeastLightsInSum}) {
    set_cache_budget(def.cache_bytes);
}

void LightPass::set_cache_budget(size_t bytes) { planner_.still().set_budget(bytes, kChunkBytes); }

void LightPass::draw(const Scene& scene, const gloam_view& view, int width, int height, const ReliefImages& relief,
                     TileTaker take) {
    planner_.still().allow_sums(!relief.is_wanted());
    Planner::Frame frame(planner_, scene, view, width, height);
    sweep_fans(frame);
    frame.each_tile([&](Square tile, std::span<const LitBy> lights, Arena& scratch) {
        take(sum_tile(frame, tile, lights, planner_.still().sum(tile), relief, scratch),
             in_image(tile, frame.viewport()), scratch);
    });
    frame.finish();
}

}  // namespace gloam
#endif
