// The loops here go over spans and then over the blocks that each one touches. That way round, a caster is
// loaded once and its kind is decided once, and the blocks need no lists of their own.
#include <bit>

#include "cpu/tile_sum.h"
#include "support/arena.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/patch.cpp"
#include <hwy/foreach_target.h>

#include "cpu/patch-inl.h"
#include "cull/verdicts-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

HWY_INLINE void light_block(TileSum::Block& block, const Lamp& lamp, Real weight) {
    Rgb sum = read(block);
    add_light(sum, lamp, weight);
    write(sum, block);
}

struct Block {
    Real weight;  ///< The falloff, less what a wall's face has absorbed.
    Real lost;    ///< To other edges that fade.
    Gaps gaps;
};

/// One light over the blocks of one patch. Most have only spans that hide one side of the source. Those are
/// plain: of their gaps, only `low` and `high` are ever set.
class PatchShader {
public:
    HWY_INLINE PatchShader(const LitBy& lit, Square patch, const VerdictBits* verdicts, uint32_t shaded, Arena& scratch)
        : lamp_(lit.light->lamp),
          list_(lit.list),
          verdicts_(verdicts),
          shaded_(shaded),
          scratch_(scratch),
          blocks_(scratch.allocate<Block>(kLanes).data()) {
        const PatchPixels pixels(patch);
        for (uint32_t i = 0; i < 4; ++i) xs_[i] = pixels.x(i), ys_[i] = pixels.y(4 * i);
    }

    HWY_INLINE Real x(uint32_t block) const { return xs_[block % 4]; }
    HWY_INLINE Real y(uint32_t block) const { return ys_[block / 4]; }

    HWY_INLINE void add_to(TileSum::Block* HWY_RESTRICT sums) {
        uint32_t intricate = 0, fading = 0;
        for (uint k = 0; k < list_.count; ++k) {
            const VerdictBits bits = verdicts_[k];
            const uint32_t fades = has(list_.spans[k].start, kFades) ? ~bits.distant : 0;
            const uint32_t faces = fades & bits.open_start & bits.open_end;
            intricate |= bits.touched & ~faces & ~(bits.distant & (bits.open_start | bits.open_end));
            fading |= bits.touched & fades & ~faces;
        }
        intricate &= shaded_;
        GLOAM_EACH_BIT(i, shaded_) {
            blocks_[i].weight = falloff(lamp_, x(i), y(i));
            blocks_[i].gaps.low = -1.0F;
            blocks_[i].gaps.high = 1.0F;
        }
        GLOAM_EACH_BIT(i, intricate) {
            blocks_[i].lost = 0.0F;
            begin_pass(blocks_[i].gaps, -1.0F, 1.0F);
        }
        for (uint k = 0; k < list_.count; ++k) apply(list_.spans[k], verdicts_[k]);
        if (fading & shaded_) fade();

        GLOAM_EACH_BIT(i, shaded_ & ~intricate) {
            light_block(sums[i], lamp_, blocks_[i].weight * share_of(blocks_[i].gaps.high - blocks_[i].gaps.low));
        }
        GLOAM_EACH_BIT(i, intricate) {
            Block& block = blocks_[i];
            if (needs_another_pass(block.gaps)) {
                weigh_in_passes(i);
            } else {
                block.weight = block.weight * share_seen(block.gaps, open_in_pass(block.gaps) - block.lost);
            }
            light_block(sums[i], lamp_, block.weight);
        }
    }

private:
    HWY_INLINE static Interval far_span(const Caster& first, const Caster& last, Span span, Real x, Real y) {
        if (has(span.start, kRound) && &first == &last) return far_circle(first, x, y);
        return {far_start(first, span.start, x, y), far_end(last, span.end, x, y)};
    }

