// Where the shadows of low casters end.

/// What a pixel lies on.
struct Ground {
    Real height;
    Real marks;  ///< A whole number, with a bit for each body that holds it. Bodies that are apart share bits.
};

/// The part of a ray, from the pixel, that is lower than the top: a share of its length, or for a sun a length.
KERNEL Real low_part(IN(Lamp) lamp, Body body, Ground ground) {
    if (body.top == kOffSource) return Real(1.0f);
    Real rise = max(body.top - ground.height, 0.0f);
    return has(lamp.style, kSun) ? rise * lamp.height : rise / max(lamp.height - ground.height, 1e-20f);
}

/// Seen from the pixel: the cosine and the sine of the angle from the middle ray to the edge's nearest point.
struct Slant {
    Real cosine, sine;
};

/// The sine of the angle from the middle ray to the point of the edge's line that is `aside` from its nearest.
/// A sun's low parts also reach past a right angle, which is off the source.
KERNEL Real sine_towards(Slant slant, Real depth, Real aside, bool sun) {
    Real sine = fma(depth, slant.sine, aside * slant.cosine) * rough_rsqrt(fma(depth, depth, aside * aside));
    if (!sun) return sine;
    Mask behind = less(fnma(aside, slant.sine, depth * slant.cosine), 0.0f);
    return select(behind, select(greater(slant.sine, 0.0f), Real(2.0f), Real(-2.0f)), sine);
}

/// How much a ray's room to spare under the top changes in the pixel over which a shadow's end is smoothed. An edge
/// that is nearly in line with the light has a sliver of shadow, which smoothing would cut out from its neighbours'.
KERNEL Real end_pace(Real part, Real cosine) { return max((1.0f - part) * min(abs(cosine) * 2.0f, 1.0f), 1e-3f); }

/// The rays of a disc or a sun that meet the edge within their low part. Those parts end on a circle, so this is
/// the chord that the edge's line cuts from it. `hidden` is what a tall edge would hide.
KERNEL Interval within_low_part(IN(Lamp) lamp, IN(Caster) edge, Span span, Interval hidden, Real part, Real x, Real y) {
    bool sun = has(lamp.style, kSun);
    Real depth = max(depth_behind(edge, x, y), 1e-3f);
    Real ray_x = sun ? Real(lamp.front_x) : x - lamp.source_x;
    Real ray_y = sun ? Real(lamp.front_y) : y - lamp.source_y;
    Real ray_length = sqrt(fma(ray_x, ray_x, fma(ray_y, ray_y, Real(1e-12f))));
    Real inverse = 1.0f / ray_length;
    Slant slant = {fma(ray_x, Real(edge.normal_x), ray_y * edge.normal_y) * inverse,
                   fnma(ray_x, Real(edge.normal_y), ray_y * edge.normal_x) * inverse};
    Real source_over_sine = max(ray_length * (1.0f / max(lamp.source_radius, 1e-6f)), 1.0f);
    Real enlarged = max(lamp.source_radius * inverse, 1.0f);  // From within a disc, only part of it counts.

    Real center = sun ? Real(0.0f) : part * ray_length * 0.5f;
    Real middle = Real(0.0f) - center * slant.sine;
    Real half_sq =
        fma(middle, middle,
            fma(depth, fma(center * 2.0f, slant.cosine, Real(0.0f) - depth), sun ? part * part : Real(0.0f)));

    // Where a shadow ends it is sharp however wide the source is. So the end of the chord that crosses the middle ray
    // is slowed to take a pixel, and the other makes way for it.
    Real pace = end_pace(sun ? Real(0.0f) : part, slant.cosine);
    Real spare = (part * ray_length * slant.cosine - depth) / (pace * kHalfPixel);
    Real outer_sq = fma(max(depth - center * slant.cosine, 0.0f), pace, half_sq);
    Real side = select(greater(slant.sine, 0.0f), Real(1.0f), Real(-1.0f));
    Real inner =
        sine_towards(slant, depth, fnma(side, sqrt(max(half_sq, 0.0f)), middle), sun) * source_over_sine * side;
    inner = select(greater(half_sq, 0.0f), inner, Real(kOffSource));
    inner = min(max(inner, Real(0.0f) - abs(spare)), abs(spare));
    Real outer_half = sqrt(max(outer_sq, 0.0f));
    Real outer = sine_towards(slant, depth, fma(side, outer_half, middle), sun) * source_over_sine * side;

    Mask rising = greater(side, 0.0f);
    Interval within = {max(hidden.low * enlarged, select(rising, inner, Real(0.0f) - outer)),
                       min(hidden.high * enlarged, select(rising, outer, Real(0.0f) - inner))};
    Real position = along_edge(edge, x, y) + middle;
    Mask overlaps = both(less(position - outer_half, edge.last), greater(position + outer_half, edge.first));
    if (has(span.end, kAtSource)) {  // A corner that light has not passed is off the chord, whatever rounding says.
        overlaps =
            but_not(overlaps, either(both(less(hidden.low, -kOffSource / 2.0f), less(position, edge.first)),
                                     both(greater(hidden.high, kOffSource / 2.0f), greater(position, edge.last))));
    }
    return hidden_where(both(overlaps, greater(outer_sq, 0.0f)), within);
}

