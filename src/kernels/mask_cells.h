// What masks leave of a light at a pixel. The includer supplies Cells, and `cells_at`, which gives a cell and the one
// of the next ray, each from 0 to 1.

/// From the axis, in radians. Its error is in proportion to it near zero, where the narrow fans of distant lights are.
KERNEL Real angle_in_fan(Real along, Real across) {
    Real slope = min(abs(along), abs(across)) / max(max(abs(along), abs(across)), 1e-20f);
    Real acute = small_angle_of(slope);
    acute = select(less(abs(along), abs(across)), 1.57079633f - acute, acute);
    acute = select(less(along, 0.0f), 3.14159265f - acute, acute);
    return select(less(across, 0.0f), 0.0f - acute, acute);
}

/// In rays across the fan and in rows along it, short of the last of each.
KERNEL Offset place_in_fan(IN(Fan) fan, Real x, Real y) {
    Real from_x = x - fan.origin_x, from_y = y - fan.origin_y;
    Real along = fma(from_x, Real(fan.axis_x), from_y * fan.axis_y);
    Real across = fnma(from_x, Real(fan.axis_y), from_y * fan.axis_x);
    if (!has(fan.style, kParallel)) {
        across = angle_in_fan(along, across);
        along = sqrt(fma(from_x, from_x, from_y * from_y));
    }
    Real ray = min(max((across - fan.first_ray) * (1.0f / fan.ray_spacing), 0.0f), float(fan.rays) - 1.001f);
    Real row = min(max((along - fan.first_row) * (1.0f / fan.row_spacing), 0.0f), float(fan.rows) - 1.001f);
    Offset place = {ray, row};
    return place;
}

KERNEL Real through_masks(IN(Fan) fan, IN(Cells) cells, Real x, Real y) {
    Offset place = place_in_fan(fan, x, y);
    Real ray = floor(place.across), row = floor(place.along);
    Interval inner = cells_at(cells, ray, row), outer = cells_at(cells, ray, row + 1.0f);
    Real first = fma(inner.high - inner.low, place.across - ray, inner.low);
    Real second = fma(outer.high - outer.low, place.across - ray, outer.low);
    return fma(second - first, place.along - row, first);
}
