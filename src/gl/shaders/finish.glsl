// From canvases of linear light to the finished picture.

PASS(FinishPass);

void main() {
    ivec2 pixel = first_pixel();
    Real x = Real(pixel.x + 0.5), y = rows_from(pixel) + 0.5;
    Rgb light = pass.finish.light.step == 0.0 ? texels(kLightCanvas, spot_at(kLightCanvas, x, y), 0, 0)
                                              : enlarged(kLightCanvas, pass.finish, records_of(pass.walls), x, y);
    if (pass.finish.bloom_gain > 0.0) {
        Rgb bloom = interpolated(cell_at(kBloomCanvas, pass.finish.bloom, x, y));
        light = plus_scaled(light, bloom, Real(pass.finish.bloom_gain));
    }
    vec2 corner = vec2(patch_corner());
    store_light(finished(light, pass.finish, records_of(pass.glows), corner.x, corner.y, x, y), pixel);
}
