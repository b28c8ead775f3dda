// What the kernels of the look read through.

layout(binding = GLOAM_CANVAS_UNIT, rgba32f) restrict readonly uniform image2D light_canvas;
layout(binding = GLOAM_BLOOM_UNIT, rgba32f) restrict readonly uniform image2D bloom_canvas;
layout(binding = GLOAM_RECORDS_UNIT, rgba32f) restrict readonly uniform imageBuffer all_records;
layout(binding = GLOAM_GLOW_TEXELS_UNIT, r32ui) restrict readonly uniform uimageBuffer glow_texels;

struct Records {
    int first, count;
};

/// Those of this work group's patch.
Records records_of(ListPlace place) {
    if (place.first < 0) return Records(0, 0);
    vec4 list = imageLoad(all_records, place.first + int(gl_WorkGroupID.y) * place.columns + int(gl_WorkGroupID.x));
    return Records(int(list.x), int(list.y));
}

Quad record_at(Records records, int index) { return imageLoad(all_records, records.first + index); }

/// Sixteen floats from `first` on have a value for each row of a patch.
Real rows_at(Records records, int first, Real y) { return record_at(records, first + int(y[0]) / LANES); }

Rgb glow_roots(Records records, Quad image, Real column, Real row) {
    ivec4 index = int(image.z) * kGlowTexelAlignment + ivec4(row) * int(image.x) + ivec4(column);
    uvec4 words;
    for (int lane = 0; lane < LANES; ++lane) words[lane] = imageLoad(glow_texels, index[lane]).x;
    return Rgb(Real(words & 1023u), Real(words >> 10 & 1023u), Real(words >> 20));
}

#define Canvas int
const Canvas kLightCanvas = 0, kBloomCanvas = 1;

struct Taps {
    ivec4 columns, rows;
};
#define Spot Taps
#define spot_at taps_at

Taps taps_at(Canvas canvas, Real column, Real row) { return Taps(ivec4(column), ivec4(row)); }

Rgb texels(Canvas canvas, Taps taps, int across, int down) {
    mat4 lanes;
    for (int lane = 0; lane < LANES; ++lane) {
        ivec2 texel = ivec2(taps.columns[lane] + across, taps.rows[lane] + down);
        lanes[lane] = canvas == kLightCanvas ? imageLoad(light_canvas, texel) : imageLoad(bloom_canvas, texel);
    }
    return rgb_of_lanes(lanes);
}
