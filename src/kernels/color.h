// From light to what a screen shows.

struct Rgb {
    Real red, green, blue;
};

/// Scales the channels alike, so hue survives. The largest is kept up to 3/4, and beyond that follows the
/// hyperbola 1 - (1/16) / (m - 1/2), which joins on with the same slope and never reaches 1.
KERNEL Rgb tone_mapped(Rgb light) {
    Real largest = max(max(light.red, light.green), max(light.blue, 0.75f));
    Real scale = fnma(Real(0.0625f), rough_reciprocal(largest - 0.5f), Real(1.0f)) * rough_reciprocal(largest);
    Rgb toned = {light.red * scale, light.green * scale, light.blue * scale};
    return toned;
}

/// The sRGB curve in 8-bit steps, from 0 to 255. Its power law is a cubic in the fourth root, to 0.05 of a step.
KERNEL Real srgb_steps(Real linear) {
    Real root = rough_rsqrt(rough_rsqrt(max(linear, 0.0031308f)));
    return min(linear * (12.92f * 255.0f),
               fma(fma(fma(root, Real(-34.89066f), Real(242.90711f)), root, Real(65.22783f)), root, Real(-18.29904f)));
}

/// Light as half floats can hold it.
KERNEL Real within_half_range(Real linear) { return min(linear, 65504.0f); }
