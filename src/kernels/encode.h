// The last step to 8 bits.

/// Moves a value by less than half a step either way, and by less still towards white.
struct Dither {
    Real scale, offset;
};

KERNEL Real bayer_2x2(Real x, Real y) { return fract(fma(x, Real(0.5f), fract(y * 0.5f) * 1.5f)); }

/// Bayer's 4 x 4 pattern, at the pixel whose corner is `x`, `y`. A value that 8 bits can hold stays as it is.
KERNEL Dither dither_at(Real x, Real y, bool enabled) {
    Real rank = fma(bayer_2x2(floor(x * 0.5f), floor(y * 0.5f)), Real(0.25f), bayer_2x2(x, y));
    Real offset = (rank - 15.0f / 32.0f) * (enabled ? 0.95f : 0.0f);
    Dither dither = {fnma(offset, Real(1.0f / 400.0f), Real(1.0f)), offset};
    return dither;
}

KERNEL Rgb at_most_white(Rgb light) {
    Rgb clamped = {min(light.red, 1.0f), min(light.green, 1.0f), min(light.blue, 1.0f)};
    return clamped;
}

KERNEL Rgb toned(Rgb light, bool clamps) {
    if (clamps) return at_most_white(light);
    return tone_mapped(light);
}

/// From 0 to 1, to sRGB steps that are yet to be rounded.
KERNEL Rgb dithered_steps(Rgb color, IN(Dither) dither) {
    Rgb steps = {fma(srgb_steps(color.red), dither.scale, dither.offset),
                 fma(srgb_steps(color.green), dither.scale, dither.offset),
                 fma(srgb_steps(color.blue), dither.scale, dither.offset)};
    return steps;
}
