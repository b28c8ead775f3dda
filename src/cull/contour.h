// Any occluder as straight edges in world space.
#pragma once

#include "scene/objects.h"

namespace gloam {

/// For a polygon that strays from the circle by at most `flatness`.
uint32_t sides_of_circle(double radius, double flatness);

class Contour {
public:
    /// A circle becomes a polygon that strays from it by at most `flatness`.
    Contour(const Occluder& occluder, double flatness);

    uint32_t edge_count() const { return edge_count_; }
    /// Edge i runs from corner i to corner i + 1.
    Vec2 corner(uint32_t index) const { return occluder_.world(local_corner(index)); }
    /// 1 if it is convex with its inside on the `perp` side of its edges, -1 if on the other side, else 0.
    int convex_turn() const;
    bool contains(Vec2 point) const;

    /// Calls `visit(edge)` for every edge that may touch `box`.
    template <class Visit>
    void edges_near(const Box& box, Visit&& visit) const {
        if (occluder_.outline) return occluder_.outline->edges_near(occluder_.world.inverse()(box), visit);
        for (uint32_t edge = 0; edge < edge_count_; ++edge) visit(edge);
    }

private:
    Vec2 local_corner(uint32_t index) const;

    const Occluder& occluder_;
    uint32_t edge_count_ = 4;
};

}  // namespace gloam
