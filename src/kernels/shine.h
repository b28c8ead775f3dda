// What a light gives to a pixel that sees all of it.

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
