// From distance to light, and from light to what a screen shows.

struct Rgb {
    Real red, green, blue;
};

/// 1 at the centre and 0 at the range, with no crease at either.
KERNEL Real falloff(IN(Lamp) lamp, Real x, Real y) {
    Real from_x = fma(x, Real(lamp.inverse_range), Real(-lamp.center_x));
    Real from_y = fma(y, Real(lamp.inverse_range), Real(-lamp.center_y));
    Real remaining = max(fnma(from_y, from_y, fnma(from_x, from_x, Real(1.0f))), 0.0f);
    return remaining * remaining;
}

KERNEL void add_light(INOUT(Rgb) sum, IN(Lamp) lamp, Real weight) {
    sum.red = fma(weight, Real(lamp.red), sum.red);
    sum.green = fma(weight, Real(lamp.green), sum.green);
    sum.blue = fma(weight, Real(lamp.blue), sum.blue);
}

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
