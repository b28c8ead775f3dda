// What one light needs to be drawn in one view.
#pragma once

#include "cull/bearing.h"
#include "cull/directions.h"
#include "cull/span_list.h"

namespace gloam {

/// Squares of the shadow grid: `left` and `top` count from the image's corner.
struct SquareRange {
    int left = 0, top = 0, columns = 0, rows = 0;
};

struct LightPlan {
    /// The spans of one region. They are null where it is dark.
    struct Region {
        Span* spans;
        uint count;
    };

    Lamp lamp{};
    std::span<const Caster> casters;
    const Tangents* tangents = nullptr;  ///< For each caster.
    const Horizon* horizon = nullptr;    ///< Only in crowded surroundings.
    SquareRange extent;                  ///< The regions in range; none if it lights nothing.
    std::span<Region> regions;

    Region& region(int column, int row) const {
        return regions[size_t(row - extent.top) * size_t(extent.columns) + size_t(column - extent.left)];
    }
};

inline constexpr uint32_t kAllChildren = 0xFFFF;

/// A square of the shadow grid, in pixels.
struct Square {
    int x, y, side;

    Square child(int index) const { return {x + index % 4 * (side / 4), y + index / 4 * (side / 4), side / 4}; }
    Box box() const { return {{double(x), double(y)}, {double(x + side), double(y + side)}}; }
};

inline int squares_across(int pixels, int side) { return (pixels + side - 1) / side; }

struct Viewport {
    int width, height;
    Affine pixel_from_world, world_from_pixel;

    /// A bit for each of the square's children that is in the image.
    uint32_t children_shown(Square square) const {
        const int side = square.side / 4;
        const int columns = std::min(squares_across(width - square.x, side), 4);
        const int rows = std::min(squares_across(height - square.y, side), 4);
        return (((1U << columns) - 1) * 0x1111U) & ((1U << (4 * rows)) - 1);
    }
};

/// A light that reaches some square, and what shades it there.
struct LitBy {
    const LightPlan* light;
    SpanList list;
};

}  // namespace gloam
