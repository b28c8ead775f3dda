// The share of the sky that is hidden from sixteen points at once.
//
// Each of 128 compass directions keeps its steepest wall, and the exact angles at which that wall starts and ends.
// Between two directions the horizon steps at those angles, so the sum changes smoothly as a corner goes by.
// Angles are in steps: a direction is a whole number.

#if defined(GLOAM_SKY_HORIZON_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLOAM_SKY_HORIZON_INL_H
#undef GLOAM_SKY_HORIZON_INL_H
#else
#define GLOAM_SKY_HORIZON_INL_H
#endif

#include <array>

#include "simd/lanes-inl.h"
#include "sky/skyline.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

constexpr int kDirections = 128;

/// From +x towards +y, to within 2e-6 of a radian.
GLOAM_LANE_INLINE Real steps_to(Real x, Real y) {
    const Real across = abs(x), down = abs(y);
    const Real ratio = min(across, down) / max(max(across, down), 1e-30F), squared = ratio * ratio;
    Real series = fma(squared, -0.0117212F, 0.05265332F);
    for (const float term : {-0.11643287F, 0.19354346F, -0.33262347F, 0.99997726F}) series = fma(series, squared, term);
    Real steps = series * ratio * float(kDirections / (2 * std::numbers::pi));
    steps = select(greater(down, across), kDirections / 4.0F - steps, steps);
    steps = select(less(x, 0.0F), kDirections / 2.0F - steps, steps);
    return select(less(y, 0.0F), 0.0F - steps, steps);
}

HWY_INLINE float least_lane(Real value) {
    hn::Vec<FloatTag> least = value.part[0];
    GLOAM_EACH_PART least = hn::Min(least, value.part[i]);
    return hn::GetLane(hn::MinOfLanes(FloatTag(), least));
}

/// Too large for the stack of a host's fiber.
class Horizon {
public:
    Horizon() {
        for (int i = 0; i < kDirections; ++i) {
            // No direction runs along an upright wall.
            const Vec2 unit = unit_from_degrees((i + 0.5) * 360 / kDirections);
            cosines_[i] = float(unit.x);
            sines_[i] = float(unit.y);
            steepest_[i] = {0.0F, 0.0F, 0.0F};
            slivers_[i] = {0.0F, 0.0F};
        }
    }

    /// `rise` is the height of its top above each point. Those for which that is not positive are left alone.
    HWY_NOINLINE void add(const Skyline::Face& face, const Real& x, const Real& y, const Real& rise, float distance) {
        const Real depth = fnma(y, face.normal_y, fnma(x, face.normal_x, face.offset));
        const Real along = fnma(x, face.normal_y, y * face.normal_x);
        const Real half_chord = sqrt(max((distance - depth) * (distance + depth), 0.0F));
        const Real first = max(face.first - along, 0.0F - half_chord), last = min(face.last - along, half_chord);
        const Mask seen = both(greater(min(depth, rise), 0.0F), less(first, last));
        if (!any(seen)) return;
        const float bearing = face.bearing * kDirections - 0.5F;
        const Real steepness = rise / max(depth, kNearest);
        cover(seen, steps_to(depth, first) + bearing, steps_to(depth, last) + bearing,
              Straight{steepness, face.normal_x, face.normal_y},
              rise * rough_rsqrt(max(fma(first, last, depth * depth), kNearest)));
    }

    HWY_NOINLINE void add(const Skyline::Tower& tower, const Real& x, const Real& y, const Real& rise, float distance) {
        const Real to_x = tower.x - x, to_y = tower.y - y;
        const Real tangent_sq = fma(to_x, to_x, to_y * to_y) - tower.radius * tower.radius;
        // Its outline ends at a tangent, or else where it passes out of range.
        const Real end_sq = min(tangent_sq, distance * distance), beyond = tangent_sq - end_sq;
        const Real side_sq = fnma(beyond, beyond, end_sq * (4 * tower.radius * tower.radius));
        const Mask seen = greater(min(min(tangent_sq, side_sq), rise), 0.0F);
        if (!any(seen)) return;
        const Real half = steps_to(tangent_sq + end_sq, sqrt(max(side_sq, 0.0F)));
        Real bearing = steps_to(to_x, to_y) - 0.5F;
        const Real turns = floor(fma(bearing - hn::GetLane(bearing.part[0]), 1.0F / kDirections, 0.5F));
        bearing = fnma(turns, float(kDirections), bearing);
        cover(seen, bearing - half, bearing + half, Round{to_x, to_y, tangent_sq, rise / max(tangent_sq, kNearest)},
              rise * rough_rsqrt(max(end_sq, kNearest)));
    }

