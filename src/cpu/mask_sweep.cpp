#include "cpu/mask_sweep.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/mask_sweep.cpp"
#include <hwy/foreach_target.h>

#include "cpu/patch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

static_assert(kRaysInGroup == kLanes);
constexpr float kFullCell = UINT16_MAX;

struct Sweep {
    const MaskView* views;
    const MaskFields::Field* fields;
    float* state;
    uint16_t* cells;
    ptrdiff_t stride;  ///< Of the state.
    int rays, period;
};

struct Corners {
    Real top_left, top_right, bottom_left, bottom_right, haze;
};

HWY_INLINE const MaskView& view_at(const Sweep& sweep, uint index) { return sweep.views[index]; }

HWY_INLINE Corners corners_at(const Sweep& sweep, const MaskView& view, Real column, Real row) {
    const MaskFields::Field& field = sweep.fields[view.field];
    const Int word = gather(reinterpret_cast<const int32_t*>(field.words.data()),
                            rounded(row) * Int(field.columns) + rounded(column));
    return {to_real(word & Int(3)), to_real(shifted_right<2>(word) & Int(3)), to_real(shifted_right<4>(word) & Int(3)),
            to_real(shifted_right<6>(word) & Int(3)), to_real(shifted_right<8>(word))};
}

HWY_INLINE Real state_at(const Sweep& sweep, int row, int ray) { return load(sweep.state + row * sweep.stride + ray); }
HWY_INLINE void set_state(const Sweep& sweep, int row, int ray, Real value) {
    store(value, sweep.state + row * sweep.stride + ray);
}

HWY_NOINLINE void copy_past_edge(const Sweep& sweep, int row, int first_ray, float* values) {
    for (int lane = 0; lane < kLanes; ++lane) {
        const int ray = first_ray + lane, turned = ray < 0             ? ray + sweep.period
                                                   : ray >= sweep.rays ? ray - sweep.period
                                                                       : ray;
        values[lane] = sweep.state[row * sweep.stride + std::clamp(turned, 0, sweep.rays - 1)];
    }
}

/// The rays may lie past the edges of the fan.
HWY_INLINE Real state_beside(const Sweep& sweep, int row, int ray) {
    if (HWY_LIKELY(unsigned(ray) <= unsigned(sweep.rays - kLanes))) return state_at(sweep, row, ray);
    float values[kLanes];
    copy_past_edge(sweep, row, ray, values);
    return load(values);
}

HWY_INLINE void set_cell(const Sweep& sweep, int row, int ray, Real value) {
    const hn::Rebind<uint16_t, IntTag> narrow;
    const Int steps = rounded(value * kFullCell);
    uint16_t* cells = sweep.cells + ptrdiff_t{row} * sweep.rays + ray;
    GLOAM_EACH_PART hn::StoreU(hn::DemoteTo(narrow, steps.part[i]), narrow, cells + ptrdiff_t{i} * kLanesInPart);
}

struct Cells {
    const uint16_t* values;
    int rays;
};

HWY_INLINE Interval cells_at(const Cells& cells, Real ray, Real row) {
    const Int offset = shifted_left<1>(rounded(row) * Int(cells.rays) + rounded(ray));
    Int pair;
    GLOAM_EACH_PART pair.part[i] =
        hn::GatherOffset(IntTag(), reinterpret_cast<const int32_t*>(cells.values), offset.part[i]);
    return {to_real(pair & Int(UINT16_MAX)) * (1 / kFullCell),
            to_real(shifted_right<16>(pair) & Int(UINT16_MAX)) * (1 / kFullCell)};
}

using HWY_NAMESPACE::floor, HWY_NAMESPACE::sqrt;
using std::floor, std::sqrt;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define KERNEL GLOAM_LANE_INLINE
#define IN(Type) const Type&
#define INOUT(Type) Type&
// NOLINTEND(bugprone-macro-parentheses)
#include "kernels/mask_cells.h"
#include "kernels/mask_sweep.h"
#undef KERNEL
#undef IN
#undef INOUT

