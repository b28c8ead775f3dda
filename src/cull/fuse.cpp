// Two ends swap places on the source only where the pixel crosses the line through both. So an order that holds
// at the four corners of a square holds all over it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cull/fuse.cpp"
#include <bit>

#include "cull/light_plan.h"
#include "geometry/bvh.h"
#include "support/arena.h"
// After the ordinary headers, so that they are compiled for the baseline.
#include <hwy/foreach_target.h>

#include "cull/split-inl.h"
#include "simd/kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

constexpr int kCorners = 4;
using CornerTag = hn::CappedTag<float, kCorners>;

/// Where an end is on the source, from each corner.
struct alignas(16) Place {
    float from_corner[kCorners];
};

struct Placed {
    Place start, end;
    Span span;
};

HWY_INLINE Place place_of(Real lanes) {
    Place place;
    float all[kLanes];
    if constexpr (kLanesInPart >= kCorners) {
        hn::StoreU(lanes.part[0], FloatTag(), all);
    } else {
        store(lanes, all);
    }
    std::copy_n(all, kCorners, place.from_corner);
    return place;
}

HWY_INLINE bool never_after(const Place& first, const Place& second) {
    bool holds = true;
    for (size_t i = 0; i < kCorners; i += hn::MaxLanes(CornerTag())) {
        holds &= hn::AllTrue(CornerTag(), hn::Le(hn::Load(CornerTag(), first.from_corner + i),
                                                 hn::Load(CornerTag(), second.from_corner + i)));
    }
    return holds;
}

HWY_INLINE bool covers(const Placed& outer, const Placed& inner) {
    return never_after(outer.start, inner.start) & never_after(inner.end, outer.end);
}

/// Orders by the start's mean place, and has the index in its low half.
HWY_INLINE uint64_t sort_key(const Placed& placed, uint index) {
    const float* start = placed.start.from_corner;
    const auto bits = std::bit_cast<uint32_t>((start[0] + start[1]) + (start[2] + start[3]));
    return uint64_t{bits >> 31 ? ~bits : bits | 1U << 31} << 32 | index;
}

/// `fused` ends with the spans that `next` is most likely to meet. Returns its new length.
HWY_INLINE uint add_fused(Placed* fused, uint count, Placed next) {
    constexpr uint kLookBack = 6;
    const uint oldest = count - std::min(count, kLookBack);
    for (uint i = count; i-- > oldest;) {
        if (!(never_after(fused[i].start, next.start) & never_after(next.start, fused[i].end))) continue;
        if (never_after(next.end, fused[i].end)) return count;
        next.start = fused[i].start;
        next.span.start = fused[i].span.start;
    }
    uint kept = oldest;
    for (uint i = oldest; i < count; ++i) {
        const bool covered = covers(next, fused[i]);
        fused[kept] = fused[i];
        kept += !covered;
    }
    fused[kept] = next;
    return kept + 1;
}

}  // namespace

uint32_t fuse(const SpanList& list, Square square, Arena& scratch) {
    alignas(64) static constexpr float kCornerX[kLanes] = {0, 1, 0, 1}, kCornerY[kLanes] = {0, 0, 1, 1};
    const auto across = float(square.side - 1);  // Between the outermost pixel centres.
    const Real x = fma(load(kCornerX), across, float(square.x) + 0.5F);
    const Real y = fma(load(kCornerY), across, float(square.y) + 0.5F);

    const Arena::Scope scope(scratch);
    Placed* placed = scratch.allocate<Placed>(2 * size_t{list.count}).data();
    uint64_t* order = scratch.allocate<uint64_t>(list.count).data();
    uint close = 0, distant = 0;
    for (uint i = 0; i < list.count; ++i) {
        const Span span = list.spans[i];
        if (has(span.start, kClose)) {
            list.spans[close++] = span;
            continue;
        }
        const Real start =
            has(span.start, kOpen) ? Real(-kOffSource) : far_start(caster_of(list, span.start), span.start, x, y);
        const Real end = has(span.end, kOpen) ? Real(kOffSource) : far_end(caster_of(list, span.end), span.end, x, y);
        placed[distant] = {place_of(start), place_of(end), span};
        order[distant] = sort_key(placed[distant], distant);
        ++distant;
    }
    std::sort(order, order + distant);

    Placed* fused = placed + distant;
    uint count = 0;
    for (uint i = 0; i < distant; ++i) count = add_fused(fused, count, placed[uint32_t(order[i])]);
    for (uint i = 0; i < count; ++i) {
        if (hides_all(fused[i].span)) return kNone;
        list.spans[close + i] = fused[i].span;
    }
    return close + count;
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
