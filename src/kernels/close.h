// What a caster hides from pixels that may be in front of it, on its outline or inside it.

struct Blockage {
    Interval hidden;
    Real passed;  ///< A factor on whatever light remains: less than 1 on outlines and inside circles.
};

KERNEL Real saturate(Real value) { return min(max(value, 0.0f), 1.0f); }

/// The share of the light that is lost on its way to this depth in a solid.
KERNEL Real absorbed(Real depth, float bleed) {
    Real share = saturate(depth * (1.0f / bleed));
    return share * share * fnma(share, Real(2.0f), Real(3.0f));
}

/// The share of a pixel that an outline leaves open, given how far inside it the centre is. Specks come in crowds,
/// where the rest of such a pixel is often in a neighbour's shadow, so they let no light inside.
KERNEL Real left_open(Real depth, Span span) {
    return saturate(has(span.end, kSpeck) ? depth * (-1.0f / kHalfPixel) : kHalfPixel - depth);
}

KERNEL Real along_edge(IN(Caster) edge, Real x, Real y) { return fnma(x, Real(edge.normal_y), y * edge.normal_x); }

struct Crossing {
    Interval hidden;  ///< If the pixel counts as behind the edge.
    Mask behind;
};

KERNEL Interval hidden_where(Mask behind, Interval hidden) {
    hidden.low = select(behind, hidden.low, Real(kOffSource));
    return hidden;
}

KERNEL Crossing edge_on_source(IN(Caster) edge, Span span, Real x, Real y, Real depth) {
    Interval hidden = {Real(-kOffSource), Real(kOffSource)};
    Mask blocks = greater(depth, 0.0f);
    // Past its ends it also counts from just in front: there its corners' anti-aliasing must meet its neighbours'.
    Mask blocks_past_end = greater(depth, -kHalfPixel);
    if (!has(span.start, kOpen)) {
        Offset offset = offset_from(edge.start, x, y);
        Mask beyond = greater(offset.along, 0.0f);
        bool leads = has(span.start, kLeads);
        hidden.low = select(beyond, corner_on_source(edge.start, offset), Real(leads ? kOffSource : -kOffSource));
        Mask past = both(beyond, less(along_edge(edge, x, y), leads ? -kOffSource : edge.first));
        blocks = either(blocks, both(past, blocks_past_end));
    }
    if (!has(span.end, kOpen)) {
        Offset offset = offset_from(edge.end, x, y);
        Mask beyond = greater(offset.along, 0.0f);
        bool leads = has(span.end, kLeads);
        hidden.high = select(beyond, corner_on_source(edge.end, offset), Real(leads ? -kOffSource : kOffSource));
        Mask past = both(beyond, greater(along_edge(edge, x, y), leads ? kOffSource : edge.last));
        blocks = either(blocks, both(past, blocks_past_end));
    }
    Crossing crossing = {hidden, blocks};
    return crossing;
}

/// Negative within the edge's extent.
KERNEL Real past_edge(IN(Caster) edge, Real x, Real y) {
    Real position = along_edge(edge, x, y);
    return max(edge.first - position, position - edge.last);
}

KERNEL Blockage close_edge(IN(Caster) edge, Span span, Real x, Real y) {
    Real depth = depth_behind(edge, x, y);
    Crossing crossing = edge_on_source(edge, span, x, y, depth);
    Mask on_outline =
        but_not(less(depth, has(span.start, kSmooth) ? kHalfPixel : -kOffSource), greater(past_edge(edge, x, y), 0.0f));
    Real open = left_open(depth, span);
    if (has(span.start, kExit)) {
        // Beside a face that is nearly in line with the light, the shadow is a sliver between two lit parts of the
        // pixel. It is what the edge would hide, less the part that is inside the solid.
        Mask sliver = both(on_outline, either(greater(crossing.hidden.low, -1.0f), less(crossing.hidden.high, 1.0f)));
        crossing.hidden.low = select(sliver, max(crossing.hidden.low, -1.0f) + open, crossing.hidden.low);
        crossing.hidden.high = select(sliver, min(crossing.hidden.high, 1.0f) - open, crossing.hidden.high);
        crossing.behind = either(crossing.behind, sliver);
        on_outline = but_not(on_outline, sliver);
    }
    Blockage blockage = {hidden_where(but_not(crossing.behind, on_outline), crossing.hidden),
                         select(on_outline, open, Real(1.0f))};
    return blockage;
}

/// From the source's centre to the pixel.
struct Ray {
    Real x, y, length_sq, inverse_length;
};

