#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cull/split.cpp"
#include "cull/floors.h"
#include "cull/light_plan.h"
#include "geometry/bvh.h"
#include "support/arena.h"
// After the ordinary headers, so that they are compiled for the baseline.
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "cull/split-inl.h"
#include "cull/verdicts-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

/// Fewer distant spans than this cost less to shade than to fuse.
constexpr int kWorthFusing = 4;
/// Likewise for looking at the horizon.
constexpr uint kWorthHiding = 6;

uint32_t before_horizon(const LitBy& lit, Square square, uint32_t wanted, const Viewport& viewport) {
    if (!lit.light->horizon || lit.list.count < kWorthHiding) return wanted;
    uint32_t hidden = 0;
    GLOAM_EACH_BIT(child, wanted) {
        hidden |= uint32_t(lit.light->horizon->hides(viewport.world_from_pixel(square.child(int(child)).box())))
                  << child;
    }
    return wanted & ~hidden;
}

HWY_INLINE Real highest_floors(const LitBy& lit, Square square) {
    if (square.side > kTileSide) return kOffSource;
    if (!lit.floor) return 0.0F;
    return load(square.side == kTileSide ? lit.floor->highest_in_patch
                                         : lit.floor->highest_in_block[square.index_in_parent()]);
}

void fuse_long_lists(Children& children, const int32_t* distant_counts, const LightPlan& light, Square square,
                     Arena& memory) {
    GLOAM_EACH_BIT(child, children.shaded & bits_of(greater(to_real(load(distant_counts)), kWorthFusing - 1))) {
        const uint32_t count = fuse({&light, children.list(child)}, square.child(int(child)), memory);
        children.lit &= ~(uint32_t(count == kNone) << child);
        children.end[child] = children.begin[child] + int32_t(count);
    }
    children.shaded &= children.lit;
}

/// `kOrdinary` is for a point light without unusual casters.
template <bool kOrdinary>
HWY_NOINLINE Judgement judge_as(const LitBy& lit, Square square, uint32_t wanted, VerdictBits* HWY_RESTRICT verdicts) {
    Lamp lamp = lit.light->lamp;
    if (kOrdinary) lamp.style = 0;
    const auto side = float(square.side) / 4;
    const Squares squares =
        squares_at(lamp, fma(load(kLaneX), side, float(square.x)), fma(load(kLaneY), side, float(square.y)),
                   kOrdinary ? 0.0F : highest_floors(lit, square), side);
    const SpanList list = lit.list;
    uint32_t alive = wanted & bits_of(within_range(lamp, squares)), shaded = 0;
    for (uint i = 0; i < list.count && alive; ++i) {
        if (i + 4 < list.count) hwy::Prefetch(&caster_of(list, list.spans[i + 4].start).end);
        const Verdict verdict = classify(list, kOrdinary ? as_ordinary(list.spans[i]) : list.spans[i], squares);
        const VerdictBits bits{bits_of(verdict.touched), bits_of(verdict.open_start), bits_of(verdict.open_end),
                               bits_of(verdict.distant)};
        alive &= ~(bits.touched & bits.open_start & bits.open_end & bits.distant);
        shaded |= bits.touched;
        verdicts[i] = bits;
    }
    return {alive, shaded & alive};
}

}  // namespace

Judgement judge(const LitBy& lit, Square square, uint32_t wanted, VerdictBits* verdicts) {
    if (lit.light->has_unusual || is(lit.light->lamp, kSpot | kSun | kTube))
        return judge_as<false>(lit, square, wanted, verdicts);
    return judge_as<true>(lit, square, wanted, verdicts);
}

Children split(const LitBy& lit, Square square, uint32_t wanted, const Viewport& viewport, Arena& memory) {
    const SpanList list = lit.list;
    VerdictBits* verdicts = memory.allocate<VerdictBits>(list.count).data();
    auto [alive, shaded] = judge(lit, square, before_horizon(lit, square, wanted, viewport), verdicts);
    Children children;
    children.lit = alive;
    children.shaded = shaded;
    children.casters = list.casters;
    children.spans = list.spans;
    store(Int(0), children.begin);
    store(Int(0), children.end);
    if (!shaded) return children;

    Int counts = 0, distant_counts = 0;
    for (uint i = 0; i < list.count; ++i) {
        counts = counts + lanes_of(verdicts[i].touched & shaded);
        distant_counts = distant_counts + lanes_of(verdicts[i].touched & verdicts[i].distant);
    }
    int32_t room[kLanes], distant[kLanes], total = 0;
    store(counts, room);
    store(distant_counts, distant);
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
            distant[child] -= joined;
            children.spans[children.end[child] - 1] = last[child] = span;
            alive &= ~(uint32_t(hides_all(span)) << child);
        }
    }
    children.lit = alive;
    children.shaded = shaded & alive;
    fuse_long_lists(children, distant, *lit.light, square, memory);
    return children;
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
