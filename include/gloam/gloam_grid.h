/// gloam_grid: a game's own grid of solid cells, kept in a scene as few, watertight boxes.
///
/// The conventions are those of gloam.h. A call that changes a grid changes its scene, so it must not
/// overlap any other call on either.
#ifndef GLOAM_GLOAM_GRID_H
#define GLOAM_GLOAM_GRID_H

#include <gloam/gloam.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GLOAM_MAX_GRID_SIDE 65536

typedef struct gloam_grid gloam_grid;

typedef struct gloam_grid_def {
    uint32_t struct_size;
    int32_t width, height;  ///< In cells.
    gloam_vec2 origin;      ///< The top left corner of cell (0, 0).
    gloam_vec2 cell_size;
    /// Gives every box its properties, such as `bleed`, or a `parent` that moves the whole grid. Its name, type,
    /// position, rotation, scale and size are ignored. Copied. If null, light bleeds one cell into the walls.
    const gloam_occluder_def* wall;
} gloam_grid_def;

static inline gloam_grid_def gloam_grid_defaults(int32_t width, int32_t height, double cell_size) {
    gloam_grid_def grid = {sizeof(gloam_grid_def), width, height, {0, 0}, {cell_size, cell_size}, NULL};
    return grid;
}

/// A grid of open cells in `scene`, which must outlive it. Returns null only if memory ran out. If an argument
/// is invalid, gloam_grid_error says why at once, and every change to the grid fails with that message.
GLOAM_API gloam_grid* gloam_grid_create(gloam_scene* scene, const gloam_grid_def* def);
/// Removes its boxes from the scene. Accepts null.
GLOAM_API void gloam_grid_destroy(gloam_grid* grid);
/// Why the latest failed call on this grid failed; empty if none has. Valid until the next failure.
GLOAM_API const char* gloam_grid_error(const gloam_grid* grid);

/// Sets a rectangle of cells from one byte each, solid unless zero. `stride` is the bytes from a row to the one
/// below, or 0 for `width`. Only boxes that differ are replaced, so a game may pass its whole map after any change.
GLOAM_API gloam_status gloam_grid_fill(gloam_grid* grid, int32_t x, int32_t y, int32_t width, int32_t height,
                                       const uint8_t* cells, ptrdiff_t stride);
/// Sets one cell. The cost does not depend on the grid's size, and no box more than 32 cells away changes.
GLOAM_API gloam_status gloam_grid_set(gloam_grid* grid, int32_t x, int32_t y, bool solid);
/// False outside the grid.
GLOAM_API bool gloam_grid_get(const gloam_grid* grid, int32_t x, int32_t y);

#ifdef __cplusplus
}
#endif

#endif
