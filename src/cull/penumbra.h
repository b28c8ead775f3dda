// The lines that bound the penumbra of a corner or a circle, for each kind of source.
//
// They are worked out in doubles and are relative to the view, so far sources and long walls lose no precision.
// Lengths are pixels, and points are relative to the source's centre.
#pragma once

#include "cull/bearing.h"
#include "cull/source.h"
#include "kernels/records.h"

namespace gloam {

inline float cosine_for(double sine) { return std::sqrt(std::max(float(1 - sine * sine), 0.0F)); }

/// Axes along the ray through a point, and no penumbra yet.
inline End axes_at(Vec2 point, Vec2 ray, const Source& source) {
    const Vec2 pixel = source.center + point;
    double across = cross(ray, source.is_sun() ? pixel : source.center), along = -dot(pixel, ray);
    // The kernels square these. So far off, only their ratio matters.
    constexpr double kFurthest = 1e12;
    if (const double size = std::abs(across) + std::abs(along); size > kFurthest) [[unlikely]] {
        across *= kFurthest / size;
        along *= kFurthest / size;
    }
    return {float(ray.x), float(ray.y), float(across), float(along), 0, 1, 0, 1};
}

/// For a disc or a sun, whose penumbrae are alike on both flanks.
inline End end_at(Vec2 point, double radius, const Source& source) {
    if (!source.is_sun() && length_sq(point) < 1e-12) point = {1e-6, 0};  // Glass may run right through a source.
    const double inverse = source.is_sun() ? 0 : 1 / length(point);
    End end = axes_at(point, source.is_sun() ? source.front : point * inverse, source);
    const double spread = source.is_sun() ? source.radius : source.radius * inverse;
    const double inner = spread - radius * inverse, outer = spread + radius * inverse;
    end.inner_sine = float(inner);
    end.inner_cosine = cosine_for(inner);
    end.outer_sine = float(outer);
    end.outer_cosine = cosine_for(outer);
    return end;
}

/// For a line. `side` is 1 for a start and -1 for an end.
inline End end_by_line(Vec2 point, double radius, double side, const Source& source) {
    const double distance = std::max(length(point), 1e-9);
    const Vec2 ray = distance > 1e-9 ? point * (1 / distance) : source.front;
    const auto tangent_from = [&](double tip) {
        const Vec2 way = point - perp(source.front) * (tip * source.radius);
        if (radius == 0) return way * (1 / distance);
        const double sine = radius / length(way);
        return normalized(way) * cosine_for(sine) - perp(normalized(way)) * (side * sine);
    };
    const Vec2 inner = tangent_from(-side), outer = tangent_from(side);
    End end = axes_at(point, ray, source);
    end.inner_sine = float(side * cross(ray, inner));
    end.inner_cosine = float(dot(ray, inner));
    end.outer_sine = float(-side * cross(ray, outer));
    end.outer_cosine = float(dot(ray, outer));
    return end;
}

/// One that is past a line source from everywhere.
inline End open_end(double side) { return {0, 0, float(-side * 1e6), 1e3F, 1e-3F, 1, 1e-3F, 1}; }

inline Bearing turned_ray(const End& end, float sine, float cosine) {
    return bearing_of(end.ray_x * cosine - end.ray_y * sine, end.ray_y * cosine + end.ray_x * sine);
}

inline Tangents tangents_of(const End& start, const End& end) {
    return {{turned_ray(start, -start.outer_sine, start.outer_cosine),
             turned_ray(start, start.inner_sine, start.inner_cosine)},
            {turned_ray(end, -end.inner_sine, end.inner_cosine), turned_ray(end, end.outer_sine, end.outer_cosine)}};
}

/// Of what reaches `radius` to each side of `from` and `to`.
inline Tangents tangents_under_sun(Vec2 from, Vec2 to, double radius, const Source& sun) {
    const auto lane = [&](Vec2 point, double turn, double shift) {
        const Vec2 ray = sun.front * cosine_for(sun.radius) + perp(sun.front) * (turn * sun.radius);
        return bearing_of_lane(float(cross(ray, sun.center + point) + shift));
    };
    return {{lane(from, -1, -radius), lane(from, 1, -radius)}, {lane(to, -1, radius), lane(to, 1, radius)}};
}

}  // namespace gloam
