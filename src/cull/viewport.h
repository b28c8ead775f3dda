// The shadow grid's squares, and where the image lies among them.
#pragma once

#include <cstdint>

#include "geometry/vec2.h"
#include "kernels/records.h"

namespace gloam {

inline constexpr uint32_t kAllChildren = 0xFFFF;

/// A square of the shadow grid, in pixels.
struct Square {
    int x, y, side;

    Square child(int index) const { return {x + index % 4 * (side / 4), y + index / 4 * (side / 4), side / 4}; }
    int index_in_parent() const { return y / side % 4 * 4 + x / side % 4; }
    Box box() const { return {{double(x), double(y)}, {double(x + side), double(y + side)}}; }
};

inline int squares_across(int pixels, int side) { return (pixels + side - 1) / side; }

/// Some squares of one size: `left` and `top` count from the grid's corner.
struct SquareRange {
    int left = 0, top = 0, columns = 0, rows = 0;

    /// Those that a box touches, which must be within the grid.
    static SquareRange covering(const Box& pixels, int side) {
        if (pixels.empty()) return {};
        const int left = int(pixels.low.x) / side, top = int(pixels.low.y) / side;
        return {left, top, int(pixels.high.x) / side - left + 1, int(pixels.high.y) / side - top + 1};
    }

    size_t size() const { return size_t(columns) * size_t(rows); }
    bool contains(int64_t column, int64_t row) const {
        return column >= left && column < left + columns && row >= top && row < top + rows;
    }
    size_t index_of(int64_t column, int64_t row) const { return size_t((row - top) * columns + (column - left)); }

    /// Calls `visit(column, row)` in the order of the indices.
    template <class Visit>
    void each(Visit&& visit) const {
        for (int row = top; row < top + rows; ++row) {
            for (int column = left; column < left + columns; ++column) visit(column, row);
        }
    }
};

/// The grid is fixed to the world, so that a tile stays the same tile while the camera scrolls by whole pixels.
/// Pixel positions are the grid's, in which the image starts at `left` and `top`, somewhere in the first tile.
struct Viewport {
    Viewport(const gloam_view& view, int width, int height);

    int left, top, right, bottom;
    double zoom;
    Affine pixel_from_world, world_from_pixel;
    int64_t first_column, first_row;  ///< Of the first tile, counted from the world's origin.
    Vec2 phase;                       ///< Where the world's origin is in its pixel.

    SquareRange squares(int side) const { return {0, 0, squares_across(right, side), squares_across(bottom, side)}; }
    /// The pixel centres of every tile.
    Box tiled() const;
    /// A bit for each of the square's children that is in the image.
    uint32_t children_shown(Square square) const {
        const int side = square.side / 4;
        const auto between = [&](int low, int high, int step) {
            return (1U << step * std::min(squares_across(high, side), 4)) - (1U << step * (std::max(low, 0) / side));
        };
        return between(left - square.x, right - square.x, 1) * 0x1111U & between(top - square.y, bottom - square.y, 4);
    }
    /// Whether the two have their pixels at the same points of the world.
    bool samples_like(const Viewport& other) const;
};

}  // namespace gloam
