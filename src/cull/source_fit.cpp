#include "cull/source_fit.h"

namespace gloam {
namespace {

/// An edge, or with both ends at its centre, a circle.
struct Obstacle {
    Vec2 from, to;
    double radius;
};

struct Nearest {
    double distance = kInfinity;
    Vec2 away{0, 0};
};

Nearest nearest_to(Vec2 point, std::span<const Obstacle> obstacles) {
    Nearest nearest;
    for (const Obstacle& obstacle : obstacles) {
        const Vec2 away = point - nearest_on_segment(point, obstacle.from, obstacle.to);
        const double distance = length(away) - obstacle.radius;
        if (distance < nearest.distance) nearest = {distance, away};
    }
    return nearest;
}

bool crosses(Vec2 from, Vec2 to, std::span<const Obstacle> obstacles) {
    return std::ranges::any_of(obstacles, [&](const Obstacle& edge) {
        if (edge.radius > 0) return length(nearest_on_segment(edge.from, from, to) - edge.from) < edge.radius;
        return cross(to - from, edge.from - from) * cross(to - from, edge.to - from) <= 0 &&
               cross(edge.to - edge.from, from - edge.from) * cross(edge.to - edge.from, to - edge.from) < 0;
    });
}

/// Relative to the disc's centre, as is everything below.
ArenaVector<Obstacle> obstacles_within(const Surroundings& surroundings, Source disc) {
    ArenaVector<Obstacle> obstacles(surroundings.scratch());
    const auto consider = [&](Vec2 from, Vec2 to, double radius) {
        const Obstacle obstacle{from - disc.center, to - disc.center, radius};
        if (nearest_to({0, 0}, {&obstacle, 1}).distance < disc.radius) obstacles.push_back(obstacle);
    };
    surroundings.each_part(Box::around(disc.center, disc.radius), [&](Part part) {
        const Boundary& boundary = surroundings.boundary(part);
        const std::span<const Corner> corners = boundary.corners;
        if (boundary.radius > 0) consider(corners[0].point, corners[0].point, boundary.radius);
        for (size_t i = 1; i < corners.size(); ++i) {
            if (corners[i - 1].exposure != kBuried) consider(corners[i - 1].point, corners[i].point, 0);
        }
        return true;
    });
    return obstacles;
}

bool is_in_solid(const Surroundings& surroundings, Vec2 point) {
    return !surroundings.tree().query_while({point, point}, [&](uint32_t index) {
        return surroundings.ignores(index) || !surroundings.scene().occluders()[index].contains(point);
    });
}

/// The most open point a hair's breadth from a centre that is on a surface.
std::optional<Vec2> step_off_surface(const Surroundings& surroundings, Vec2 center,
                                     std::span<const Obstacle> obstacles) {
    const double contact = surroundings.fineness().contact();
    std::optional<Vec2> best;
    double room = contact;
    for (int degrees = 1; degrees < 360; degrees += 15) {
        const Vec2 step = unit_from_degrees(degrees) * (4 * contact);
        const double distance = nearest_to(step, obstacles).distance;
        if (distance <= room || is_in_solid(surroundings, center + step)) continue;
        best = step;
        room = distance;
    }
    return best;
}

/// Slides a disc away from what it overlaps until it is clear, if a few pushes do that.
std::optional<Vec2> pushed_clear(Source disc, std::span<const Obstacle> obstacles) {
    constexpr int kPushes = 12;
    for (int push = 0; push < kPushes; ++push) {
        const Nearest nearest = nearest_to(disc.center, obstacles);
        if (nearest.distance >= disc.radius * 0.9995) return disc.center;
        const Vec2 moved = disc.center + normalized(nearest.away) * (disc.radius - nearest.distance);
        if (!(nearest.distance > 0) || crosses(disc.center, moved, obstacles)) break;
        disc.center = moved;
    }
    return std::nullopt;
}

/// Bisects on the radius.
Source grown(Source disc, double limit, std::span<const Obstacle> obstacles) {
    constexpr int kHalvings = 12;
    double step = limit - disc.radius;
    for (int halving = 0; halving < kHalvings; ++halving) {
        step /= 2;
        const double radius = disc.radius + step;
        const std::optional<Vec2> center = pushed_clear({disc.center, radius}, obstacles);
        if (center && length(*center) + radius <= limit) disc = {*center, radius};
    }
    return disc;
}

}  // namespace

std::optional<Source> fit_source(const Surroundings& surroundings, Source wanted) {
    const double contact = surroundings.fineness().contact();
    const auto obstacles = obstacles_within(surroundings, {wanted.center, wanted.radius + 8 * contact});
    Source disc{{0, 0}, nearest_to({0, 0}, obstacles).distance};
    if (std::abs(disc.radius) < 2 * contact) {
        const std::optional<Vec2> step = step_off_surface(surroundings, wanted.center, obstacles);
        if (!step) return std::nullopt;
        disc = {*step, nearest_to(*step, obstacles).distance};
    } else if (is_in_solid(surroundings, wanted.center + Vec2{0.83, 0.47} * contact)) {  // Off any seam between tiles.
        return std::nullopt;
    }
    if (disc.radius < wanted.radius) disc = grown(disc, wanted.radius, obstacles);
    // Just short of touching, so that no penumbra is a whole half plane.
    return Source{wanted.center + disc.center, std::min(wanted.radius, disc.radius * 0.999)};
}

}  // namespace gloam
