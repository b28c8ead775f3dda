// From a map's shapes to the scene's.
#pragma once

#include "io/map/map.h"

namespace gloam::io {

/// Gives `wall` the geometry of a shape that stands at `position`. Its points are kept in `points`.
void set_geometry(gloam_occluder_def& wall, const Shape& shape, Vec2 position, std::vector<Vec2>& points);

/// Collects the tiles of one kind of wall, and joins those that touch.
class TileMerger {
public:
    /// Whether tiles of this shape can be joined: whole cells, and upright boxes.
    static bool takes(const Shape& shape);
    /// The shape as a box that `add` can move to each placement.
    static Box box_of(const Shape& shape);

    void add_box(const Box& box, Vec2 position);
    void add_cell(const Lattice& lattice, Vec2 position);
    /// Calls `visit` with each joined shape, in world units.
    void merge(const std::function<void(const Shape&)>& visit);

private:
    struct Cells {
        Lattice lattice;
        Affine cell_from_world;
        std::vector<Box> boxes;  ///< In the lattice's coordinates.
    };

    std::vector<Box> boxes_;
    std::vector<Cells> cells_;
};

}  // namespace gloam::io
