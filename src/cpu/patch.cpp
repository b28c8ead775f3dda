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
    Real x, y;
    Real open;
    Gaps gaps;
};

HWY_INLINE void hide_up_to(Gaps& gaps, Real end) { gaps.low = max(gaps.low, end); }
HWY_INLINE void hide_from(Gaps& gaps, Real start) { gaps.high = min(gaps.high, start); }

HWY_INLINE Interval far_span(const Caster& first, const Caster& last, Span span, Real x, Real y) {
    if (has(span.start, kRound) && !has(span.start ^ span.end, kCasterIndex))
        return far_circle(first, first.start, x, y);
    Interval hidden = {far_start(first, span.start, x, y), far_end(last, span.end, x, y)};
    return hidden;
}

HWY_INLINE void hide_span(Block* HWY_RESTRICT blocks, const SpanList& list, Span span, VerdictBits bits) {
    const uint32_t distant = bits.touched & bits.distant;
    const Caster &first = caster_of(list, span.start), &last = caster_of(list, span.end);
    GLOAM_EACH_BIT(i, distant & bits.open_start) {
        hide_up_to(blocks[i].gaps, far_end(last, span.end, blocks[i].x, blocks[i].y));
    }
    GLOAM_EACH_BIT(i, distant & bits.open_end) {
        hide_from(blocks[i].gaps, far_start(first, span.start, blocks[i].x, blocks[i].y));
    }
    GLOAM_EACH_BIT(i, distant & ~(bits.open_start | bits.open_end)) {
        hide(blocks[i].gaps, far_span(first, last, span, blocks[i].x, blocks[i].y));
    }
    if (has(span.start, kFades)) return;
    GLOAM_EACH_BIT(i, bits.touched & ~distant) {
        hide(blocks[i].gaps, close_span(blocks[i].gaps, first, bits.narrow(span, i), blocks[i].x, blocks[i].y));
    }
}

/// For a block with more gaps than one pass holds.
HWY_NOINLINE void seen_in_passes(Block& block, uint32_t index, const LitBy& lit, const VerdictBits* verdicts,
                                 Arena& scratch) {
    const Arena::Scope scope(scratch);
    SpanList distant{lit.list.casters, scratch.allocate<Span>(lit.list.count).data(), 0};
    SpanList close{lit.list.casters, scratch.allocate<Span>(lit.list.count).data(), 0};
    for (uint i = 0; i < lit.list.count; ++i) {
        SpanList& own = verdicts[i].distant >> index & 1 ? distant : close;
        if (verdicts[i].touched >> index & 1) own.spans[own.count++] = verdicts[i].narrow(lit.list.spans[i], index);
    }
    block.open = visibility(lit.light->lamp, distant, close, close.count > 0, block.x, block.y);
}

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
    const PatchPixels pixels(patch);
    GLOAM_EACH_BIT(i, reached & ~shaded) light_block(sums[i], lamp, falloff(lamp, pixels.x(i), pixels.y(i)));
    if (!shaded) return;

    Block* blocks = scratch.allocate<Block>(kLanes).data();
    GLOAM_EACH_BIT(i, shaded) {
        blocks[i].x = pixels.x(i);
        blocks[i].y = pixels.y(i);
        blocks[i].open = 0.0F;
        begin_pass(blocks[i].gaps, -1.0F, 1.0F);
    }
    bool any_fade = false;
    for (uint k = 0; k < list.count; ++k) {
        verdicts[k].touched &= shaded;
        if (verdicts[k].touched) hide_span(blocks, list, list.spans[k], verdicts[k]);
        any_fade |= fades(list.spans[k]);
    }
    for (uint k = 0; any_fade && k < list.count; ++k) {
        const Span span = list.spans[k];
        if (!fades(span)) continue;
        GLOAM_EACH_BIT(i, verdicts[k].touched & ~verdicts[k].distant) {
            Block& block = blocks[i];
            block.open = block.open - faded_in_pass(block.gaps, lamp, caster_of(list, span.start),
                                                    verdicts[k].narrow(span, i), block.x, block.y);
        }
    }
    GLOAM_EACH_BIT(i, shaded) {
        Block& block = blocks[i];
        Real seen = share_seen(block.gaps, block.open + open_in_pass(block.gaps));
        if (needs_another_pass(block.gaps)) {
            seen_in_passes(block, i, lit, verdicts, scratch);
            seen = block.open;
        }
        light_block(sums[i], lamp, falloff(lamp, block.x, block.y) * seen);
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
