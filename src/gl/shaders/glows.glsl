// Draws the glows alone, for the bloom.

PASS(ListPlace);

void main() {
    ivec2 pixel = first_pixel(), in_patch = pixel - patch_corner();
    Rgb light = with_glows(rgb_of(0.0, 0.0, 0.0), records_of(pass), Real(in_patch.x), rows_from(in_patch));
    store_pixels(light, Real(1.0), pixel);
}
