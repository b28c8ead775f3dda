// Offsets are worked out in doubles and are relative to the view, so far sources and long walls lose no precision.
#include "cull/casters.h"

#include "scene/error.h"
#include "support/sort.h"

namespace gloam {
namespace {

float cosine_for(double sine) { return std::sqrt(std::max(float(1 - sine * sine), 0.0F)); }

/// `point` is relative to the source.
End end_at(Vec2 point, double radius, Source source) {
    const double distance = length(point), inverse = 1 / distance;
    const Vec2 ray = point * inverse;
    double across = cross(ray, source.center), along = -dot(source.center, ray) - distance;
    // The kernels square these. So far off, only their ratio matters.
    constexpr double kFurthest = 1e12;
    if (const double size = std::abs(across) + std::abs(along); size > kFurthest) [[unlikely]] {
        across *= kFurthest / size;
        along *= kFurthest / size;
    }
    const double inner = (source.radius - radius) * inverse, outer = (source.radius + radius) * inverse;
    return {float(ray.x), float(ray.y),      float(across), float(along),
            float(inner), cosine_for(inner), float(outer),  cosine_for(outer)};
}

/// How much narrower than a pixel a shadow's edge may be. A widened edge is slightly out of step with the true
/// penumbrae that it crosses, which shows in a crowd of specks; and theirs soon grow past a pixel unaided.
float sharpening(bool speck, Source source) { return speck ? float(1 + std::min(source.radius / 2, 2.0)) : 1; }

End corner_at(Vec2 point, bool speck, Source source) {
    End corner = end_at(point, 0, source);
    for (float* axis : {&corner.ray_x, &corner.ray_y, &corner.across_at_origin, &corner.along_at_origin}) {
        *axis *= sharpening(speck, source);
    }
    return corner;
}

/// An edge whose line cuts the source shades nothing in front of that line, whatever its far corner's tangents say.
void bound_by_own_line(End& far_corner, Vec2 away, double side) {
    const Vec2 ray{far_corner.ray_x, far_corner.ray_y};
    far_corner.outer_sine = float(side * cross(away, ray));
    far_corner.outer_cosine = float(dot(away, ray));
}

/// Returns whether the edge's line cuts the source.
bool describe_edge(const FacingEdge& edge, Source source, float deepest_bleed, Caster& caster, Span& span) {
    const Vec2 heading = normalized(edge.to - edge.from), normal = -perp(heading);
    const double in_front = dot(normal, edge.from), first = dot(heading, edge.from), last = dot(heading, edge.to);
    const bool grazing = in_front <= source.radius;
    if (first > 0) span.start |= kLeads;
    if (last < 0) span.end |= kLeads;
    if (grazing) first > 0 ? bound_by_own_line(caster.end, heading, -1) : bound_by_own_line(caster.start, -heading, 1);

    const bool fades = edge.role == Role::kSurface && edge.bleed > 0;
    if (edge.speck) span.end |= kSpeck;
    if (fades) span.start |= kFades;
    if (edge.role == Role::kInterior) span.start |= kExit;
    if (edge.role == Role::kSheet ? !grazing : !fades) span.start |= kSmooth;

    caster.normal_x = float(normal.x);
    caster.normal_y = float(normal.y);
    caster.depth_at_origin = float(-dot(normal, source.center) - in_front);
    // An exit is kept a little longer than needed, since depth is measured along one ray of many.
    caster.solid_depth = edge.role == Role::kInterior ? 1.25F * deepest_bleed : edge.bleed;
    const double furthest = edge.bleed > 0 ? std::sqrt(std::max(length_sq(edge.from), length_sq(edge.to))) : 0;
    caster.cutoff_sq = float(square(std::min({furthest + caster.solid_depth, double{edge.body_reach}, 1e18})));
    caster.bleed = edge.bleed;
    caster.source_distance = float(in_front);
    caster.radius = caster.sharpness = caster.half_angle = 0;
    caster.first = float(first + dot(heading, source.center));
    caster.last = float(last + dot(heading, source.center));
    return grazing;
}

Caster circle_caster(const FacingCircle& circle, Source source) {
    const End flank = end_at(circle.center, circle.radius, source);
    const double distance = length(circle.center);
    const auto radius = float(circle.radius);
    const float ramp =
        sharpening(circle.speck, source) / (kHalfPixel * std::max(cosine_for(circle.radius / distance), 1e-4F));
    return {.start = flank,
            .end = flank,
            .normal_x = flank.ray_x,
            .normal_y = flank.ray_y,
            .depth_at_origin = flank.along_at_origin + radius,
            .solid_depth = radius * (1 - flank.inner_sine) + circle.bleed,  // Where the inner tangents touch it.
            .cutoff_sq = 0,
            .bleed = circle.bleed,
            .source_distance = float(distance),
            .radius = radius,
            .first = ramp * (0.5F + 0.6F * std::sqrt(radius)),  // Near the surface, its curve sets the width.
            .last = ramp,
            .sharpness = float(std::min(distance / source.radius, 1e20)),
            .half_angle = float(circle.radius / distance)};
}

Bearing turned_ray(const End& end, float sine, float cosine) {
    return bearing_of(end.ray_x * cosine - end.ray_y * sine, end.ray_y * cosine + end.ray_x * sine);
}

Tangents tangents_of(const End& start, const End& end) {
    return {{turned_ray(start, -start.outer_sine, start.outer_cosine),
             turned_ray(start, start.inner_sine, start.inner_cosine)},
            {turned_ray(end, -end.inner_sine, end.inner_cosine), turned_ray(end, end.outer_sine, end.outer_cosine)}};
}

bool carries_on(std::span<const FacingEdge> edges, size_t index) {
    return index > 0 && index < edges.size() && edges[index - 1].to == edges[index].from;
}

/// The first edge of each unbroken line, and each circle (numbered after the edges), in the low halves.
std::span<const uint64_t> in_order_round_source(const Facing& facing, Arena& scratch) {
    const std::span<const FacingEdge> edges = facing.edges();
    const std::span<uint64_t> keys = scratch.allocate<uint64_t>(edges.size() + facing.circles().size());
    size_t index = 0, count = 0;
    const auto key = [&](Vec2 point) { return uint64_t{bearing_of(float(point.x), float(point.y))} << 32 | index; };
    for (; index < edges.size(); ++index) {
        keys[count] = key(edges[index].from);
        count += !carries_on(edges, index);
    }
    for (const FacingCircle& circle : facing.circles()) {
        keys[count++] = key(circle.center - perp(circle.center) * (circle.radius / length(circle.center)));
        ++index;
    }
    return sorted_by_top_bits(keys.first(count), scratch);
}

}  // namespace

SpanList make_casters(const Facing& facing, Source source, LightPlan& plan, SharedArena& memory, Arena& scratch) {
    const std::span<const FacingEdge> edges = facing.edges();
    const size_t count = edges.size() + facing.circles().size();
    if (count > kCasterIndex) fail(GLOAM_OVER_LIMIT, "the limit is ", kCasterIndex, " edges in sight of one light");
    const std::span<Caster> casters = memory.allocate<Caster>(count);
    const std::span<Tangents> tangents = memory.allocate<Tangents>(count);
    const std::span<Span> spans = scratch.allocate<Span>(count);
    plan.casters = casters;
    plan.tangents = tangents.data();

    float deepest_bleed = 0;
    for (const FacingEdge& edge : edges) deepest_bleed = std::max(deepest_bleed, edge.bleed);
    uint index = 0;
    const auto add_line = [&](size_t first) {
        End corner = corner_at(edges[first].from, edges[first].speck, source);
        bool previous_grazing = true;
        for (size_t i = first; i == first || carries_on(edges, i); ++i, ++index) {
            Caster& caster = casters[index];
            caster.start = corner;
            caster.end = corner = corner_at(edges[i].to, edges[i].speck, source);
            tangents[index] = tangents_of(caster.start, caster.end);
            spans[index] = {index | kClose, index};
            const bool grazing = describe_edge(edges[i], source, deepest_bleed, caster, spans[index]);
            // Pixels see a grazing edge from either side, so its corners have no fixed order.
            if (!grazing && !previous_grazing) spans[index - 1].end |= kJoins;
            previous_grazing = grazing;
        }
    };
    for (const uint64_t key : in_order_round_source(facing, scratch)) {
        const auto item = uint32_t(key);
        if (item < edges.size()) {
            add_line(item);
            continue;
        }
        const FacingCircle& circle = facing.circles()[item - edges.size()];
        casters[index] = circle_caster(circle, source);
        tangents[index] = tangents_of(casters[index].start, casters[index].end);
        spans[index] = {index | kClose | kRound, index | kRound | (circle.speck ? kSpeck : 0)};
        ++index;
    }
    return {casters.data(), spans.data(), uint(count)};
}

}  // namespace gloam
