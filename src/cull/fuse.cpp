// Two ends swap places on the source only on the one line that touches both. So they keep their order all over a
// square if they have it at its four corners; and also, as far as it matters, if they have it from both sides of
// the source. The first is the closer test where penumbrae are wider than the square, the second elsewhere.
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

/// Where an end is, from each of the points of view.
struct alignas(16) Place {
    float from_corner[kCorners];
};

struct Placed {
    Place start, end;
    Span span;
    uint slot;  ///< In the list.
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

/// Spans that have been fused so far. Lists go round the source, so a span's partners are among the latest.
class Fused {
public:
    Fused(const SpanList& list, Arena& scratch)
        : spans_(list.spans), latest_(scratch.allocate<Placed>(list.count).data()) {}

    /// Returns whether the square is dark.
    HWY_INLINE bool add(Placed next) {
        spans_[next.slot] = kDropped;
        const uint oldest = count_ - std::min(count_, kLookBack);
        for (uint i = count_; i-- > oldest;) {
            const Placed& earlier = latest_[i];
            if (!(never_after(earlier.start, next.start) & never_after(next.start, earlier.end))) continue;
            if (never_after(next.end, earlier.end)) return false;
            next.start = earlier.start;
            next.span.start = earlier.span.start;
        }
        uint kept = oldest;
        for (uint i = oldest; i < count_; ++i) {
            if (covers(next, latest_[i])) {
                spans_[latest_[i].slot] = kDropped;
                next.slot = std::min(next.slot, latest_[i].slot);
            } else {
                latest_[kept++] = latest_[i];
            }
        }
        latest_[kept] = next;
        count_ = kept + 1;
        spans_[next.slot] = next.span;
        return hides_all(next.span);
    }

    static constexpr Span kDropped{kNone, kNone};

private:
    static constexpr uint kLookBack = 4;

    Span* spans_;
    Placed* latest_;
    uint count_ = 0;
};

struct FromCorners {
    const SpanList& list;
    Real x, y;

    HWY_INLINE FromCorners(const LitBy& lit, Square square) : list(lit.list) {
        alignas(64) static constexpr float kCornerX[kLanes] = {0, 1, 0, 1}, kCornerY[kLanes] = {0, 0, 1, 1};
        const auto across = float(square.side - 1);  // Between the outermost pixel centres.
        x = fma(load(kCornerX), across, float(square.x) + 0.5F);
        y = fma(load(kCornerY), across, float(square.y) + 0.5F);
    }
    HWY_INLINE Place start(uint word) const { return place_of(far_start(caster_of(list, word), word, x, y)); }
    HWY_INLINE Place end(uint word) const { return place_of(far_end(caster_of(list, word), word, x, y)); }
};

struct FromSource {
    const Tangents* tangents;
    Bearing ahead;

    HWY_INLINE FromSource(const LitBy& lit, Square square) : tangents(lit.light->tangents) {
        const float half = float(square.side) / 2;
        const float x = float(square.x) + half, y = float(square.y) + half;
        const Lamp& lamp = lit.light->lamp;
        ahead = is(lamp, kSun) ? bearing_of_lane(lamp.front_x * y - lamp.front_y * x)
                               : bearing_of(x - lamp.source_x, y - lamp.source_y);
    }
    HWY_INLINE Place place(const Bearing* pair) const {
        const auto lower = float(int32_t(pair[0] - ahead)), higher = float(int32_t(pair[1] - ahead));
        return {{lower, higher, lower, higher}};
    }
    HWY_INLINE Place start(uint word) const { return place(tangents[word & kCasterIndex].start); }
    HWY_INLINE Place end(uint word) const { return place(tangents[word & kCasterIndex].end); }
};

template <class Viewpoints>
uint32_t fuse_as_seen(const LitBy& lit, Square square, Arena& scratch) {
    const Place kBeforeAll{{-kOffSource, -kOffSource, -kOffSource, -kOffSource}};
    const Place kAfterAll{{kOffSource, kOffSource, kOffSource, kOffSource}};
    const SpanList list = lit.list;
    const Viewpoints seen(lit, square);
    const Arena::Scope scope(scratch);
    Fused fused(list, scratch);
    for (uint i = 0; i < list.count; ++i) {
        const Span span = list.spans[i];
        if (has(span.start, kClose)) continue;
        if (fused.add({has(span.start, kOpen) ? kBeforeAll : seen.start(span.start),
                       has(span.end, kOpen) ? kAfterAll : seen.end(span.end), span, i})) {
            return kNone;
        }
    }
    uint count = 0;
    for (uint i = 0; i < list.count; ++i) {
        list.spans[count] = list.spans[i];
        count += list.spans[i].start != Fused::kDropped.start;
    }
    return count;
}

}  // namespace

uint32_t fuse(const LitBy& lit, Square square, Arena& scratch) {
    constexpr uint kFewWideSpans = 12;
    if (square.side >= kTileSide || lit.list.count > kFewWideSpans)
        return fuse_as_seen<FromSource>(lit, square, scratch);
    return fuse_as_seen<FromCorners>(lit, square, scratch);
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