/// A step reads a ring of the field, which no processor foresees. So this asks for what two of the group's rays will
/// read several steps from now; by then every ray has had its turn.
HWY_INLINE void expect_field(const Fan& fan, const Sweep& sweep, const Step& step, int index, int first_ray) {
    constexpr int kTurns = kLanes / 2;
    const float distance = step.from + (kTurns + 1) * step.size;
    for (const MaskView& view : std::span(sweep.views + fan.first_view, fan.view_count)) {
        if (distance < view.first || distance > view.last) continue;
        const MaskFields::Field& field = sweep.fields[view.field];
        for (int ray = first_ray + index % kTurns; ray < first_ray + kLanes; ray += kTurns) {
            float x = sweep.state[kRayX * sweep.stride + ray], y = sweep.state[kRayY * sweep.stride + ray];
            x = has(fan.style, kParallel) ? x + fan.axis_x * distance : x * distance;
            y = has(fan.style, kParallel) ? y + fan.axis_y * distance : y * distance;
            const float u = x * view.u_by_x + y * view.u_by_y + view.u_at_origin;
            const float v = x * view.v_by_x + y * view.v_by_y + view.v_at_origin;
            if (!(u >= 0 && u < view.columns && v >= 0 && v < view.rows - 1)) continue;
            const uint32_t* word = field.words.data() + ptrdiff_t{int(v)} * field.columns + int(u);
            hwy::Prefetch(word);
            hwy::Prefetch(word + field.columns);
        }
    }
}

}  // namespace

void sweep_fan(const FanPlan& plan, const Masks& masks, Arena& scratch) {
    const Fan fan = plan.fan;
    const auto rays = int(fan.rays);
    const ptrdiff_t stride = rays | kLanes;  // An odd number of cache lines, so that rows do not evict each other.
    struct alignas(64) Line {
        float values[kLanes];
    };
    const Sweep sweep{masks.views().data(),
                      masks.fields().all().data(),
                      reinterpret_cast<float*>(scratch.allocate<Line>(size_t(stride / kLanes * kStateRows)).data()),
                      plan.cells,
                      stride,
                      rays,
                      int(fan.period)};
    const Real lanes = fma(load(kLaneY), 4.0F, load(kLaneX) - 2.5F);
    for (int ray = 0; ray < rays; ray += kLanes) begin_rays(fan, sweep, ray, lanes + float(ray));
    for (int index = 0; index < step_count(fan); ++index) {
        const Step step = step_of(fan, index);
        for (int ray = 0; ray < rays; ray += kLanes) {
            if (has_ended(sweep, step, ray)) continue;
            if (any(greater(state_at(sweep, step.before, ray), kUnseen))) expect_field(fan, sweep, step, index, ray);
            advance_rays(fan, sweep, step, ray);
        }
    }
}

void expect_cells(const FanPlan& plan, Square tile, uint32_t patches) {
    const Fan& fan = plan.fan;
    const Offset middles = place_in_fan(fan, fma(load(kLaneX), float{kPatchSide}, float(tile.x)),
                                        fma(load(kLaneY), float{kPatchSide}, float(tile.y)));
    float rays[kLanes], rows[kLanes];
    store(middles.across, rays);
    store(middles.along, rows);
    const int reach = int(0.71F * kPatchSide / fan.row_spacing) + 1;
    GLOAM_EACH_BIT(patch, patches) {
        const int end = std::min(int(rows[patch]) + reach + 1, int(fan.rows));
        for (int row = std::max(int(rows[patch]) - reach + 1, 0); row < end; ++row) {
            hwy::Prefetch(plan.cells + ptrdiff_t{row} * fan.rays + int(rays[patch]));
        }
    }
}

void apply_masks(Shade& shade, const FanPlan& plan, Square patch) {
    const Fan fan = plan.fan;
    const Cells cells{plan.cells, int(fan.rays)};
    const PatchPixels pixels(patch);
    GLOAM_EACH_BIT(i, shade.lit) {
        const Real share = through_masks(fan, cells, pixels.x(i), pixels.y(i));
        if (shade.tinted >> i & 1) {
            shade.green[i] = shade.green[i] * share;
            shade.blue[i] = shade.blue[i] * share;
        }
        shade.seen[i] = shade.shaded >> i & 1 ? shade.seen[i] * share : share;
        shade.shaded |= uint32_t(any(less(share, 1 - 0.5F / kFullCell))) << i;
        shade.lit &= ~(uint32_t(!any(greater(share, 0.0F))) << i);
    }
    shade.shaded &= shade.lit;
    shade.tinted &= shade.lit;
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

void sweep_fan(const Planner::Frame& frame, FanPlan& plan, Arena& scratch) {
    const Arena::Scope scope(scratch);
    plan.cells = frame.memory().allocate<uint16_t>(plan.cell_count()).data();
    GLOAM_COPY_FOR(frame.planner().target(), sweep_fan)(plan, frame.planner().masks(), scratch);
}

void sweep_fans(const Planner::Frame& frame) {
    const std::span<FanPlan> fans = frame.planner().masks().fans();
    if (fans.empty()) return;
    frame.planner().workers().for_each(fans.size(),
                                       [&](size_t index, Arena& scratch) { sweep_fan(frame, fans[index], scratch); });
}

}  // namespace gloam
#endif
