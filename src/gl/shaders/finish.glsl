// From canvases of linear light to the finished picture.

PASS(FinishPass);

void main() {
    ivec2 pixel = first_pixel();
    Real x = Real(pixel.x + 0.5), y = rows_from(pixel) + 0.5;
    Rgb light = pass.finish.light.step == 0.0 ? texels(kLightCanvas, spot_at(kLightCanvas, x, y), 0, 0)
                                              : enlarged(kLightCanvas, pass.finish, records_of(pass.walls), x, y);
    vec2 corner = vec2(patch_corner());
    store_light(finished(light, pass.finish, kBloomCanvas, records_of(pass.glows), corner.x, corner.y, x, y), pixel);
}
