#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cull/split.cpp"
#include "cull/light_plan.h"
#include "geometry/bvh.h"
#include "support/arena.h"
// After the ordinary headers, so that they are compiled for the baseline.
#include <hwy/foreach_target.h>

#include "cull/split-inl.h"
#include "cull/verdicts-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

/// Shorter lists cost less to shade than to shorten. Small squares have less to gain.
constexpr uint fusing_threshold(int side) { return side >= kTileSide ? 4 : side == kPatchSide ? 5 : UINT32_MAX; }

void shorten_long_lists(Children& children, const LightPlan& light, Square square, const Viewport& viewport,
                        Arena& memory) {
    GLOAM_EACH_BIT(child, children.shaded) {
        const SpanList list = children.list(child);
        const Square area = square.child(int(child));
        if (list.count < fusing_threshold(area.side)) continue;
        const bool hidden = light.horizon && light.horizon->hides(viewport.world_from_pixel(area.box()));
        const uint32_t count = hidden ? kNone : fuse(list, area, memory);
        if (count == kNone) {
            children.lit &= ~(1U << child);
        } else {
            children.end[child] = children.begin[child] + int32_t(count);
        }
    }
    children.shaded &= children.lit;
}

}  // namespace

Judgement judge(const LitBy& lit, Square square, uint32_t wanted, VerdictBits* HWY_RESTRICT verdicts) {
    const auto side = float(square.side) / 4;
    const Squares squares =
        squares_at(fma(load(kLaneX), side, float(square.x)), fma(load(kLaneY), side, float(square.y)), side);
    const SpanList list = lit.list;
    uint32_t alive = wanted & bits_of(within_range(lit.light->lamp, squares)), shaded = 0;
    for (uint i = 0; i < list.count && alive; ++i) {
        const Verdict verdict = classify(list, list.spans[i], squares);
        const VerdictBits bits{bits_of(verdict.touched), bits_of(verdict.open_start), bits_of(verdict.open_end),
                               bits_of(verdict.distant)};
        alive &= ~(bits.touched & bits.open_start & bits.open_end & bits.distant);
        shaded |= bits.touched;
        verdicts[i] = bits;
    }
    return {alive, shaded & alive};
}

Children split(const LitBy& lit, Square square, uint32_t wanted, const Viewport& viewport, Arena& memory) {
    const SpanList list = lit.list;
    VerdictBits* verdicts = memory.allocate<VerdictBits>(list.count).data();
    auto [alive, shaded] = judge(lit, square, wanted, verdicts);
    Children children;
    children.lit = alive;
    children.shaded = shaded;
    children.casters = list.casters;
    children.spans = list.spans;
    store(Int(0), children.begin);
    store(Int(0), children.end);
    if (!shaded) return children;

    Int counts = 0;
    for (uint i = 0; i < list.count; ++i) counts = counts + lanes_of(verdicts[i].touched & shaded);
    int32_t room[kLanes], total = 0;
    store(counts, room);
    for (int child = 0; child < kLanes; ++child) {
        children.begin[child] = children.end[child] = total;
        total += room[child];
    }
    children.spans = memory.allocate<Span>(size_t(total)).data();

    Span last[kLanes] = {};
    for (uint i = 0; i < list.count; ++i) {
        const VerdictBits bits = verdicts[i];
        GLOAM_EACH_BIT(child, bits.touched & shaded) {
            Span span = bits.narrow(list.spans[i], child);
            const bool joined = continues(last[child], span);
            span.start = joined ? last[child].start : span.start;
            children.end[child] += !joined;
            children.spans[children.end[child] - 1] = last[child] = span;
            alive &= ~(uint32_t(hides_all(span)) << child);
        }
    }
    children.lit = alive;
    children.shaded = shaded & alive;
    if (list.count >= fusing_threshold(square.side / 4)) {
        shorten_long_lists(children, *lit.light, square, viewport, memory);
    }
    return children;
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
