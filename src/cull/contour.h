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

    /// The edges of one run of an outline, or all those of another shape.
    Outline::Run run(uint32_t index) const {
        return occluder_.outline ? occluder_.outline->run(index) : Outline::Run{0, edge_count_, false};
    }
    /// Edge i runs from corner i to corner i + 1.
    Vec2 corner(uint32_t index) const { return occluder_.world(local_corner(index)); }
    /// 1 if its inside is known to be on the `perp` side of all its edges, -1 if on the other side, else 0.
    int inner_side() const;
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
    uint32_t edge_count_ = 4;  ///< Of a box or a circle.
};

}  // namespace gloam
