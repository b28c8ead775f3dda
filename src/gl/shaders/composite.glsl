// The host's picture times the light, which is the source.

PASS(CompositePass);

layout(binding = GLOAM_ART_UNIT, rgba8) readonly uniform image2D art_image;
layout(binding = GLOAM_RECEIVERS_UNIT, rgba8) readonly uniform image2D receivers_image;
layout(binding = GLOAM_EMISSIVE_UNIT, rgba8) readonly uniform image2D emissive_image;
layout(binding = GLOAM_FEET_UNIT, rgba8) readonly uniform image2D feet_image;

Real linear_from_srgb(Real value) {
    return select(less(value, 0.04045), value / 12.92, pow((value + 0.055) / 1.055, Real(2.4)));
}

Rgb decoded(mat4 lanes) {
    Rgb color = rgb_of_lanes(lanes);
    return Rgb(linear_from_srgb(color.red), linear_from_srgb(color.green), linear_from_srgb(color.blue));
}

ivec2 foot_of(ivec2 pixel) {
    if (pass.has_feet == 0) return pixel;
    ivec4 bytes = ivec4(imageLoad(feet_image, pixel) * 255.0 + 0.5);
    return ivec2(pixel.x, row_of_foot(pixel.y, bytes.r, bytes.g, pass.light_rows));
}

void main() {
    ivec2 pixel = first_pixel();
    mat4 art, lighting, receivers = mat4(0.0), emissive = mat4(0.0);
    for (int lane = 0; lane < LANES; ++lane) {
        ivec2 own = pixel + ivec2(0, lane);
        art[lane] = imageLoad(art_image, own);
        lighting[lane] = max(source_at(foot_of(own)), 0.0);
        if (pass.has_receivers != 0) receivers[lane] = imageLoad(receivers_image, own);
        if (pass.has_emissive != 0) emissive[lane] = imageLoad(emissive_image, own);
    }
    Rgb light = format == 0 ? decoded(lighting) : toned(rgb_of_lanes(lighting), clamps);
    if (pass.has_receivers != 0) {
        Rgb mask = rgb_of_lanes(receivers);
        Rgb ambient = toned(rgb_of(pass.ambient.x, pass.ambient.y, pass.ambient.z), clamps);
        light = received(light, ambient, mask.red, mask.green);
    }
    Rgb color = filtered(decoded(art), light);
    if (pass.has_emissive != 0) color = with_emissive(color, decoded(emissive), transpose(emissive)[3]);
    store_pixels(encoded(color, pixel), transpose(art)[3], pixel);
}
