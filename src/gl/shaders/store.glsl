// From the light of four pixels to the image that is being drawn.

layout(binding = GLOAM_LIGHT_MAP_UNIT) writeonly uniform image2D light_map;
layout(location = GLOAM_FORMAT_LOCATION) uniform int format;  // As in gloam_format.
layout(location = GLOAM_CLAMPS_LOCATION) uniform bool clamps;
layout(location = GLOAM_DITHERS_LOCATION) uniform bool dithers;

// In all of these, the lanes are `pixel` and those below it. Any of them may be outside the image.

Real rows_from(ivec2 pixel) { return pixel.y + vec4(0.0, 1.0, 2.0, 3.0); }

void store_pixels(Rgb color, Real alpha, ivec2 pixel) {
    for (int lane = 0; lane < LANES; ++lane) {  // Stores outside the image have no effect.
        vec4 value = vec4(color.red[lane], color.green[lane], color.blue[lane], alpha[lane]);
        imageStore(light_map, pixel + ivec2(0, lane), value);
    }
}

/// `color` runs from 0 to 1.
Rgb encoded(Rgb color, ivec2 pixel) {
    Rgb steps = dithered_steps(color, dither_at(Real(pixel.x), rows_from(pixel), dithers));
    return Rgb(steps.red / 255.0, steps.green / 255.0, steps.blue / 255.0);
}

void store_light(Rgb sum, ivec2 pixel) {
    if (format == 0) {
        sum = encoded(toned(sum, clamps), pixel);
    } else if (format == 2) {
        sum = Rgb(within_half_range(sum.red), within_half_range(sum.green), within_half_range(sum.blue));
    }
    store_pixels(sum, Real(1.0), pixel);
}
