// The corners of a polygon, a chain or a traced image, in its own space.
#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "geometry/bvh.h"

namespace gloam {

class Outline {
public:
    /// Edges are handled in runs of this many, so that a coastline costs only where it is near.
    static constexpr uint32_t kRunLength = 16;

    /// The edges from `first` up to `end`.
    struct Run {
        uint32_t first, end;
        bool carries_on;  ///< Edge `end` follows them.
    };

    Outline(std::span<const Vec2> points, bool closed);
    /// Any number of loops that cross nothing, with the solid on their `perp` side. Each ends with its first point
    /// again, just before its entry in `loop_ends`. The step from one loop to the next is in no run, and is no edge.
    Outline(std::vector<Vec2> points, std::span<const uint32_t> loop_ends);

    std::span<const Vec2> points() const { return points_; }
    /// No edge has this index or a higher one.
    uint32_t edge_count() const { return uint32_t(points_.size()) - (closed_ && !is_traced() ? 0 : 1); }
    /// At least 1, though the run may be empty.
    uint32_t run_count() const {
        return is_traced() ? uint32_t(loop_runs_.size()) : (edge_count() + kRunLength - 1) / kRunLength;
    }
    Run run(uint32_t index) const {
        if (is_traced()) return loop_runs_[index];
        const uint32_t end = std::min(edge_count(), (index + 1) * kRunLength);
        return {index * kRunLength, end, end < edge_count()};
    }
    /// Whether it was made of loops.
    bool is_traced() const { return !loop_runs_.empty(); }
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
        const auto visit_run = [&](uint32_t index) {
            const Run edges = run(index);
            for (uint32_t edge = edges.first; edge < edges.end; ++edge) visit(edge);
        };
        if (runs_) {
            runs_->query(box, visit_run);
        } else {
            visit_run(0);
        }
    }

private:
    friend class SharedOutline;

    void index_runs();

    std::vector<Vec2> points_;
    std::vector<Run> loop_runs_;
    std::unique_ptr<Bvh> runs_;
    Box bounds_;
    bool closed_;
    int8_t convex_turn_ = 0;
    uint32_t owners_ = 0;
};

/// Like a shared_ptr, but of half the size, which keeps an occluder within two cache lines. Not for several threads.
class SharedOutline {
public:
    SharedOutline() = default;
    explicit SharedOutline(Outline&& outline) : outline_(new Outline(std::move(outline))) { outline_->owners_ = 1; }
    SharedOutline(const SharedOutline& other) noexcept : outline_(other.outline_) {
        if (outline_) ++outline_->owners_;
    }
    SharedOutline(SharedOutline&& other) noexcept : outline_(std::exchange(other.outline_, nullptr)) {}
    SharedOutline& operator=(SharedOutline other) noexcept {
        std::swap(outline_, other.outline_);
        return *this;
    }
    ~SharedOutline();

    const Outline* get() const { return outline_; }
    const Outline* operator->() const { return outline_; }
    explicit operator bool() const { return outline_; }
    bool has_other_owners() const { return outline_->owners_ > 1; }

private:
    Outline* outline_ = nullptr;
};

}  // namespace gloam
