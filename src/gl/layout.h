// What the CPU uploads and where the shaders find it. This file is both C++ and GLSL,
// and comes after kernels/records.h.
#ifndef GLOAM_GL_LAYOUT_H
#define GLOAM_GL_LAYOUT_H

#ifdef __cplusplus
namespace gloam {
#endif

/// One light that reaches a tile.
struct TileLight {
    uint lamp;
    uint first_span;  ///< Among the tile's.
    uint span_count;
};

struct Tile {
    uint first_light, light_count;
    uint first_span;
    uint first_pixel;  ///< kAbsent, unless the CPU has shaded this tile.
};

const uint kAbsent = 0xFFFFFFFFu;
const int kPatchesInTile = 16;

// Macros, because GLSL 4.3 takes only literals in a layout.
#define GLOAM_LAMPS_BINDING 0
#define GLOAM_CASTERS_BINDING 1
#define GLOAM_TILES_BINDING 2
#define GLOAM_TILE_LIGHTS_BINDING 3
#define GLOAM_TILE_SPANS_BINDING 4
#define GLOAM_TILE_PIXELS_BINDING 5
#define GLOAM_PATCH_COUNTS_BINDING 6
#define GLOAM_PATCH_SPANS_BINDING 7
#define GLOAM_BINDINGS 8

#define GLOAM_AMBIENT_LOCATION 0
#define GLOAM_FORMAT_LOCATION 1

#ifdef __cplusplus
}  // namespace gloam
#endif

#endif
