// Linear light over a grid, and the passes that fill and filter it.
#pragma once

#include <vector>

#include "cpu/tile_sum.h"
#include "look/look_lists.h"

namespace gloam {

/// Each row has its reds, then its greens, then its blues. Lanes may run off either end of these: they find values
/// that mean nothing, but are finite.
struct Canvas {
    /// Floats that must be readable before the first row and after the last.
    static constexpr int kSlack = 64;

    float* values = nullptr;
    int width = 0, height = 0;
    ptrdiff_t pitch = 0;  ///< From one channel to the next: a multiple of 16.

    float* row(int y) const { return values + 3 * pitch * y; }
};

/// It keeps its memory from frame to frame.
class CanvasMemory {
public:
    Canvas canvas_for(const Grid& grid);
    size_t bytes() const { return values_.capacity() * sizeof(float); }

private:
    std::vector<float> values_;
};

/// Writes the part of the tile that is inside.
void store_tile(const TileSum& sum, Square tile, const Canvas& canvas);

/// In these, canvases are of one size. The outermost texels, as far in as each pass reaches, are left meaningless.
void draw_glows(Target target, Workers& workers, const PatchLists& glows, const GlowTextures& textures,
                const Canvas& to);
void blur(Target target, Workers& workers, Blur blur, const Canvas& canvas, const Canvas& spare);
void untaint(Target target, Workers& workers, const PatchLists& walls, gloam_color ambient, const Canvas& from,
             const Canvas& to);

}  // namespace gloam
