// Triangles on a grid of texels. Texel (x, y) has its centre at (x + 0.5, y + 0.5).
#pragma once

#include <array>

#include "bake/vectors.h"

namespace gloam::bake {

using Triangle2 = std::array<Float2, 3>;

/// How far from a texel's centre, along each axis, bilinear filtering gives it any weight that 8 bits could show.
inline constexpr float kBilinearReach = 1 - 1.0F / 256;

inline float signed_area(const Triangle2& t) { return cross(t[1] - t[0], t[2] - t[0]) / 2; }

/// Texels `begin` up to but not including `end`, along one axis.
struct Span {
    int begin = 0, end = 0;

    /// Those whose centres lie from `low` to `high`.
    static Span of_centres(float low, float high) { return {-floored(0.5F - low), floored(high - 0.5F) + 1}; }
    Span within(Span limits) const { return {std::max(begin, limits.begin), std::min(end, limits.end)}; }

    /// Without SSE 4.1, std::floor is several times slower.
    static int floored(float value) { return int(value) - (value < float(int(value)) ? 1 : 0); }
};

inline Span rows_reached(const Triangle2& t, float reach) {
    return Span::of_centres(std::min({t[0].y, t[1].y, t[2].y}) - reach, std::max({t[0].y, t[1].y, t[2].y}) + reach);
}

/// The texels of row `y` whose centres are within `reach` of the triangle along both axes.
inline Span columns_reached(const Triangle2& t, int y, float reach) {
    const float top = float(y) + 0.5F - reach, bottom = float(y) + 0.5F + reach;
    float low = kInfinity, high = -kInfinity;
    for (size_t k = 0; k < 3; ++k) {
        Float2 a = t[k], b = t[k == 2 ? 0 : k + 1];
        if (a.y > b.y) std::swap(a, b);
        if (a.y > bottom || b.y < top) continue;
        const float enters = a.y < top ? a.x + (b.x - a.x) * ((top - a.y) / (b.y - a.y)) : a.x;
        const float leaves = b.y > bottom ? a.x + (b.x - a.x) * ((bottom - a.y) / (b.y - a.y)) : b.x;
        low = std::min({low, enters, leaves});
        high = std::max({high, enters, leaves});
    }
    return low <= high ? Span::of_centres(low - reach, high + reach) : Span{};
}

/// Calls visit(x, y) for each texel whose centre is inside the triangle and clear of its edges,
/// so that triangles that merely touch never visit the same texel.
template <class Visit>
void for_each_texel_inside(const Triangle2& t, Visit&& visit) {
    constexpr float kClear = 0.01F;
    const Span rows = rows_reached(t, -kClear);
    for (int y = rows.begin; y < rows.end; ++y) {
        const float centre = float(y) + 0.5F;
        float low = kInfinity, high = -kInfinity;
        for (size_t k = 0; k < 3; ++k) {
            const Float2 a = t[k], b = t[k == 2 ? 0 : k + 1];
            if ((a.y < centre) == (b.y < centre)) continue;
            const float slope = (b.x - a.x) / (b.y - a.y), x = a.x + slope * (centre - a.y);
            const float margin = kClear * (1 + std::abs(slope));
            low = std::min(low, x + margin);
            high = std::max(high, x - margin);
        }
        if (low > high) continue;
        const Span columns = Span::of_centres(low, high);
        for (int x = columns.begin; x < columns.end; ++x) visit(x, y);
    }
}

}  // namespace gloam::bake
