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
        const double distance = length(away) - obstacle.radius;  // Negative within a circle that spares its inside.
        if (std::abs(distance) < nearest.distance) nearest = {std::abs(distance), distance < 0 ? -away : away};
    }
    return nearest;
}

bool crosses(Vec2 from, Vec2 to, std::span<const Obstacle> obstacles) {
    return std::ranges::any_of(obstacles, [&](const Obstacle& edge) {
        if (length(from - edge.from) < edge.radius) return length(to - edge.from) > edge.radius;
        if (edge.radius > 0) return length(nearest_on_segment(edge.from, from, to) - edge.from) < edge.radius;
        return cross(to - from, edge.from - from) * cross(to - from, edge.to - from) <= 0 &&
               cross(edge.to - edge.from, from - edge.from) * cross(edge.to - edge.from, to - edge.from) < 0;
    });
}

template <class Visit>
void each_obstacle(const Surroundings& surroundings, const Box& near, Visit&& visit) {
    surroundings.each_part(near, [&](Part part) {
        if (const Stance stance = surroundings.stance(part.occluder); stance.low || stance.glass) return true;
        const Boundary& boundary = surroundings.boundary(part);
        const std::span<const Corner> corners = boundary.corners;
        if (boundary.radius > 0) visit(Obstacle{corners[0].point, corners[0].point, boundary.radius});
        for (size_t i = 1; i < corners.size(); ++i) {
            if (corners[i - 1].exposure != kBuried) visit(Obstacle{corners[i - 1].point, corners[i].point, 0});
        }
        return true;
    });
}

/// Relative to the disc's centre, as is everything below.
ArenaVector<Obstacle> obstacles_within(const Surroundings& surroundings, Source disc) {
    ArenaVector<Obstacle> obstacles(surroundings.scratch());
    each_obstacle(surroundings, Box::around(disc.center, disc.radius), [&](const Obstacle& found) {
        const Obstacle obstacle{found.from - disc.center, found.to - disc.center, found.radius};
        if (nearest_to({0, 0}, {&obstacle, 1}).distance < disc.radius) obstacles.push_back(obstacle);
    });
    return obstacles;
}

bool is_in_solid(const Surroundings& surroundings, Vec2 point) {
    return !surroundings.tree().query_while({point, point}, [&](uint32_t index) {
        const Occluder& occluder = surroundings.scene().occluders()[index];
        return surroundings.ignores(index) || occluder.layers == 0 || !surroundings.stance(index).is_wall() ||
               !occluder.contains(point);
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

std::optional<Source> fit_disc(const Surroundings& surroundings, Source wanted) {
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

std::optional<Source> fit_line(const Surroundings& surroundings, Source wanted) {
    const std::optional<Source> middle = fit_disc(surroundings, {wanted.center, 0});
    if (!middle) return std::nullopt;
    const Vec2 axis = perp(wanted.front);
    const double gap = surroundings.fineness().contact() / 2;
    double low = -wanted.radius, high = wanted.radius;
    const auto cut_at = [&](double place) {
        if (place > 0) high = std::min(high, std::max(place - gap, 0.0));
        if (place < 0) low = std::max(low, std::min(place + gap, 0.0));
    };
    const auto local = [&](Vec2 point) {
        return Vec2{dot(axis, point - middle->center), dot(wanted.front, point - middle->center)};
    };
    const Box near = Box::spanning(middle->center + axis * low, middle->center + axis * high).grown(2 * gap);
    each_obstacle(surroundings, near, [&](const Obstacle& obstacle) {
        const Vec2 from = local(obstacle.from), to = local(obstacle.to);
        if (std::abs(from.y) < obstacle.radius) {
            for (const double side : {-1, 1})
                cut_at(from.x + side * std::sqrt(square(obstacle.radius) - square(from.y)));
        } else if ((from.y > 0) != (to.y > 0)) {
            cut_at(lerp(from, to, from.y / (from.y - to.y)).x);
        }
    });
    const Vec2 center = middle->center + axis * ((low + high) / 2);
    if (high - low < 16 * gap) return Source{center, 0};
    return Source{center, (high - low) / 2, wanted.front, Source::Kind::kSegment};
}

}  // namespace

std::optional<Source> fit_source(const Surroundings& surroundings, Source wanted) {
    if (wanted.is_sun()) return wanted;
    return wanted.is_line() ? fit_line(surroundings, wanted) : fit_disc(surroundings, wanted);
}

}  // namespace gloam
