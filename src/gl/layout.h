// What the CPU uploads and where the shaders find it. This file is both C++ and GLSL,
// and comes after kernels/records.h.
#ifndef GLOAM_GL_LAYOUT_H
#define GLOAM_GL_LAYOUT_H

#ifdef __cplusplus
namespace gloam {
#endif

/// One light that reaches a tile.
struct TileLight {
    uint lamp, first_caster;
    uint first_span;  ///< Among the tile's, which has one place left empty before each light's.
    uint span_count;
};

struct Tile {
    uint first_light, light_count;
    uint first_span;
    uint first_pixel;     ///< kAbsent, unless the CPU has shaded this tile.
    uint first_sum;       ///< kAbsent, unless its sum is to be kept or recalled.
    uint settled_count;   ///< Of its first lights, which go into the sum; kAbsent to recall that.
    uint positive_count;  ///< Of its lights that are not negative.
    uint first_floor;     ///< The first texel of its TileFloor; kAbsent if it is bare.
};

const uint kAbsent = 0xFFFFFFFFu;
const int kPatchesInTile = 16;
/// Fewer than the CPU has, since they are registers here.
const int kGpuSlots = 2;

// Image units. Records are read as texels, because llvmpipe reads those many times faster than storage buffers.
// These are macros because GLSL 4.3 takes only literals in a layout.
#define GLOAM_LAMPS_UNIT 0
#define GLOAM_CASTERS_UNIT 1
#define GLOAM_DIRECTIONS_UNIT 2
#define GLOAM_TILE_LIGHTS_UNIT 3
#define GLOAM_TILE_SPANS_UNIT 4
#define GLOAM_NORMALS_UNIT 4  // Once the spans have been split.
#define GLOAM_SUMS_UNIT 5
#define GLOAM_PATCH_LISTS_UNIT 6
#define GLOAM_LIGHT_MAP_UNIT 7
#define GLOAM_UNITS 8

// Texture units, since there may be no more image units than those.
#define GLOAM_TILE_PIXELS_SAMPLER 0
#define GLOAM_TEXELS_SAMPLER 1
#define GLOAM_FLOORS_SAMPLER 2
#define GLOAM_TILES_SAMPLER 3

// For masks. The image units are in use only during their sweep.
#define GLOAM_FANS_SAMPLER 6
#define GLOAM_CELLS_SAMPLER 7
#define GLOAM_MASK_VIEWS_UNIT 0
#define GLOAM_MASK_FIELDS_UNIT 1
#define GLOAM_RAY_STATE_UNIT 3
#define GLOAM_CELLS_UNIT 4
#define GLOAM_SWEEP_INVOCATIONS 512
#define GLOAM_FIRST_FAN_LOCATION 0
#define GLOAM_FIRST_STEP_LOCATION 1
#define GLOAM_END_STEP_LOCATION 2

#define GLOAM_AMBIENT_LOCATION 0
#define GLOAM_CORNER_LOCATION 16
#define GLOAM_RELIEF_AXES_LOCATION 17
#define GLOAM_RELIEF_USE_LOCATION 18
#define GLOAM_FORMAT_LOCATION 1

#ifdef __cplusplus
}  // namespace gloam
#endif

#endif