    HWY_INLINE void apply(Span span, VerdictBits bits) {
        Block* HWY_RESTRICT blocks = blocks_;
        const uint32_t touched = bits.touched & shaded_, distant = touched & bits.distant;
        const Caster &first = caster_of(list_, span.start), &last = caster_of(list_, span.end);
        GLOAM_EACH_BIT(i, distant & bits.open_start) {
            blocks[i].gaps.low = max(blocks[i].gaps.low, far_end(last, span.end, x(i), y(i)));
        }
        GLOAM_EACH_BIT(i, distant & bits.open_end) {
            blocks[i].gaps.high = min(blocks[i].gaps.high, far_start(first, span.start, x(i), y(i)));
        }
        GLOAM_EACH_BIT(i, distant & ~(bits.open_start | bits.open_end)) {
            hide(blocks[i].gaps, far_span(first, last, span, x(i), y(i)));
        }
        if (has(span.start, kFades)) {
            GLOAM_EACH_BIT(i, touched & ~distant & bits.open_start & bits.open_end) {
                blocks[i].weight = fnma(blocks[i].weight, absorbed_by_face(lamp_, first, x(i), y(i)), blocks[i].weight);
            }
        } else {
            GLOAM_EACH_BIT(i, touched & ~distant) {
                hide(blocks[i].gaps, close_span(blocks[i].gaps, first, bits.narrow(span, i), x(i), y(i)));
            }
        }
    }

    HWY_NOINLINE void fade() {
        for (uint k = 0; k < list_.count; ++k) {
            const Span span = list_.spans[k];
            const VerdictBits bits = verdicts_[k];
            if (!fades(span)) continue;
            GLOAM_EACH_BIT(i, bits.touched & shaded_ & ~bits.distant & ~(bits.open_start & bits.open_end)) {
                blocks_[i].lost = blocks_[i].lost + faded_in_pass(blocks_[i].gaps, lamp_, caster_of(list_, span.start),
                                                                  bits.narrow(span, i), x(i), y(i));
            }
        }
    }

    /// For a block with more gaps than one pass holds.
    HWY_NOINLINE void weigh_in_passes(uint32_t block) {
        const Arena::Scope scope(scratch_);
        SpanList distant{list_.casters, scratch_.allocate<Span>(list_.count).data(), 0};
        SpanList close{list_.casters, scratch_.allocate<Span>(list_.count).data(), 0};
        for (uint k = 0; k < list_.count; ++k) {
            SpanList& own = verdicts_[k].distant >> block & 1 ? distant : close;
            if (verdicts_[k].touched >> block & 1) own.spans[own.count++] = verdicts_[k].narrow(list_.spans[k], block);
        }
        blocks_[block].weight =
            falloff(lamp_, x(block), y(block)) * visibility(lamp_, distant, close, close.count > 0, x(block), y(block));
    }

    Real xs_[4], ys_[4];
    const Lamp lamp_;
    const SpanList list_;
    const VerdictBits* verdicts_;
    const uint32_t shaded_;
    Arena& scratch_;
    Block* blocks_;
};

/// The commonest patch of a bleeding wall: there is nothing to judge.
HWY_NOINLINE void light_wall_face(TileSum::Block* HWY_RESTRICT blocks, const Lamp& lamp, const Caster& edge,
                                  Square patch) {
    const PatchPixels pixels(patch);
    for (uint32_t i = 0; i < kLanes; ++i) {
        const Real x = pixels.x(i), y = pixels.y(i), weight = falloff(lamp, x, y);
        light_block(blocks[i], lamp, fnma(weight, absorbed_by_face(lamp, edge, x, y), weight));
    }
}

}  // namespace

void light_whole_patch(TileSum::Block* HWY_RESTRICT blocks, const Lamp& lamp, Square patch) {
    const PatchPixels pixels(patch);
    const Lamp in_registers = lamp;
    for (uint32_t row = 0; row < 16; row += 4) {
        const Real y = pixels.y(row);
        for (uint32_t column = 0; column < 4; ++column) {
            light_block(blocks[row + column], in_registers, falloff(in_registers, pixels.x(column), y));
        }
    }
}

void shade_patch(TileSum::Block* HWY_RESTRICT sums, const LitBy& lit, Square patch, Arena& scratch) {
    const Arena::Scope scope(scratch);
    const SpanList list = lit.list;
    if (list.count == 1 && is_face(list.spans[0])) {
        return light_wall_face(sums, lit.light->lamp, caster_of(list, list.spans[0].start), patch);
    }
    VerdictBits* verdicts = scratch.allocate<VerdictBits>(list.count).data();
    const auto [reached, shaded] = judge(lit, patch, kAllChildren, verdicts);
    const Lamp lamp = lit.light->lamp;
    PatchShader shader(lit, patch, verdicts, shaded, scratch);
    GLOAM_EACH_BIT(i, reached & ~shaded) light_block(sums[i], lamp, falloff(lamp, shader.x(i), shader.y(i)));
    if (shaded) shader.add_to(sums);
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
