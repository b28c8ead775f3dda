#include "io/tiled/layout.h"

namespace gloam::io::tiled {

Layout::Layout(const Element& map)
    : orientation_(
          Orientation(map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}))),
      tile_{double(map.integer("tilewidth", 1, GLOAM_MAX_IMAGE_SIDE)),
            double(map.integer("tileheight", 1, GLOAM_MAX_IMAGE_SIDE))},
      staggers_x_(map.choice("staggeraxis", {"y", "x"}) == 1),
      shifts_even_(map.choice("staggerindex", {"odd", "even"}) == 1) {
    if (is_isometric()) {
        const double left = std::floor(map.number("height") * tile_.x / 2);
        world_from_cell_ = {tile_ * 0.5, Vec2{-tile_.x, tile_.y} * 0.5, {left, 0}};
    } else if (is_staggered()) {
        // Tiled works in whole pixels here, and so makes the cells' sides even.
        tile_ = {std::max(2 * std::floor(tile_.x / 2), 2.0), std::max(2 * std::floor(tile_.y / 2), 2.0)};
        if (is_hexagonal())
            (staggers_x_ ? side_.x : side_.y) = double(map.integer("hexsidelength", 0, GLOAM_MAX_IMAGE_SIDE, 0));
        slope_ = {std::trunc((tile_.x - side_.x) / 2), std::trunc((tile_.y - side_.y) / 2)};
    } else {
        const size_t order = map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
        upwards_ = order % 2 == 1;
        leftwards_ = order >= 2;
        const Vec2 skew = is_orthogonal() ? Vec2{0, 0} : Vec2{map.number("skewx"), map.number("skewy")};
        world_from_cell_ = {{tile_.x, skew.y}, {skew.x, tile_.y}, {0, 0}};
        if (world_from_cell_.determinant() == 0) map.place().fail("skewx and skewy flatten the map into a line");
    }
}

Vec2 Layout::foot(int64_t x, int64_t y) const {
    const Vec2 cell{double(x), double(y)};
    if (is_isometric()) return world_from_cell_(cell) + Vec2{-tile_.x / 2, tile_.y};
    if (!is_staggered()) return world_from_cell_(cell + Vec2{0, 1});
    const Vec2 step = slope_ + side_;
    if (staggers_x_) return {cell.x * step.x, (cell.y + 1) * tile_.y + (is_shifted(x) ? step.y : 0)};
    return {cell.x * tile_.x + (is_shifted(y) ? step.x : 0), cell.y * step.y + tile_.y};
}

Box Layout::bounds(const Box& cells) const {
    if (!is_staggered()) return world_from_cell_(cells);
    const Vec2 step = slope_ + side_, count = cells.high - cells.low;
    const Vec2 pitch = staggers_x_ ? Vec2{step.x, tile_.y} : Vec2{tile_.x, step.y};
    const Vec2 overhang =
        staggers_x_ ? Vec2{slope_.x, count.x > 1 ? step.y : 0} : Vec2{count.y > 1 ? step.x : 0, slope_.y};
    const Affine scaled = Affine::placed({0, 0}, 0, pitch);
    return {scaled(cells.low), scaled(cells.high) + overhang};
}

Affine Layout::world_from_object() const {
    if (is_staggered()) return {};
    // On an isometric map, both of an object's coordinates count in tile heights.
    return world_from_cell_ * Affine::placed({0, 0}, 0, {1 / (is_isometric() ? tile_.y : tile_.x), 1 / tile_.y});
}

Lattice Layout::lattice(Vec2 offset) const {
    Lattice lattice{world_from_cell_, {}, {0, 0}};
    if (is_hexagonal()) {
        const Vec2 step = slope_ + side_, middle{tile_.x / 2, -tile_.y / 2};
        const Vec2 along = staggers_x_ ? Vec2{0, tile_.y} : Vec2{tile_.x, 0};
        // Each corner lies at the same point for all three cells that meet there, whatever was rounded.
        const Vec2 across = step - along * 0.5, flat = side_ * 0.5, tip = across - flat;
        lattice.world_from_cell = {along, step, foot(0, 0) + middle};
        lattice.hexagon = {-along * 0.5 - flat, -tip, along * 0.5 - flat, along * 0.5 + flat, tip, -along * 0.5 + flat};
        lattice.cell_from_placement = middle;
    } else if (is_isometric() || is_staggered()) {
        lattice.cell_from_placement = {tile_.x / 2, -tile_.y};
        lattice.world_from_cell = {tile_ * 0.5, Vec2{-tile_.x, tile_.y} * 0.5,
                                   foot(0, 0) + lattice.cell_from_placement};
    } else {
        lattice.cell_from_placement = -world_from_cell_.y_axis;
    }
    lattice.world_from_cell.origin = lattice.world_from_cell.origin + offset;
    return lattice;
}

Shape Layout::cell_shape() const {
    return {is_orthogonal() ? Shape::Kind::kBox : Shape::Kind::kCell, {{0, -tile_.y}, {tile_.x, 0}}, {}, {}};
}

void Layout::sort(std::vector<Cell>& cells) const {
    const auto rank = [&](const Cell& cell) {
        if (!is_isometric() && !is_staggered())
            return std::pair<double, double>(upwards_ ? -cell.y : cell.y, leftwards_ ? -cell.x : cell.x);
        const Vec2 at = foot(cell.x, cell.y);
        return std::pair(at.y, at.x);
    };
    const auto before = [&](const Cell& a, const Cell& b) { return rank(a) < rank(b); };
    if (!std::is_sorted(cells.begin(), cells.end(), before)) std::sort(cells.begin(), cells.end(), before);
}

}  // namespace gloam::io::tiled
