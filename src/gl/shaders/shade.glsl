// Adds up the lights of each pixel. A work group is a patch; an invocation is LANES pixels, one above another.

layout(local_size_x = 16, local_size_y = 4) in;
layout(std430, binding = GLOAM_TILE_PIXELS_BINDING) restrict readonly buffer TilePixels { vec4 tile_pixels[]; };
layout(binding = 0) restrict writeonly uniform image2D light_map;
layout(location = GLOAM_AMBIENT_LOCATION) uniform vec3 ambient;
layout(location = GLOAM_FORMAT_LOCATION) uniform int format;  // As in gloam_format.

void main() {
    uvec2 tile_place = gl_WorkGroupID.xy / 4u;
    Tile tile = tiles[tile_place.y * ((gl_NumWorkGroups.x + 3u) / 4u) + tile_place.x];
    uint patch_index = gl_WorkGroupID.y % 4u * 4u + gl_WorkGroupID.x % 4u;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.x, gl_GlobalInvocationID.y * LANES);
    Real x = Real(pixel.x + 0.5);
    Real y = pixel.y + vec4(0.5, 1.5, 2.5, 3.5);

    Rgb sum = Rgb(Real(ambient.r), Real(ambient.g), Real(ambient.b));
    for (uint i = 0u; i < tile.light_count; ++i) {
        uint count = patch_counts[patch_count_index(tile, i, patch_index)];
        if (count == kAbsent) continue;
        TileLight light = tile_lights[tile.first_light + i];
        Lamp lamp = lamps[light.lamp];
        Real weight = falloff(lamp, x, y);
        if (count > 0u) {
            weight *= visibility(lamp, SpanList(lamp.first_caster, first_patch_span(tile, light, patch_index), count), x, y);
        }
        add_light(sum, lamp, weight);
    }
    if (tile.first_pixel != kAbsent) {
        for (int lane = 0; lane < LANES; ++lane) {
            vec4 given = tile_pixels[tile.first_pixel + (pixel.y + lane) % kTileSide * kTileSide + pixel.x % kTileSide];
            sum.red[lane] = given.r;
            sum.green[lane] = given.g;
            sum.blue[lane] = given.b;
        }
    }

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
