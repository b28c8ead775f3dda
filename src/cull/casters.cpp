#include "cull/casters.h"

#include "cull/penumbra.h"
#include "scene/error.h"
#include "support/sort.h"

namespace gloam {
namespace {

/// How much narrower than a pixel a shadow's edge may be. A widened edge is slightly out of step with the true
/// penumbrae that it crosses, which shows in a crowd of specks; and theirs soon grow past a pixel unaided.
float sharpening(bool speck, const Source& source) {
    constexpr double kUsualDistance = 100;
    return speck ? float(1 + std::min(source.radius * (source.is_sun() ? kUsualDistance : 1) / 2, 2.0)) : 1;
}

/// Whether a corner is in line with a line source, and past its tip.
bool is_past_tip(Vec2 point, const Source& source) {
    return source.is_line() && dot(source.front, point) <= kOnLine && length_sq(point) >= square(source.radius);
}

End corner_at(Vec2 point, double side, bool speck, const Source& source) {
    if (is_past_tip(point, source)) return open_end(side);
    End corner = source.is_line() ? end_by_line(point, 0, side, source) : end_at(point, 0, source);
    for (float* axis : {&corner.ray_x, &corner.ray_y, &corner.across_at_origin, &corner.along_at_origin}) {
        *axis *= sharpening(speck, source);
    }
    return corner;
}

/// As the kernels measure it.
float progress_at(double advance, const Source& source) {
    advance = std::min(advance, 1e18);
    return float(source.kind == Source::Kind::kDisc ? square(advance) : advance + dot(source.front, source.center));
}

/// An edge whose line cuts the source shades nothing in front of that line, whatever its far corner's tangents say.
void bound_by_own_line(End& far_corner, Vec2 away, double side) {
    const Vec2 ray{far_corner.ray_x, far_corner.ray_y};
    far_corner.outer_sine = float(side * cross(away, ray));
    far_corner.outer_cosine = float(dot(away, ray));
}

/// Returns whether the edge's line cuts the source.
bool describe_edge(const FacingEdge& edge, const Source& source, float deepest_bleed, Caster& caster, Span& span) {
    const Vec2 heading = normalized(edge.to - edge.from), normal = -perp(heading);
    const double in_front = dot(normal, source.ray_to(edge.from));
    const double first = dot(heading, edge.from), last = dot(heading, edge.to);
    const bool grazing = in_front * std::abs(in_front) <= source.breadth_sq(heading);
    const bool round = source.kind == Source::Kind::kDisc;
    const bool start_leads = (round ? first : dot(heading, source.front)) > 0;
    if (start_leads) span.start |= kLeads;
    if ((round ? last : dot(heading, source.front)) < 0) span.end |= kLeads;
    if (grazing)
        start_leads ? bound_by_own_line(caster.end, heading, -1) : bound_by_own_line(caster.start, -heading, 1);
    if (is_past_tip(edge.from, source)) span.start |= kOpen;
    if (is_past_tip(edge.to, source)) span.end |= kOpen;

    const bool fades = edge.role == Role::kSurface && edge.bleed > 0;
    if (edge.speck) span.end |= kSpeck;
    if (fades) span.start |= kFades;
    if (edge.role == Role::kInterior) span.start |= kExit;
    if (edge.role == Role::kSheet ? !grazing : !fades) span.start |= kSmooth;

    caster.normal_x = float(normal.x);
    caster.normal_y = float(normal.y);
    caster.depth_at_origin = float(-dot(normal, source.center + edge.from));
    // An exit is kept a little longer than needed, since depth is measured along one ray of many.
    caster.solid_depth = edge.role == Role::kInterior ? 1.25F * deepest_bleed : edge.bleed;
    const double furthest = edge.bleed > 0 ? std::max(source.advance(edge.from), source.advance(edge.to)) : 0;
    caster.cutoff = progress_at(std::min(furthest + caster.solid_depth, double{edge.body_reach}), source);
    caster.bleed = edge.bleed;
    caster.source_distance = float(in_front);
    caster.radius = caster.sharpness = caster.half_angle = 0;
    caster.first = float(first + dot(heading, source.center));
    caster.last = float(last + dot(heading, source.center));
    return grazing;
}

Caster circle_caster(const FacingCircle& circle, const Source& source) {
    constexpr double kSunDistance = 1e12;  // The kernels square it.
    const double distance = source.is_sun() ? kSunDistance : length(circle.center);
    const auto radius = float(circle.radius);
    const float ramp =
        sharpening(circle.speck, source) / (kHalfPixel * std::max(cosine_for(circle.radius / distance), 1e-4F));
    const bool line = source.is_line();
    const End start =
        line ? end_by_line(circle.center, circle.radius, 1, source) : end_at(circle.center, circle.radius, source);
    return {
        .start = start,
        .end = line ? end_by_line(circle.center, circle.radius, -1, source) : start,
        .normal_x = line ? float(source.front.x) : start.ray_x,
        .normal_y = line ? float(source.front.y) : start.ray_y,
        .depth_at_origin =
            radius + (line ? float(-dot(source.front, source.center + circle.center)) : start.along_at_origin),
        .solid_depth = radius * (line ? 2 : 1 + std::abs(start.inner_sine)) + circle.bleed,  // Past the inner tangents.
        .cutoff = 0,
        .bleed = circle.bleed,
        .source_distance = float(distance),
        .radius = radius,
        .first = ramp * (0.5F + 0.6F * std::sqrt(radius)),  // Near the surface, its curve sets the width.
        .last = ramp,
        .sharpness = float(std::min((source.is_sun() ? 1 : distance) / source.radius, 1e20)),
        .half_angle = float(circle.radius / distance)};
}

/// Hides a line source from the pixels on its other side. The two sides get exactly opposite depths.
Caster back_of(const Source& line) {
    const Vec2 center = line.center + line.front * kLineSetBack;
    const bool takes_ties = line.front.x > 0 || (line.front.x == 0 && line.front.y > 0);
    Caster back{};
    back.start = open_end(1);
    back.end = open_end(-1);
    back.start.along_at_origin = back.end.along_at_origin = 0;  // No pixel is beyond them.
    back.normal_x = float(-line.front.x);
    back.normal_y = float(-line.front.y);
    back.depth_at_origin = float(std::round(dot(line.front, center) * 1021) / 1021);
    back.radius = takes_ties ? 1e-30F : 0;
    return back;
}

bool carries_on(std::span<const FacingEdge> edges, size_t index) {
    return index > 0 && index < edges.size() && edges[index - 1].to == edges[index].from;
}

/// The first edge of each unbroken line, and each circle (numbered after the edges), in the low halves.
std::span<const uint64_t> in_order_round_source(const Facing& facing, const Source& source, Arena& scratch) {
    const std::span<const FacingEdge> edges = facing.edges();
    const std::span<uint64_t> keys = scratch.allocate<uint64_t>(edges.size() + facing.circles().size());
    size_t index = 0, count = 0;
    const auto key = [&](Vec2 point) {
        const Bearing bearing = source.is_sun() ? bearing_of_lane(float(cross(source.front, point)))
                                                : bearing_of(float(point.x), float(point.y));
        return uint64_t{bearing} << 32 | index;
    };
    for (; index < edges.size(); ++index) {
        keys[count] = key(edges[index].from);
        count += !carries_on(edges, index);
    }
    for (const FacingCircle& circle : facing.circles()) {
        keys[count++] = key(circle.center - perp(normalized(source.ray_to(circle.center))) * circle.radius);
        ++index;
    }
    return sorted_by_top_bits(keys.first(count), scratch);
}

}  // namespace

SpanList make_casters(const Facing& facing, Source source, LightPlan& plan, SharedArena& memory, Arena& scratch) {
    const std::span<const FacingEdge> edges = facing.edges();
    const size_t count = edges.size() + facing.circles().size() + source.is_line();
    if (count > kCasterIndex) fail(GLOAM_OVER_LIMIT, "the limit is ", kCasterIndex, " edges in sight of one light");
    const std::span<Caster> casters = memory.allocate<Caster>(count);
    const std::span<Tangents> tangents = memory.allocate<Tangents>(count);
    const std::span<Span> spans = scratch.allocate<Span>(count);
    plan.casters = casters;
    plan.tangents = tangents.data();

    float deepest_bleed = 0;
    for (const FacingEdge& edge : edges) deepest_bleed = std::max(deepest_bleed, edge.bleed);
    const uint kind = source.is_line() ? kLine : 0;
    uint index = 0;
    if (source.is_line()) {  // First, since it settles half of the squares alone.
        casters[0] = back_of(source);
        tangents[0] = {};
        spans[index++] = {kind | kOpen | kClose, kind | kOpen};
    }
    const auto add_line = [&](size_t first) {
        bool previous_grazing = true;
        for (size_t i = first; i == first || carries_on(edges, i); ++i, ++index) {
            const FacingEdge& edge = edges[i];
            Caster& caster = casters[index];
            caster.start = previous_grazing || source.is_line() ? corner_at(edge.from, 1, edge.speck, source)
                                                                : casters[index - 1].end;
            caster.end = corner_at(edge.to, -1, edge.speck, source);
            tangents[index] = source.is_sun() ? tangents_under_sun(edge.from, edge.to, 0, source)
                                              : tangents_of(caster.start, caster.end);
            spans[index] = {index | kind | kClose, index | kind};
            const bool grazing = describe_edge(edge, source, deepest_bleed, caster, spans[index]);
            // Pixels see a grazing edge from either side, so its corners have no fixed order.
            if (!grazing && !previous_grazing && !(spans[index].start & kOpen)) spans[index - 1].end |= kJoins;
            previous_grazing = grazing;
        }
    };
    for (const uint64_t key : in_order_round_source(facing, source, scratch)) {
        const auto item = uint32_t(key);
        if (item < edges.size()) {
            add_line(item);
            continue;
        }
        const FacingCircle& circle = facing.circles()[item - edges.size()];
        casters[index] = circle_caster(circle, source);
        tangents[index] = source.is_sun() ? tangents_under_sun(circle.center, circle.center, circle.radius, source)
                                          : tangents_of(casters[index].start, casters[index].end);
        spans[index] = {index | kind | kClose | kRound, index | kind | kRound | (circle.speck ? kSpeck : 0)};
        ++index;
    }
    return {casters.data(), spans.data(), uint(count)};
}

}  // namespace gloam
