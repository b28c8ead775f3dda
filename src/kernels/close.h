// What a caster hides from pixels that may be in front of it, on its outline or inside it.

struct Blockage {
    Interval hidden;
    Real passed;  ///< A factor on whatever light remains: less than 1 on outlines and inside circles.
};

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
    Mask blocks = greater(depth, -edge.radius);
    // Past its ends it also counts from just in front: there its corners' anti-aliasing must meet its neighbours'.
    Mask blocks_past_end = greater(depth, -kHalfPixel);
    if (!has(span.start, kOpen)) {
        Offset offset = offset_from(edge.start, x, y);
        Mask beyond = greater(past_corner(edge.start, span.start, 1.0f, offset), 0.0f);
        bool leads = has(span.start, kLeads);
        hidden.low = select(beyond, corner_on_source(edge.start, span.start, 1.0f, offset),
                            Real(leads ? kOffSource : -kOffSource));
        Mask past = both(beyond, less(along_edge(edge, x, y), leads ? -kOffSource : edge.first));
        blocks = either(blocks, both(past, blocks_past_end));
    }
    if (!has(span.end, kOpen)) {
        Offset offset = offset_from(edge.end, x, y);
        Mask beyond = greater(past_corner(edge.end, span.end, -1.0f, offset), 0.0f);
        bool leads = has(span.end, kLeads);
        hidden.high =
            select(beyond, corner_on_source(edge.end, span.end, -1.0f, offset), Real(leads ? -kOffSource : kOffSource));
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

/// The share of the light that gets to a pixel inside a bleeding circle.
KERNEL Real passed_into_circle(IN(Caster) circle, Offset offset) {
    Offset from_source = {offset.across, offset.along + circle.source_distance};
    Real past_middle = fma(offset.along, from_source.along, offset.across * offset.across) *
                       rough_rsqrt(max(distance_sq(from_source), 1e-12f));
    Real half_chord_sq = fma(past_middle, past_middle, circle.radius * circle.radius - distance_sq(offset));
    return 1.0f - smooth_step((past_middle + sqrt(max(half_chord_sq, 0.0f))) * (1.0f / circle.bleed));
}

/// For a disc or a sun, and any pixel outside the circle.
KERNEL Interval near_circle(IN(Caster) circle, Offset offset, Real tangent) {
    Interval hidden = circle_on_source(round_of(circle), offset, tangent);
    // A tangent that heads away from the source hides everything on its side.
    Real heading = tangent * fma(distance_sq(offset), Real(1.0f / circle.source_distance), offset.along);
    Real turn = offset.across * circle.radius;
    hidden.low = select(less(heading + turn, 0.0f), Real(-kOffSource), hidden.low);
    hidden.high = select(less(heading - turn, 0.0f), Real(kOffSource), hidden.high);
    Mask in_front = less(offset.along, -circle.radius * circle.start.outer_sine);
    hidden.low = select(in_front, Real(kOffSource), hidden.low);
    return hidden;
}

struct CircleCover {
    Interval hidden;  ///< From the part of the pixel that is outside.
    Real covered;     ///< The share of the pixel that is inside.
};

KERNEL CircleCover circle_cover(IN(Caster) circle, Span span, Offset offset) {
    Real from_middle = sqrt(max(distance_sq(offset), 1e-12f));
    Real covered = (1.0f - left_open(circle.radius - from_middle, span)) * min(circle.radius / kHalfPixel, 1.0f);

    // A pixel on the outline is lit as its part outside is.
    Real push = max((circle.radius + 0.01f) / from_middle, 1.0f);
    Offset outside = {offset.across * push, offset.along * push};
    Real tangent = tangent_length(circle.radius, outside);
    CircleCover cover = {
        from_line(span.start) ? circle_on_line(circle, outside, tangent) : near_circle(circle, outside, tangent),
        covered};
    return cover;
}

KERNEL Blockage close_circle(IN(Caster) circle, Span span, Real x, Real y) {
    Offset offset = offset_from(circle.start, x, y);
    CircleCover cover = circle_cover(circle, span, offset);
    Interval hidden = cover.hidden;
    Real covered = cover.covered;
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
