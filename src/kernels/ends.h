// Where on the source a caster begins and ends, as seen from a pixel.
//
// Kernels have no include guard: they are compiled once for each instruction set, and once for each shader.
// The includer supplies Real (some lanes of floats), Mask, and the few functions that GLSL lacks.

struct Offset {
    Real across, along;
};

struct Interval {
    Real low, high;
};

KERNEL bool has(uint word, uint flag) { return (word & flag) != 0u; }

KERNEL Offset offset_from(IN(End) end, Real x, Real y) {
    Offset offset = {fma(x, Real(end.ray_y), fnma(y, Real(end.ray_x), Real(end.across_at_origin))),
                     fma(x, Real(end.ray_x), fma(y, Real(end.ray_y), Real(end.along_at_origin)))};
    return offset;
}

KERNEL Real distance_sq(Offset offset) { return fma(offset.along, offset.along, offset.across * offset.across); }

KERNEL Real depth_behind(IN(Caster) caster, Real x, Real y) {
    return fma(x, Real(caster.normal_x), fma(y, Real(caster.normal_y), Real(caster.depth_at_origin)));
}

/// The pixel's distance from the corner's hard shadow edge, over half the width of the penumbra there. This is
/// exact, and edges that share a corner get the same bits from it, so no light slips between them.
KERNEL Real corner_on_source(IN(End) corner, Offset offset) {
    Real half_width_sq = distance_sq(offset) * (corner.inner_sine * corner.inner_sine);
    return offset.across * rough_rsqrt(max(half_width_sq, kHalfPixel * kHalfPixel));
}

/// A circle, or with no radius a corner. The fields are as in Caster.
struct Round {
    float radius, half_angle, sharpness, first, last;
};

KERNEL Round round_of(IN(Caster) circle) {
    Round shape = {circle.radius, circle.half_angle, circle.sharpness, circle.first, circle.last};
    return shape;
}

KERNEL Real tangent_length(float radius, Offset offset) {
    return sqrt(max(distance_sq(offset) - radius * radius, 0.0f));
}

/// Where the two tangents from the pixel to a circle meet the source. `tangent` is their length.
KERNEL Interval circle_on_source(Round circle, Offset offset, Real tangent) {
    Real center_sq = distance_sq(offset);
    Real sharpness = min(fma(tangent, Real(circle.last), Real(circle.first)), circle.sharpness);
    Real scale = sharpness * rough_reciprocal(center_sq);
    Real middle = tangent * offset.across;
    Real spread = fma(offset.along, Real(circle.radius), center_sq * circle.half_angle);
    Interval hidden = {(middle - spread) * scale, (middle + spread) * scale};
    return hidden;
}

/// For pixels beyond the caster, as are the rest.
KERNEL Interval far_circle(IN(Caster) circle, Real x, Real y) {
    Offset offset = offset_from(circle.start, x, y);
    return circle_on_source(round_of(circle), offset, tangent_length(circle.radius, offset));
}

KERNEL Real far_start(IN(Caster) caster, uint word, Real x, Real y) {
    if (has(word, kRound)) return far_circle(caster, x, y).low;
    return corner_on_source(caster.start, offset_from(caster.start, x, y));
}

KERNEL Real far_end(IN(Caster) caster, uint word, Real x, Real y) {
    if (has(word, kRound)) return far_circle(caster, x, y).high;
    return corner_on_source(caster.end, offset_from(caster.end, x, y));
}

/// Any end, open or not, without a branch: a corner is a circle of no size. `side` is -1 for a start, 1 for an end.
KERNEL Real far_any(IN(Caster) caster, IN(End) end, uint word, float side, Real x, Real y) {
    Round corner = {0.0f, 0.0f, 1.0f / max(end.inner_sine, 1e-20f), 0.0f, 1.0f / kHalfPixel};
    Round shape = has(word, kRound) ? round_of(caster) : corner;
    Offset offset = offset_from(end, x, y);
    Interval hidden = circle_on_source(shape, offset, tangent_length(shape.radius, offset));
    return select(Mask(has(word, kOpen)), Real(side * kOffSource), side < 0.0f ? hidden.low : hidden.high);
}
