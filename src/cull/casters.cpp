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
    // One that is on a line source hides the same part of it from every pixel: there is no edge to smooth.
    const float factor = source.is_line() && dot(source.front, point) <= kOnLine ? 1e4F : sharpening(speck, source);
    for (float* axis : {&corner.ray_x, &corner.ray_y, &corner.across_at_origin, &corner.along_at_origin}) {
        *axis *= factor;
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

/// Sets how far the shadow of something low may reach, given how far light advances over it. Returns Body's `base`.
/// `height` is the lamp's.
float describe_low(double nearest, double furthest, const Source& source, double top, double height, Caster& caster) {
    const double stretch = height / std::max(height - top, 1e-9 * top);  // Of a ray, from the source to the floor.
    if (source.kind == Source::Kind::kDisc) {
        caster.cutoff = progress_at(std::hypot(furthest * stretch, source.radius) + 1, source);
        return float(std::sqrt(std::max(square(nearest) - square(source.radius), 0.0)));
    }
    caster.cutoff = progress_at((source.is_sun() ? furthest + top * height : furthest * stretch) + 1, source);
    return progress_at(nearest, source);
}

void describe_low_edge(const FacingEdge& edge, const Source& source, double top, double height, Caster& caster) {
    const double from = source.advance(edge.from), to = source.advance(edge.to), in_front = caster.source_distance;
    const double nearest = source.kind == Source::Kind::kDisc ? length(nearest_on_segment({0, 0}, edge.from, edge.to))
                                                              : std::min(from, to);
    caster.half_angle = describe_low(nearest, std::max(from, to), source, top, height, caster);
    if (source.is_sun()) {
        const double across = std::sqrt(std::max(1 - square(in_front), 0.0)) * source.radius;
        caster.solid_depth = float(top * height * std::min(std::max(in_front, 0.0) + across, 1.0) + 1);
        caster.sharpness = float(height * std::max(in_front * cosine_for(source.radius) - across, 0.0));
        return;
    }
    const double breadth = std::sqrt(source.breadth_sq(normalized(edge.to - edge.from)));
    const double clearance = std::max(height - top, 1e-9 * top);
    caster.solid_depth = float(std::min((in_front + breadth) * top / clearance + 1, 1e20));
    caster.sharpness = float(std::min(std::max(in_front - breadth, 0.0) / clearance, 1e20));
}

Body with_gains(Body body, const Source& source, double height) {
    if (body.top == kOffSource) return body;
    const double inverse_clearance = std::min(1 / std::max(height - body.top, 0.0), 1e6);
    body.gain_by_base = source.is_sun() ? 0 : float(inverse_clearance);
    if (source.is_sun()) body.gain = float(height) * cosine_for(source.radius);
    if (source.is_line()) body.gain = -progress_at(0, source) * body.gain_by_base;
    return body;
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
    return index > 0 && index < edges.size() && edges[index - 1].to == edges[index].from &&
           edges[index - 1].body == edges[index].body;
}

/// The first edge of each unbroken line, and each circle (numbered after the edges), in the low halves.
/// Glass comes last, in the order of its bodies.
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
    const std::span<uint64_t> sorted = sorted_by_top_bits(keys.first(count), scratch);
    if (std::ranges::none_of(facing.bodies(), &FacingBody::is_glass)) return sorted;

    const std::span<uint64_t> regrouped = scratch.allocate<uint64_t>(count);
    size_t opaque = 0, glass = count;
    for (const uint64_t item : sorted) {
        const auto number = uint32_t(item);
        const uint32_t body = number < edges.size() ? edges[number].body : facing.circles()[number - edges.size()].body;
        const bool is_glass = body != kNone && facing.bodies()[body].is_glass;
        regrouped[is_glass ? --glass : opaque++] = uint64_t{body} << 32 | number;
    }
    std::ranges::sort(regrouped.subspan(glass));
    return regrouped;
}

class CasterMaker {
public:
    CasterMaker(const Facing& facing, const Source& source, LightPlan& plan, SharedArena& memory, Arena& scratch)
        : facing_(facing), source_(source), height_(plan.lamp.height), kind_(source.is_line() ? kLine : 0) {
        const auto insides = size_t(std::ranges::count_if(facing.bodies(), &FacingBody::holds_source));
        first_body_ = facing.edges().size() + facing.circles().size() + source.is_line() + insides;
        const size_t total = first_body_ + facing.bodies().size();
        if (total > kCasterIndex) fail(GLOAM_OVER_LIMIT, "the limit is ", kCasterIndex, " edges in sight of one light");
        plan.casters = casters_ = memory.allocate<Caster>(total);
        plan.tangents = tangents_ = memory.allocate<Tangents>(first_body_).data();
        plan.has_unusual = !facing.bodies().empty();
        plan.has_glass = std::ranges::any_of(facing.bodies(), &FacingBody::is_glass);
        spans_ = scratch.allocate<Span>(first_body_).data();
        for (uint32_t i = 0; i < facing.bodies().size(); ++i) set_body(i, body_at(i));
        for (const FacingEdge& edge : facing.edges()) deepest_bleed_ = std::max(deepest_bleed_, edge.bleed);
        if (source.is_line()) {  // First, since it settles half of the squares alone.
            casters_[0] = back_of(source);
            tangents_[0] = {};
            spans_[count_++] = {kLine | kOpen | kClose, kLine | kOpen};
        }
    }

