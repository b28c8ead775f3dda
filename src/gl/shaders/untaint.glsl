// Gives each texel of a coarse light map only the light of its own side of the walls.

PASS(UntaintPass);

void main() {
    ivec2 pixel = first_pixel();
    Rgb ambient = rgb_of(pass.ambient.x, pass.ambient.y, pass.ambient.z);
    Rgb light = untainted(kLightCanvas, records_of(pass.walls), ambient, Real(pixel.x), rows_from(pixel));
    store_pixels(light, Real(1.0), pixel);
}
