// Blurs a canvas along one axis.

PASS(BlurPass);

void main() {
    ivec2 pixel = first_pixel();
    Rgb light = blurred(kLightCanvas, pass.blur, pass.step_x, pass.step_y, Real(pixel.x), rows_from(pixel));
    store_pixels(light, Real(1.0), pixel);
}
