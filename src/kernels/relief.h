// Light on surfaces that are not flat, and the way that it comes from.

/// The way to a light for each unit of height, along the red and green axes of normal maps. Its length tends to 2
/// as the light sinks, so that lights on the floor bring out the relief without making it glare.
struct Toward {
    Real red, green;
};

KERNEL Toward toward_light(IN(Lamp) lamp, IN(Relief) relief, Real x, Real y) {
    Real from_x = fma(x, Real(lamp.inverse_range), Real(-lamp.center_x));
    Real from_y = fma(y, Real(lamp.inverse_range), Real(-lamp.center_y));
    if (is(lamp, kTube)) {
        Offset offset = from_center(lamp, x, y);
        from_x = fma(offset.along, Real(lamp.axis_x), offset.across * lamp.axis_y);
        from_y = fnma(offset.across, Real(lamp.axis_x), offset.along * lamp.axis_y);
    }
    Real scale = rough_rsqrt(fma(fma(from_x, from_x, from_y * from_y), Real(0.25f), Real(lamp.relief_height_sq)));
    Real to_x = fnma(from_x, scale, Real(lamp.sunward_x));
    Real to_y = fnma(from_y, scale, Real(lamp.sunward_y));
    Toward toward = {fma(to_x, Real(relief.red_by_x), to_y * relief.red_by_y),
                     fma(to_x, Real(relief.green_by_x), to_y * relief.green_by_y)};
    return toward;
}

/// What a normal multiplies the light by: Lambert's cosine over that of flat ground, and Blinn's highlight.
/// A normal that faces away from the viewer, as in a cleared image, counts as flat.
KERNEL Real relief_factor(IN(Relief) relief, Texel normal, Toward toward) {
    Mask valid = greater(normal.blue, 127.0f);
    Real red = select(valid, normal.red - 128.0f, Real(0.0f));
    Real green = select(valid, normal.green - 128.0f, Real(0.0f));
    Real blue = select(valid, normal.blue - 128.0f, Real(127.0f));
    Real facing = max(fma(red, toward.red, fma(green, toward.green, blue)), 0.0f);
    Real diffuse = facing * (1.0f / 127.0f);
    if (relief.specular == 0.0f) return diffuse;

    Real way = sqrt(fma(toward.red, toward.red, fma(toward.green, toward.green, Real(1.0f))));
    Real lengths_sq = fma(red, red, fma(green, green, fma(blue, blue, Real(1e-6f)))) * (way * 2.0f) * (way + 1.0f);
    Real cosine = fma(blue, way, facing) / sqrt(lengths_sq);  // With the vector halfway to the viewer.
    Real lobe = max(fnma(1.0f - cosine, Real(relief.shininess / 8.0f), Real(1.0f)), 0.0f);
    for (int doubling = 0; doubling < 3; ++doubling) lobe = lobe * lobe;
    return fma(lobe * min(diffuse * 4.0f, 1.0f), normal.alpha * (relief.specular / 255.0f), diffuse);
}

KERNEL Real luminance(Rgb color) {
    return fma(color.red, Real(0.2126f), fma(color.green, Real(0.7152f), color.blue * 0.0722f));
}

/// `sum` has the two parts of Toward, weighted, and in blue the weight.
KERNEL void add_direction(INOUT(Rgb) sum, IN(Lamp) lamp, Rgb weight, Toward toward) {
    Rgb light = {weight.red * lamp.red, weight.green * lamp.green, weight.blue * lamp.blue};
    Real amount = max(luminance(light), 0.0f);
    sum.red = fma(amount, toward.red, sum.red);
    sum.green = fma(amount, toward.green, sum.green);
    sum.blue = sum.blue + amount;
}

/// As a normal map has it, from 0 to 255.
KERNEL Texel encoded_direction(Rgb sum, Rgb ambient) {
    Real up = sum.blue + 1e-9f;
    Real red = sum.red / up, green = sum.green / up;
    Real scale = 127.0f / sqrt(fma(red, red, fma(green, green, Real(1.0f))));
    Texel texel = {fma(red, scale, Real(128.0f)), fma(green, scale, Real(128.0f)), scale + 128.0f,
                   sum.blue * 255.0f / (up + luminance(ambient))};
    return texel;
}
