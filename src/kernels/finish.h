// From the light map to the finished look. Positions are those of pixels' centres.

/// The four texels round a pixel, and its place among them.
struct Cell {
    Rgb upper_left, upper_right, lower_left, lower_right;
    Real u, v;
    Real right, below;  ///< From 0 to 1.
};

KERNEL Cell cell_at(IN(Canvas) canvas, Placement placement, Real x, Real y) {
    Real u = fma(x, Real(placement.step), Real(placement.offset_x));
    Real v = fma(y, Real(placement.step), Real(placement.offset_y));
    Real column = floor(u), row = floor(v);
    Taps taps = taps_at(canvas, column, row);
    Cell cell = {texels(canvas, taps, 0, 0),
                 texels(canvas, taps, 1, 0),
                 texels(canvas, taps, 0, 1),
                 texels(canvas, taps, 1, 1),
                 u,
                 v,
                 u - column,
                 v - row};
    return cell;
}

KERNEL Rgb interpolated(IN(Cell) cell) {
    return blended(blended(cell.upper_left, cell.upper_right, cell.right),
                   blended(cell.lower_left, cell.lower_right, cell.right), cell.below);
}

KERNEL Rgb ambient_of(IN(Finish) finish) {
    return rgb_of(finish.ambient_red, finish.ambient_green, finish.ambient_blue);
}

/// The light at a pixel, from those texels round it that no wall hides.
KERNEL Rgb enlarged(IN(Canvas) canvas, IN(Finish) finish, IN(Records) walls, Real x, Real y) {
    Cell cell = cell_at(canvas, finish.light, x, y);
    if (walls.count == 0) return interpolated(cell);
    Rgb ambient = ambient_of(finish);
    if (!any(either(either(differ(cell.upper_left, ambient), differ(cell.upper_right, ambient)),
                    either(differ(cell.lower_left, ambient), differ(cell.lower_right, ambient)))))
        return ambient;

    // No weight is quite zero, in case that texel is the only one in sight.
    Real right = cell.right + 1e-4f, left = 1.0001f - cell.right, below = cell.below + 1e-4f,
         above = 1.0001f - cell.below;
    Real weights[4] = {left * above, right * above, left * below, right * below};
    for (int index = 0; index < walls.count; ++index) {
        Quad wall = record_at(walls, index);
        if (!is_level_with(wall, cell.v, 1.0f + kOnWall)) continue;
        for (int i = 0; i < 4; ++i) {
            Mask hidden = hides(wall, cell.u, cell.v, float(i & 1) - cell.right, float(i >> 1) - cell.below);
            weights[i] = select(hidden, Real(0.0f), weights[i]);
        }
    }
    Rgb sum = plus(plus_scaled(scaled(cell.upper_left, weights[0]), cell.upper_right, weights[1]),
                   plus_scaled(scaled(cell.lower_left, weights[2]), cell.lower_right, weights[3]));
    return mean_or_dark(sum, weights[0] + weights[1] + weights[2] + weights[3], cell.upper_left, ambient);
}

/// Rounds what the lights add to the ambient, keeping its hue. Even steps in the square root look even.
KERNEL Rgb banded(Rgb light, Rgb ambient, float bands) {
    Rgb added = plus_scaled(light, ambient, Real(-1.0f));
    Real largest = max(max(abs(added.red), abs(added.green)), max(abs(added.blue), 1e-12f));
    Real level = floor(fma(sqrt(largest), Real(bands), Real(0.5f))) * (1.0f / bands);
    Rgb stepped = plus_scaled(ambient, added, level * level / largest);
    Rgb result = {max(stepped.red, 0.0f), max(stepped.green, 0.0f), max(stepped.blue, 0.0f)};
    return result;
}

/// The share of the light that is kept.
KERNEL Real vignette_at(IN(Finish) finish, Real x, Real y) {
    Real reach = sqrt(length_sq(x - finish.vignette_x, y - finish.vignette_y));
    Real share = smooth_step((reach - finish.vignette_inner) * finish.vignette_inverse_width);
    return max(fnma(share, Real(finish.vignette), Real(1.0f)), 0.0f);
}

/// `light` has its bloom already. The corner of the patch that holds the pixel is (left, top).
KERNEL Rgb finished(Rgb light, IN(Finish) finish, IN(Records) glows, float left, float top, Real x, Real y) {
    if (finish.bands > 0.0f) light = banded(light, ambient_of(finish), finish.bands);
    light = with_glows(light, glows, x - (left + 0.5f), y - (top + 0.5f));
    if (finish.vignette > 0.0f) light = scaled(light, vignette_at(finish, x, y));
    return scaled(light, Real(finish.gain));
}