    /// Whether no wall of this slope or less could change it.
    HWY_NOINLINE bool is_above(const Real& slope) const {
        // Past this a wall hides all but a hundred-millionth, so it does not matter which is the steepest.
        const Real enough = min(slope, 1e4F);
        for (const Steepest& steepest : steepest_) {
            if (any(less(steepest.slope, enough))) return false;
        }
        return true;
    }

    /// Also clears the horizon for the next points.
    HWY_NOINLINE Real take_hidden_share() {
        Real sum = 0.0F;
        const Real first = hidden_by(steepest_[0].slope);
        Real here = first;
        for (int i = 0; i < kDirections; ++i) {
            const int j = (i + 1) % kDirections;
            if (!has_wall_[i] && !has_wall_[j] && !has_sliver_[i]) continue;
            const Real next = j == 0 ? first : hidden_by(steepest_[j].slope);
            const Real low = min(here, next), high = max(here, next);
            const Real extent = select(greater(here, next), steepest_[i].after, steepest_[j].before);
            // A wall that reaches both directions has no step between them.
            Real mean = fma(high - low, select(less(extent, 1.0F), extent, 0.5F), low);
            if (has_sliver_[i]) {
                const Real sliver = hidden_by(slivers_[i].slope);
                mean = min(fma(max(sliver - low, 0.0F), slivers_[i].width, mean), max(high, sliver));
                slivers_[i] = {0.0F, 0.0F};
            }
            sum = sum + mean;
            here = next;
            steepest_[i].slope = 0.0F;
        }
        has_wall_ = has_sliver_ = {};
        return sum * (1.0F / kDirections);
    }

private:
    static constexpr float kNearest = 1e-6F;
    /// In steps. Walls that meet overlap by this, so that no direction slips between them.
    static constexpr float kOverlap = 2e-3F;

    struct Steepest {
        Real slope;
        Real before, after;  ///< How far the wall extends on each side of the direction.
    };
    /// The walls that lie wholly between a direction and the next.
    struct Slivers {
        Real slope, width;
    };

    // Each of these gives the tangent of the elevation of a wall's top, in a direction that meets it.
    struct Straight {
        Real steepness;
        float normal_x, normal_y;

        HWY_INLINE Real slope(float x, float y) const { return steepness * (x * normal_x + y * normal_y); }
    };
    struct Round {
        Real to_x, to_y, tangent_sq, rise_by_tangent_sq;

        HWY_INLINE Real slope(float x, float y) const {
            const Real ahead = fma(to_x, x, to_y * y);
            return rise_by_tangent_sq * (ahead + sqrt(max(ahead * ahead - tangent_sq, 0.0F)));
        }
    };

    /// One less the squared cosine of the elevation.
    static HWY_INLINE Real hidden_by(Real slope) { return 1.0F - 1.0F / fma(slope, slope, 1.0F); }

    /// `rough_slope` serves where the wall is too narrow to meet any direction.
    template <class Wall>
    HWY_INLINE void cover(Mask seen, Real start, Real end, const Wall& wall, Real rough_slope) {
        constexpr float kNowhere = 1e6F;
        start = select(seen, start - kOverlap, kNowhere);
        end = select(seen, end + kOverlap, -kNowhere);
        const Real gap = floor(start);
        const int first = int(least_lane(gap)), last = -int(least_lane(0.0F - floor(end)));
        for (int step = first + 1; step <= last; ++step) {
            const int i = step & (kDirections - 1);
            Steepest& steepest = steepest_[i];
            const Real before = float(step) - start, after = end - float(step);
            const Real slope = wall.slope(cosines_[i], sines_[i]);
            const Mask wins = both(greater(min(before, after), 0.0F), greater(slope, steepest.slope));
            steepest = {select(wins, slope, steepest.slope), select(wins, before, steepest.before),
                        select(wins, after, steepest.after)};
            has_wall_[i] = true;
        }
        const Mask is_sliver = both(seen, less(end, gap + 1.0F));
        if (!any(is_sliver)) return;
        for (int step = first; step <= last; ++step) {
            const int i = step & (kDirections - 1);
            const Mask is_here = both(is_sliver, less(abs(gap - float(step)), 0.5F));
            slivers_[i] = {max(slivers_[i].slope, select(is_here, rough_slope, 0.0F)),
                           slivers_[i].width + select(is_here, end - start, 0.0F)};
            has_sliver_[i] = true;
        }
    }

    Steepest steepest_[kDirections];
    Slivers slivers_[kDirections];
    float cosines_[kDirections], sines_[kDirections];
    std::array<bool, kDirections> has_wall_{}, has_sliver_{};
};

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
