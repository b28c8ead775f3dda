// What the glows add to a pixel. Positions are those of the pixel's corner, from the corner of its patch.

/// The area of the pixel that is to the right of an edge; negative if the edge runs upwards.
KERNEL Real area_beside(Quad edge, Real x, Real y) {
    float height = edge.w - edge.y;
    Real top = (y - edge.y) * (1.0f / height);
    Real entry = saturate(top), exit = saturate(top + 1.0f / height);
    Real room = x + (1.0f - edge.x);
    Real room_at_entry = fnma(entry, Real(edge.z - edge.x), room),
         room_at_exit = fnma(exit, Real(edge.z - edge.x), room);
    // The mean of the room, held between 0 and 1. Widening the span spares an upright edge a division by zero.
    Real least = min(room_at_entry, room_at_exit) - 1e-3f, most = max(room_at_entry, room_at_exit) + 1e-3f;
    Real low = saturate(least), high = saturate(most);
    Real integral = fma((high - low) * 0.5f, high + low, max(most, 1.0f) - max(least, 1.0f));
    return integral / (most - least) * abs(exit - entry) * height;
}

KERNEL Real shape_cover(IN(Records) glows, int first, int edge_count, Real x, Real y) {
    Real area = rows_at(glows, first, y);
    for (int i = 0; i < edge_count; ++i) area = area + area_beside(record_at(glows, first + kBackdropQuads + i), x, y);
    return min(abs(area), 1.0f);
}

/// `image` has its width, its height and its start. It has a black border, which stands for all that is outside.
KERNEL Rgb glow_texel(IN(Records) glows, Quad image, Real column, Real row) {
    Rgb roots = glow_roots(glows, image, min(max(column, 0.0f), image.x - 1.0f), min(max(row, 0.0f), image.y - 1.0f));
    return filtered(roots, roots);
}

/// The mean over the pixel of texels that are flat squares, so that enlarged pixel art is crisp but not jagged.
KERNEL Rgb image_glow(IN(Records) glows, int first, Real x, Real y) {
    Quad across = record_at(glows, first), down = record_at(glows, first + 1), image = record_at(glows, first + 2);
    Real u = fma(x, Real(across.x), fma(y, Real(across.y), Real(across.z)));
    Real v = fma(x, Real(down.x), fma(y, Real(down.y), Real(down.z)));
    Real column = floor(u), row = floor(v);
    Real right = saturate(fma(u - column - 0.5f, Real(across.w), Real(0.5f)));
    Real below = saturate(fma(v - row - 0.5f, Real(down.w), Real(0.5f)));
    Rgb upper = blended(glow_texel(glows, image, column, row), glow_texel(glows, image, column + 1.0f, row), right);
    Rgb lower = blended(glow_texel(glows, image, column, row + 1.0f),
                        glow_texel(glows, image, column + 1.0f, row + 1.0f), right);
    return scaled(blended(upper, lower, below), Real(1.0f / (kGlowTexelMost * kGlowTexelMost)));
}

KERNEL Rgb with_glows(Rgb light, IN(Records) glows, Real x, Real y) {
    for (int index = 0; index < glows.count;) {
        Quad heading = record_at(glows, index);
        Rgb color = rgb_of(heading.x, heading.y, heading.z);
        if (heading.w == kImageGlow) {
            light = plus(light, filtered(color, image_glow(glows, index + 1, x, y)));
            index += 4;
        } else {
            light = plus_scaled(light, color, shape_cover(glows, index + 1, int(heading.w), x, y));
            index += 1 + kBackdropQuads + int(heading.w);
        }
    }
    return light;
}
