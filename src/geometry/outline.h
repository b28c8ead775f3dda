// The corners of a polygon or a chain, in its own space.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geometry/bvh.h"

namespace gloam {

class Outline {
public:
    /// Edges are handled in runs of this many, so that a coastline costs only where it is near.
    static constexpr uint32_t kRunLength = 16;

    Outline(std::span<const Vec2> points, bool closed);

    std::span<const Vec2> points() const { return points_; }
    uint32_t edge_count() const { return uint32_t(points_.size()) - (closed_ ? 0 : 1); }
    uint32_t run_count() const { return (edge_count() + kRunLength - 1) / kRunLength; }
    /// Edge i runs from corner i to corner i + 1.
    Vec2 corner(uint32_t index) const { return points_[index == points_.size() ? 0 : index]; }
    const Box& bounds() const { return bounds_; }
    /// A tree whose items are runs; null if there is only one.
    const Bvh* runs() const { return runs_.get(); }
    /// 1 for a strictly convex polygon that turns from +x towards +y, -1 for one that turns the other way, else 0.
    int convex_turn() const { return convex_turn_; }

    /// By the non-zero winding rule. A chain contains nothing.
    bool contains(Vec2 point) const;

    /// Calls `visit(edge)` for every edge that may touch `box`.
    template <class Visit>
    void edges_near(const Box& box, Visit&& visit) const {
        const auto visit_run = [&](uint32_t run) {
            const uint32_t end = std::min(edge_count(), (run + 1) * kRunLength);
            for (uint32_t edge = run * kRunLength; edge < end; ++edge) visit(edge);
        };
        if (runs_) {
            runs_->query(box, visit_run);
        } else {
            visit_run(0);
        }
    }

private:
    std::vector<Vec2> points_;
    std::unique_ptr<Bvh> runs_;
    Box bounds_;
    bool closed_;
    int convex_turn_ = 0;
};

}  // namespace gloam
