// From the light of four pixels to the host's texture.

layout(binding = GLOAM_LIGHT_MAP_UNIT) restrict writeonly uniform image2D light_map;
layout(location = GLOAM_FORMAT_LOCATION) uniform int format;  // As in gloam_format.

/// The lanes are `pixel` and those below it. Any of them may be outside the image.
void store_light(Rgb sum, ivec2 pixel) {
    if (format == 0) {
        Rgb toned = tone_mapped(sum);
        sum = Rgb(srgb_steps(toned.red) / 255.0, srgb_steps(toned.green) / 255.0, srgb_steps(toned.blue) / 255.0);
    } else if (format == 2) {
        sum = Rgb(within_half_range(sum.red), within_half_range(sum.green), within_half_range(sum.blue));
    }
    for (int lane = 0; lane < LANES; ++lane) {  // Stores outside the image have no effect.
        imageStore(light_map, pixel + ivec2(0, lane), vec4(sum.red[lane], sum.green[lane], sum.blue[lane], 1.0));
    }
}
