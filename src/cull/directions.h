// Directions from a light, as four quadrants in each of which rays head along +x with a slope from -1 to 1.
#pragma once

#include <array>
#include <span>

#include "geometry/vec2.h"

namespace gloam {

/// In pixels from the source, with one quadrant's axes.
struct Point {
    float x, y;
};
struct Rectangle {
    Point low, high;
};

/// Inclusive; empty if `first` is the greater.
struct BinRange {
    int first, last;
};

class Quadrant {
public:
    /// `radius` is the source's, in pixels.
    Quadrant(int index, Vec2 source, double zoom, float radius, int bins)
        : source_(source), axis_(unit_from_degrees(90.0 * index) * zoom), radius_(radius), bins_(bins) {}

    float radius() const { return radius_; }
    int bins() const { return bins_; }

    Point operator()(Vec2 world) const {
        return {float(dot(axis_, world - source_)), float(cross(axis_, world - source_))};
    }
    Rectangle operator()(const Box& world, float padding) const {
        const Point a = (*this)(world.low), b = (*this)(world.high);
        return {{std::min(a.x, b.x) - padding, std::min(a.y, b.y) - padding},
                {std::max(a.x, b.x) + padding, std::max(a.y, b.y) + padding}};
    }

    /// The bins of slope in which some ray from the source passes through the rectangle.
    BinRange bins_through(const Rectangle& area) const {
        if (area.high.x < -radius_) return {0, -1};
        constexpr float kLeast = 1e-3F;
        // A ray crosses the y axis within 1.42 radii of the centre, and starts up to one radius before it.
        const float spread = radius_ * (area.low.x > kLeast ? 1.42F : 2.5F);
        const float low = area.low.y - spread, high = area.high.y + spread;
        const float nearest = std::max(area.low.x, kLeast), furthest = std::max(area.high.x, kLeast);
        return bins_between(low / (low < 0 ? nearest : furthest), high / (high > 0 ? nearest : furthest));
    }

    BinRange bins_between(float low_slope, float high_slope) const {
        if (low_slope > 1 || high_slope < -1) return {0, -1};
        const float half = float(bins_) / 2;
        return {int((std::max(low_slope, -1.0F) + 1) * half),
                std::min(int((std::min(high_slope, 1.0F) + 1) * half), bins_ - 1)};
    }

private:
    Vec2 source_, axis_;
    float radius_;
    int bins_;
};

/// How far light gets in each direction.
struct Horizon {
    static constexpr int kBinsInGroup = 16;

    std::array<Quadrant, 4> quadrants;
    std::array<std::span<float>, 4> depths;  ///< For each group of bins, the x by which all its rays are stopped.

    bool hides(const Box& world) const {
        for (size_t index = 0; index < 4; ++index) {
            const Rectangle area = quadrants[index](world, 0);
            const BinRange bins = quadrants[index].bins_through(area);
            if (bins.first > bins.last) continue;
            for (int group = bins.first / kBinsInGroup; group <= bins.last / kBinsInGroup; ++group) {
                if (depths[index][group] > area.low.x) return false;
            }
        }
        return true;
    }
};

}  // namespace gloam
