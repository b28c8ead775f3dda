// Where Tiled draws cells and objects, for each orientation of a map.
#pragma once

#include "io/tiled/element.h"

namespace gloam::io::tiled {

struct Cell {
    int32_t x, y;
    uint32_t gid;  ///< With its flags.
};

class Layout {
public:
    explicit Layout(const Element& map);

    Vec2 tile_size() const { return tile_; }
    bool is_orthogonal() const { return orientation_ == Orientation::kOrthogonal; }
    bool is_isometric() const { return orientation_ == Orientation::kIsometric; }
    bool is_hexagonal() const { return orientation_ == Orientation::kHexagonal; }

    /// Where the bottom left corner of a cell's tile goes.
    Vec2 foot(int64_t x, int64_t y) const;
    /// The picture of the cells from `cells.low` up to, but without, `cells.high`.
    Box bounds(const Box& cells) const;
    Affine world_from_object() const;
    /// For placements at the feet of cells in a layer with this offset.
    Lattice lattice(Vec2 offset) const;
    /// A whole cell, counted from its foot.
    Shape cell_shape() const;
    /// Puts the cells in the order in which they are drawn.
    void sort(std::vector<Cell>& cells) const;

private:
    enum class Orientation { kOrthogonal, kIsometric, kStaggered, kHexagonal, kOblique };

    bool is_staggered() const { return orientation_ == Orientation::kStaggered || is_hexagonal(); }
    bool is_shifted(int64_t index) const { return (index % 2 != 0) != shifts_even_; }

    Orientation orientation_;
    Vec2 tile_;
    Affine world_from_cell_;  ///< Unless staggered.
    bool staggers_x_, shifts_even_, leftwards_ = false, upwards_ = false;
    Vec2 side_{0, 0};   ///< The length of a hexagon's upright or level side, on its axis.
    Vec2 slope_{0, 0};  ///< How far its slanted sides reach.
};

}  // namespace gloam::io::tiled