    /// Adds the edges of one unbroken line.
    void add_line(size_t first) {
        const std::span<const FacingEdge> edges = facing_.edges();
        add_inside_once(edges[first].body);
        bool previous_grazing = true;
        for (size_t i = first; i == first || carries_on(edges, i); ++i, ++count_) {
            const FacingEdge& edge = edges[i];
            Caster& caster = casters_[count_];
            Span& span = spans_[count_] = {count_ | kind_ | kClose, count_ | kind_};
            caster.start = previous_grazing || source_.is_line() ? corner_at(edge.from, 1, edge.speck, source_)
                                                                 : casters_[count_ - 1].end;
            caster.end = corner_at(edge.to, -1, edge.speck, source_);
            tangents_[count_] = source_.is_sun() ? tangents_under_sun(edge.from, edge.to, 0, source_)
                                                 : tangents_of(caster.start, caster.end);
            const bool grazing = describe_edge(edge, source_, deepest_bleed_, caster, span);
            // Pixels see a grazing edge from either side, so its corners have no fixed order.
            if (!grazing && !previous_grazing && !(span.start & kOpen)) spans_[count_ - 1].end |= kJoins;
            previous_grazing = grazing;
            if (edge.body != kNone) make_unusual(edge, caster, span);
        }
    }

    void add_circle(const FacingCircle& circle) {
        Caster& caster = casters_[count_] = circle_caster(circle, source_);
        tangents_[count_] = source_.is_sun() ? tangents_under_sun(circle.center, circle.center, circle.radius, source_)
                                             : tangents_of(caster.start, caster.end);
        spans_[count_] = {count_ | kind_ | kClose | kRound, count_ | kind_ | kRound | (circle.speck ? kSpeck : 0)};
        if (circle.body != kNone) make_unusual(circle, caster);
        ++count_;
    }

    /// A body that is all round the source's part of the view has no edge in it.
    SpanList finish() {
        for (uint32_t body = 0; body < facing_.bodies().size(); ++body) add_inside_once(body);
        return {casters_.data(), spans_, count_};
    }

private:
    Body body_at(uint32_t index) const { return with_gains(facing_.bodies()[index].body, source_, height_); }
    void set_body(uint32_t index, const Body& body) {
        std::memcpy(&(casters_[first_body_ + index] = {}), &body, sizeof body);
    }

    void make_unusual(const FacingCircle& circle, Caster& caster) {
        give_body(circle.body);
        Body body = body_at(circle.body);
        if (body.top == kOffSource) return;
        const double advance = source_.advance(circle.center);
        caster.solid_depth = kOffSource;
        body.base_of_circle =
            describe_low(advance - circle.radius, advance + circle.radius, source_, body.top, height_, caster);
        set_body(circle.body, body);
    }

    void give_body(uint32_t body) {
        casters_[count_].bleed = float(first_body_ + body);
        spans_[count_].start |= kUnusual;
        if (facing_.bodies()[body].is_glass) spans_[count_].end |= kGlass;
    }

    void make_unusual(const FacingEdge& edge, Caster& caster, Span& span) {
        give_body(edge.body);
        const float top = facing_.bodies()[edge.body].body.top;
        if (top < kOffSource) describe_low_edge(edge, source_, top, height_, caster);
        if (source_.kind != Source::Kind::kDisc ||
            length_sq(nearest_on_segment({0, 0}, edge.from, edge.to)) > square(source_.radius * 1.0005)) {
            return;
        }
        span = {span.start & ~kLeads, (span.end & ~kLeads) | kAtSource};
    }

    /// Bodies of glass come in order, so this also adds the insides of those before it.
    void add_inside_once(uint32_t body) {
        if (body == kNone || !facing_.bodies()[body].is_glass) return;
        for (; next_inside_ <= body; ++next_inside_) {
            if (!facing_.bodies()[next_inside_].holds_source) continue;
            casters_[count_] = {};
            tangents_[count_] = {};
            spans_[count_] = {count_ | kClose, count_ | kInside};
            give_body(next_inside_);
            ++count_;
        }
    }

    const Facing& facing_;
    const Source& source_;
    const float height_;
    const uint kind_;
    size_t first_body_;
    std::span<Caster> casters_;
    Tangents* tangents_;
    Span* spans_;
    uint count_ = 0;
    uint32_t next_inside_ = 0;
    float deepest_bleed_ = 0;
};

}  // namespace

SpanList make_casters(const Facing& facing, Source source, LightPlan& plan, SharedArena& memory, Arena& scratch) {
    CasterMaker maker(facing, source, plan, memory, scratch);
    const size_t edge_count = facing.edges().size();
    for (const uint64_t key : in_order_round_source(facing, source, scratch)) {
        const auto item = uint32_t(key);
        item < edge_count ? maker.add_line(item) : maker.add_circle(facing.circles()[item - edge_count]);
    }
    return maker.finish();
}

}  // namespace gloam