KERNEL Ray ray_to(IN(Lamp) lamp, Real x, Real y) {
    Real from_x = x - lamp.source_x;
    Real from_y = y - lamp.source_y;
    Real length_sq = fma(from_x, from_x, fma(from_y, from_y, Real(1e-12f)));
    Ray ray = {from_x, from_y, length_sq, rough_rsqrt(length_sq)};
    return ray;
}

/// How much of a ray lies behind an edge, when it ends at `depth` and gains `descent` in depth on its way.
KERNEL Real length_behind(Ray ray, Real depth, Real descent) {
    return depth * ray.length_sq * ray.inverse_length * rough_reciprocal(max(descent, 1e-6f));
}

KERNEL Real absorbed_behind(IN(Caster) edge, Ray ray, Real travelled) {
    return select(less(ray.length_sq, edge.cutoff_sq), absorbed(travelled, edge.bleed), Real(1.0f));
}

/// For an edge that every ray crosses, unless the pixel is in front of it.
KERNEL Real absorbed_by_face(IN(Lamp) lamp, IN(Caster) edge, Real x, Real y) {
    Ray ray = ray_to(lamp, x, y);
    Real depth = depth_behind(edge, x, y);
    return absorbed_behind(edge, ray, length_behind(ray, depth, depth + edge.source_distance));
}

/// The rays that enter a bleeding solid by this edge, and the share of their light that gets to the pixel,
/// judged by the middle one.
KERNEL Blockage fading_edge(IN(Lamp) lamp, IN(Caster) edge, Span span, Real x, Real y) {
    Real depth = depth_behind(edge, x, y);
    Crossing crossing = edge_on_source(edge, span, x, y, depth);
    Interval hidden = hidden_where(crossing.behind, crossing.hidden);
    Real twice_middle = min(max(hidden.low, -1.0f), 1.0f) + min(max(hidden.high, -1.0f), 1.0f);
    Real aside = twice_middle * (lamp.source_radius * 0.5f);
    Ray ray = ray_to(lamp, x, y);
    Real slant = fnma(ray.y, Real(edge.normal_x), ray.x * edge.normal_y);
    Real descent = fnma(aside * ray.inverse_length, slant, depth + edge.source_distance);
    Real travelled = max(length_behind(ray, depth, descent), past_edge(edge, x, y));
    Blockage blockage = {hidden, 1.0f - absorbed_behind(edge, ray, travelled)};
    return blockage;
}

/// The share of the light that gets to a pixel inside a bleeding circle.
KERNEL Real passed_into_circle(IN(Caster) circle, Offset offset) {
    Offset from_source = {offset.across, offset.along + circle.source_distance};
    Real past_middle = fma(offset.along, from_source.along, offset.across * offset.across) *
                       rough_rsqrt(max(distance_sq(from_source), 1e-12f));
    Real half_chord_sq = fma(past_middle, past_middle, circle.radius * circle.radius - distance_sq(offset));
    return 1.0f - absorbed(past_middle + sqrt(max(half_chord_sq, 0.0f)), circle.bleed);
}

KERNEL Blockage close_circle(IN(Caster) circle, Span span, Real x, Real y) {
    Offset offset = offset_from(circle.start, x, y);
    Real from_center = sqrt(max(distance_sq(offset), 1e-12f));
    Real covered = (1.0f - left_open(circle.radius - from_center, span)) * min(circle.radius / kHalfPixel, 1.0f);

    // A pixel on the outline is lit as its part outside is.
    Real push = max((circle.radius + 0.01f) / from_center, 1.0f);
    Offset outside = {offset.across * push, offset.along * push};
    Real tangent = tangent_length(circle.radius, outside);
    Interval hidden = circle_on_source(round_of(circle), outside, tangent);
    // A tangent that heads away from the source hides everything on its side.
    Real heading = tangent * fma(distance_sq(outside), Real(1.0f / circle.source_distance), outside.along);
    Real turn = outside.across * circle.radius;
    hidden.low = select(less(heading + turn, 0.0f), Real(-kOffSource), hidden.low);
    hidden.high = select(less(heading - turn, 0.0f), Real(kOffSource), hidden.high);
    Mask in_front = less(outside.along, -circle.radius * circle.start.outer_sine);
    hidden.low = select(in_front, Real(kOffSource), hidden.low);

    Blockage blockage = {hidden, 1.0f - covered};
    if (circle.bleed > 0.0f) {
        Mask touches = greater(covered, 0.0f);
        Real seen = 1.0f - max(min(hidden.high, 1.0f) - max(hidden.low, -1.0f), 0.0f) * 0.5f;
        Real blend = fma(covered, passed_into_circle(circle, offset) - seen, seen);
        blockage.passed = select(touches, blend, Real(1.0f));
        blockage.hidden.low = select(touches, Real(kOffSource), hidden.low);
    }
    return blockage;
}
