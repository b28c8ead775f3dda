// Points, boxes and affine maps in double precision.
#pragma once

#include <gloam/gloam.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace gloam {

using Vec2 = gloam_vec2;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
inline Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
inline bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length_sq(Vec2 a) { return dot(a, a); }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline Vec2 normalized(Vec2 a) { return a * (1 / length(a)); }
/// A quarter turn from +x towards +y.
inline Vec2 perp(Vec2 a) { return {-a.y, a.x}; }
inline Vec2 lerp(Vec2 a, Vec2 b, double t) { return a + (b - a) * t; }
inline double square(double value) { return value * value; }

/// Exact at multiples of 90 degrees, so that turned tiles still meet.
inline Vec2 unit_from_degrees(double degrees) {
    if (degrees == 0) return {1, 0};
    int quarters = 0;
    const double radians = std::remquo(degrees, 90.0, &quarters) * (std::numbers::pi / 180);
    Vec2 unit{std::cos(radians), std::sin(radians)};
    for (quarters &= 3; quarters > 0; --quarters) unit = perp(unit);
    return unit;
}

inline Vec2 nearest_on_segment(Vec2 point, Vec2 a, Vec2 b) {
    const double along = dot(point - a, b - a), whole = length_sq(b - a);
    return along <= 0 ? a : along >= whole ? b : lerp(a, b, along / whole);
}

/// Empty until something is added.
struct Box {
    Vec2 low{kInfinity, kInfinity}, high{-kInfinity, -kInfinity};

    static Box around(Vec2 center, Vec2 half_size) { return {center - half_size, center + half_size}; }
    static Box around(Vec2 center, double radius) { return around(center, {radius, radius}); }
    static Box spanning(Vec2 a, Vec2 b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }

    void add(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
    }
    void add(Vec2 point) { add(Box{point, point}); }

    bool empty() const { return low.x > high.x || low.y > high.y; }
    Vec2 center() const { return (low + high) * 0.5; }
    Vec2 half_size() const { return (high - low) * 0.5; }
    Box grown(double margin) const { return {low - Vec2{margin, margin}, high + Vec2{margin, margin}}; }
    Box clipped(const Box& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
                {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
    }
    bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    bool contains(Vec2 point) const { return overlaps({point, point}); }
    Vec2 nearest(Vec2 point) const {
        return {std::max(low.x, std::min(point.x, high.x)), std::max(low.y, std::min(point.y, high.y))};
    }
    double largest_coordinate() const { return std::max({-low.x, -low.y, high.x, high.y}); }
};

struct Affine {
    Vec2 x_axis{1, 0}, y_axis{0, 1}, origin{0, 0};

    static Affine placed(Vec2 position, double rotation_degrees, Vec2 scale) {
        const Vec2 unit = unit_from_degrees(rotation_degrees);
        return {unit * scale.x, perp(unit) * scale.y, position};
    }

    Vec2 direction(Vec2 local) const { return x_axis * local.x + y_axis * local.y; }
    Vec2 operator()(Vec2 local) const { return origin + direction(local); }
    Box operator()(const Box& local) const {
        const Vec2 half = local.half_size();
        return Box::around((*this)(local.center()), {std::abs(x_axis.x) * half.x + std::abs(y_axis.x) * half.y,
                                                     std::abs(x_axis.y) * half.x + std::abs(y_axis.y) * half.y});
    }
    Affine operator*(const Affine& inner) const {
        return {direction(inner.x_axis), direction(inner.y_axis), (*this)(inner.origin)};
    }

    bool operator==(const Affine& other) const {
        return x_axis == other.x_axis && y_axis == other.y_axis && origin == other.origin;
    }

    double determinant() const { return cross(x_axis, y_axis); }
    /// How much lengths grow, as a geometric mean over directions.
    double mean_scale() const { return std::sqrt(std::abs(determinant())); }
    bool keeps_circles() const {
        const double tolerance = 1e-12 * length_sq(x_axis);
        return std::abs(dot(x_axis, y_axis)) <= tolerance &&
               std::abs(length_sq(x_axis) - length_sq(y_axis)) <= tolerance;
    }
    Affine inverse() const {
        const double scale = 1 / determinant();
        Affine result{Vec2{y_axis.y, -x_axis.y} * scale, Vec2{-y_axis.x, x_axis.x} * scale, {0, 0}};
        result.origin = -result.direction(origin);
        return result;
    }
};

}  // namespace gloam