/// The same for a line, whose rays' low parts end on a line.
KERNEL Interval within_low_part_of_line(IN(Lamp) lamp, IN(Caster) edge, Interval hidden, Real part, Real x, Real y) {
    Real depth = depth_behind(edge, x, y);
    float slant = (edge.normal_y * lamp.front_x - edge.normal_x * lamp.front_y) * lamp.source_radius;
    Real spare = part * (depth + edge.source_distance) - depth;
    Real cosine = (depth + edge.source_distance) * ray_along(x - lamp.source_x, y - lamp.source_y).inverse_length;
    Real bound = spare / max(part * abs(slant), end_pace(part, cosine) * kHalfPixel);
    Interval within = {slant > 0.0f ? hidden.low : max(hidden.low, Real(0.0f) - bound),
                       slant > 0.0f ? min(hidden.high, bound) : hidden.high};
    return within;
}

/// The rays of a disc or a sun that meet the circle within their low part. What they meet is a lens between two
/// circles, bounded on each side by a tangent or by a point where the circles cross.
KERNEL Interval circle_within_low_part(IN(Lamp) lamp, IN(Caster) circle, Interval hidden, Offset offset, Real part) {
    bool sun = has(lamp.style, kSun);
    Offset way = {sun ? Real(0.0f) : offset.across, sun ? Real(1.0f) : offset.along + circle.source_distance};
    Real way_length = sqrt(distance_sq(way) + 1e-12f);
    Real inverse = 1.0f / way_length;
    // The circle's centre, from the pixel: towards the source, and towards the source's high side.
    Real ahead = fma(offset.along, way.along, offset.across * way.across) * inverse;
    Real aside = fnma(offset.along, way.across, offset.across * way.along) * inverse;
    Real reach = part * way_length;
    Real center = sun ? Real(0.0f) : reach * 0.5f;

    Real tangent = tangent_length(circle.radius, offset);
    Real reach_by_tangent = reach / max(distance_sq(offset), 1e-12f);
    Real turn = aside * circle.radius;
    Mask low_touches = less(tangent, sun ? reach : fma(tangent, ahead, turn) * reach_by_tangent);
    Mask high_touches = less(tangent, sun ? reach : fma(tangent, ahead, Real(0.0f) - turn) * reach_by_tangent);

    Real apart_ahead = ahead - center;
    Real inverse_apart_sq = 1.0f / max(fma(apart_ahead, apart_ahead, aside * aside), 1e-12f);
    Real low_radius_sq = (reach - center) * (reach - center);
    Real pace = sun ? Real(1.0f) : max(1.0f - part, 1e-3f);
    Real spare = (circle.radius - sqrt(fma(ahead - reach, ahead - reach, aside * aside))) / (pace * kHalfPixel);
    spare = select(greater(ahead, reach), abs(spare), Real(kOffSource));
    Real side = select(greater(aside, 0.0f), Real(1.0f), Real(-1.0f));
    Real source_over_sine = way_length * (1.0f / max(lamp.source_radius, 1e-6f));

    // As for an edge, the crossing that passes over the middle ray is slowed, and the other makes way for it.
    Real bounds[2];
    Mask they_cross = Mask(false);
    for (int outer = 0; outer < 2; ++outer) {
        Real radius = fma(pace, Real(float(outer) * kHalfPixel), Real(circle.radius));
        Real share = fma(fnma(radius, radius, low_radius_sq) * inverse_apart_sq, Real(0.5f), Real(0.5f));
        Real half_sq = fnma(share, share, low_radius_sq * inverse_apart_sq);
        Real half_chord = sqrt(max(half_sq, 0.0f)) * side * (outer == 0 ? -1.0f : 1.0f);
        Offset point = {fma(half_chord, apart_ahead, share * aside),
                        fnma(half_chord, aside, fma(share, apart_ahead, center))};
        Real sine =
            select(less(point.along, 0.0f), side * 2.0f, point.across * rough_rsqrt(distance_sq(point) + 1e-12f));
        they_cross = greater(half_sq, 0.0f);
        bounds[outer] = select(they_cross, sine * source_over_sine * side, Real(kOffSource));
    }
    Real inner = min(max(bounds[0], Real(0.0f) - spare), spare);
    Mask rising = greater(side, 0.0f);
    Interval within = {
        select(low_touches, hidden.low, max(hidden.low, select(rising, inner, Real(0.0f) - bounds[1]))),
        select(high_touches, hidden.high, min(hidden.high, select(rising, bounds[1], Real(0.0f) - inner)))};
    return hidden_where(both(greater(part, 0.0f), either(they_cross, either(low_touches, high_touches))), within);
}
