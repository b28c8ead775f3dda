// The baker's small vectors.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace gloam::bake {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kTau = 2 * std::numbers::pi_v<float>;

struct Float2 {
    float x = 0, y = 0;
    friend bool operator==(Float2, Float2) = default;
};

inline Float2 operator+(Float2 a, Float2 b) { return {a.x + b.x, a.y + b.y}; }
inline Float2 operator-(Float2 a, Float2 b) { return {a.x - b.x, a.y - b.y}; }
inline Float2 operator*(Float2 a, float s) { return {a.x * s, a.y * s}; }
inline float dot(Float2 a, Float2 b) { return a.x * b.x + a.y * b.y; }
inline float cross(Float2 a, Float2 b) { return a.x * b.y - a.y * b.x; }

struct Float3 {
    float x = 0, y = 0, z = 0;
    friend bool operator==(Float3, Float3) = default;
};

inline Float3 operator+(Float3 a, Float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Float3 operator-(Float3 a, Float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Float3 operator*(Float3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
inline Float3 operator*(Float3 a, Float3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline float dot(Float3 a, Float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Float3 cross(Float3 a, Float3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float largest_magnitude(Float3 a) { return std::max({std::abs(a.x), std::abs(a.y), std::abs(a.z)}); }

template <class Vector>
float length(Vector a) {
    return std::sqrt(dot(a, a));
}

/// Zero stays zero.
template <class Vector>
Vector normalized(Vector a) {
    const float size = length(a);
    return size > 0 ? a * (1 / size) : Vector{};
}

struct Box2 {
    Float2 low{kInfinity, kInfinity}, high{-kInfinity, -kInfinity};

    void include(Float2 p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    Float2 size() const { return high - low; }
};

/// A point of a triangle, as the weights of its second and third corners.
struct Barycentric {
    float u = 0, v = 0;

    template <class Value>
    Value blend(const Value& a, const Value& b, const Value& c) const {
        return a + (b - a) * u + (c - a) * v;
    }
};

/// Three unit axes at right angles.
struct Frame {
    Float3 tangent, bitangent, normal;

    /// Turns a fixed frame onto `normal` by the shortest arc, so that like normals get like frames wherever they are.
    /// The one normal at which that fails points obliquely down, where models have few faces.
    static Frame around(Float3 normal) {
        constexpr Float3 kPole{2.0F / 7, 6.0F / 7, 3.0F / 7}, kTangent{3.0F / 7, 2.0F / 7, -6.0F / 7};
        const float closeness = 1 + dot(normal, kPole);
        const Float3 turned = closeness > 1e-3F ? kTangent - (kPole + normal) * (dot(normal, kTangent) / closeness)
                                                : kTangent - normal * dot(normal, kTangent);
        const Float3 tangent = normalized(turned);
        return {tangent, cross(normal, tangent), normal};
    }

    Float3 to_world(Float3 local) const { return tangent * local.x + bitangent * local.y + normal * local.z; }
    Float2 project(Float3 world) const { return {dot(world, tangent), dot(world, bitangent)}; }
};

}  // namespace gloam::bake
