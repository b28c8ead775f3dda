// The art under its light.

/// `light` and `ambient` are tone-mapped. The shares are those of a receiver mask's red and green.
KERNEL Rgb received(Rgb light, Rgb ambient, Real lit_share, Real unlit_share) {
    return blended(blended(ambient, light, lit_share), rgb_of(1.0f, 1.0f, 1.0f), unlit_share);
}

/// The row of the light map that lights a pixel, from the red and green bytes of its place in an image of feet.
KERNEL int row_of_foot(int row, int red, int green, int light_rows) {
    int foot = row + red + 256 * green;
    return foot < light_rows ? foot : light_rows - 1;
}

KERNEL Rgb with_emissive(Rgb lit_art, Rgb emissive, Real alpha) {
    return at_most_white(plus_scaled(lit_art, emissive, alpha));
}
