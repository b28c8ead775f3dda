// Takes the sky that walls hide out of a canvas of light.

PASS(SkyShadePass);

layout(binding = GLOAM_CANVAS_UNIT, rgba32f) readonly uniform image2D light_canvas;
/// A SkyTile for each slot. A texel is one row of a block.
layout(binding = GLOAM_RECORDS_UNIT, rgba32f) restrict readonly uniform imageBuffer sky_tiles;

float hidden_at(ivec2 pixel) {
    ivec2 place = pixel + ivec2(pass.left, pass.top);
    ivec2 slot = place / kTileSide % ivec2(pass.columns, pass.rows);
    ivec2 in_tile = place / kPatchSide % 4, in_patch = place / kBlockSide % 4;
    int block = ((slot.y * pass.columns + slot.x) * 16 + in_tile.y * 4 + in_tile.x) * 16 + in_patch.y * 4 + in_patch.x;
    return imageLoad(sky_tiles, block * 4 + place.y % 4)[place.x % 4];
}

void main() {
    ivec2 pixel = first_pixel();
    mat4 light;
    Real hidden;
    for (int lane = 0; lane < LANES; ++lane) {
        light[lane] = imageLoad(light_canvas, pixel + ivec2(0, lane));
        hidden[lane] = hidden_at(pixel + ivec2(0, lane));
    }
    Rgb sky = rgb_of(pass.color.x, pass.color.y, pass.color.z);
    store_light(without_hidden_sky(rgb_of_lanes(light), sky, hidden), pixel);
}
