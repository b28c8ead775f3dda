// How light fades behind the edges of a bleeding solid.

/// From the source's centre to the pixel; for a sun, a unit vector.
struct Ray {
    Real x, y, length_sq, inverse_length;
};

KERNEL Ray ray_along(Real x, Real y) {
    Real length_sq = fma(x, x, fma(y, y, Real(1e-12f)));
    Ray ray = {x, y, length_sq, rough_rsqrt(length_sq)};
    return ray;
}

/// The share of a ray's light that is lost behind an edge, when it ends at `depth`, having gained `descent` in
/// depth along its whole length, and has gone `least` at any rate.
KERNEL Real absorbed_along(IN(Caster) edge, Ray ray, Real depth, Real descent, Real least) {
    Real travelled = depth * ray.length_sq * ray.inverse_length * rough_reciprocal(max(descent, 1e-6f));
    return smooth_step(max(travelled, least) * (1.0f / edge.bleed));
}

/// A line is seen over too wide an angle to judge by one ray. This takes three, by Gauss's rule, from the part of
/// it whose rays are steep enough to get to the pixel at all.
LARGE_KERNEL Real absorbed_from_line(IN(Lamp) lamp, IN(Caster) edge, Interval entering, Real x, Real y, Real least) {
    Real depth = depth_behind(edge, x, y);
    Real ahead = fma(x - lamp.source_x, Real(lamp.front_x), (y - lamp.source_y) * lamp.front_y);
    Real aside = fnma(x - lamp.source_x, Real(lamp.front_y), (y - lamp.source_y) * lamp.front_x);
    float normal_ahead = edge.normal_x * lamp.front_x + edge.normal_y * lamp.front_y;
    float normal_aside = edge.normal_y * lamp.front_x - edge.normal_x * lamp.front_y;

    Real cosine = saturate(depth * (1.0f / edge.bleed));
    Real sine = sqrt(max(fnma(cosine, cosine, Real(1.0f)), 0.0f));
    Real low = entering.low * lamp.source_radius;
    Real high = entering.high * lamp.source_radius;
    Real whole = max(high - low, 1e-6f);
    Real low_ahead = fnma(sine, Real(normal_aside), cosine * normal_ahead);
    Real high_ahead = fma(sine, Real(normal_aside), cosine * normal_ahead);
    Real lowest = aside - ahead * fma(sine, Real(normal_ahead), cosine * normal_aside) / max(low_ahead, 1e-6f);
    Real highest = aside - ahead * fnma(sine, Real(normal_ahead), cosine * normal_aside) / max(high_ahead, 1e-6f);
    low = select(greater(low_ahead, 0.0f), max(low, lowest), low);
    high = max(select(greater(high_ahead, 0.0f), min(high, highest), high), low);

    Real passed = Real(0.0f);
    for (int node = -1; node <= 1; ++node) {
        Real lateral = aside - fma(high - low, Real(0.5f + 0.3872983f * float(node)), low);
        Real descent = fma(ahead, Real(normal_ahead), lateral * normal_aside);
        Real lost = absorbed_along(edge, ray_along(ahead, lateral), depth, descent, least);
        passed = fma(1.0f - lost, Real(node == 0 ? 8.0f / 18.0f : 5.0f / 18.0f), passed);
    }
    return 1.0f - passed * (high - low) / whole;
}

/// The share that is lost of the rays that come from `entering`, judged by the middle one. `aside` is false
/// if that is the source's centre.
KERNEL Real absorbed_behind(IN(Lamp) lamp, IN(Caster) edge, Interval entering, bool aside, Real x, Real y) {
    Real least = aside ? past_edge(edge, x, y) : Real(0.0f);
    Real depth = depth_behind(edge, x, y);
    Ray ray = ray_along(x - lamp.source_x, y - lamp.source_y);
    Real descent = depth + edge.source_distance;
    Real progress = ray.length_sq;
    if (is(lamp, kSun | kFromLine)) {
        progress = fma(x, Real(lamp.front_x), y * lamp.front_y);
        if (has(lamp.style, kFromLine)) {
            return select(less(progress, edge.cutoff), absorbed_from_line(lamp, edge, entering, x, y, least),
                          Real(1.0f));
        }
        ray = ray_along(Real(lamp.front_x), Real(lamp.front_y));
        descent = Real(edge.source_distance);
    }
    if (aside) {
        Real slant = fnma(ray.y, Real(edge.normal_x), ray.x * edge.normal_y);
        Real middle = (entering.low + entering.high) * (lamp.source_radius * 0.5f);
        descent = fnma(middle * ray.inverse_length, slant, descent);
    }
    return select(less(progress, edge.cutoff), absorbed_along(edge, ray, depth, descent, least), Real(1.0f));
}

/// For an edge that every ray crosses, unless the pixel is in front of it.
KERNEL Real absorbed_by_face(IN(Lamp) lamp, IN(Caster) edge, Real x, Real y) {
    Interval all = {Real(-1.0f), Real(1.0f)};
    Real lost = absorbed_behind(lamp, edge, all, false, x, y);
    return is(lamp, kFromLine) ? select(greater(depth_behind(edge, x, y), 0.0f), lost, Real(0.0f)) : lost;
}

/// The rays that enter a bleeding solid by this edge, and the share of their light that gets to the pixel.
KERNEL Blockage fading_edge(IN(Lamp) lamp, IN(Caster) edge, Span span, Real x, Real y) {
    Crossing crossing = edge_on_source(edge, span, x, y, depth_behind(edge, x, y));
    Interval hidden = hidden_where(crossing.behind, crossing.hidden);
    Interval entering = {min(max(hidden.low, -1.0f), 1.0f), min(max(hidden.high, -1.0f), 1.0f)};
    Blockage blockage = {hidden, 1.0f - absorbed_behind(lamp, edge, entering, true, x, y)};
    return blockage;
}
