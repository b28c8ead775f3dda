#include "bake/files/polygon.h"

#include <numeric>

namespace gloam::bake {

Float3 area_normal(std::span<const Float3> corners) {
    Float3 sum;
    for (size_t i = 2; i < corners.size(); ++i) sum = sum + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    return sum;
}

bool triangulate(std::span<const Float3> corners, std::vector<Triangle>& triangles) {
    triangles.clear();
    const auto count = uint32_t(corners.size());
    const Float3 normal = area_normal(corners);
    const auto turn = [&](Float3 a, Float3 b, Float3 c) { return dot(cross(b - a, c - a), normal); };
    std::vector<uint32_t> reflex;
    for (uint32_t i = 0; i < count && count > 3; ++i)
        if (turn(corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]) < 0) reflex.push_back(i);
    if (reflex.empty()) {
        for (uint32_t i = 2; i < count; ++i) triangles.push_back({0, i - 1, i});
        return true;
    }
    if (count > kMostConcaveCorners) return false;

    // Ear clipping. Only a reflex corner can lie in an ear.
    const auto is_ear = [&](Float3 a, Float3 b, Float3 c) {
        return turn(a, b, c) >= 0 && std::ranges::none_of(reflex, [&](uint32_t i) {
                   const Float3 p = corners[i];
                   return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
               });
    };
    std::vector<uint32_t> next(count);
    std::iota(next.begin(), next.end(), 1U);
    next.back() = 0;
    // A face that crosses itself may have no ear. After one vain lap its corners are clipped as they come.
    bool tangled = false;
    for (uint32_t a = 0, left = count, misses = 0; left > 2; a = next[a]) {
        const uint32_t b = next[a], c = next[b];
        if (!tangled && left > 3 && !is_ear(corners[a], corners[b], corners[c])) {
            tangled = ++misses > left;
            continue;
        }
        triangles.push_back({a, b, c});
        next[a] = c;
        std::erase(reflex, b);
        misses = 0;
        --left;
    }
    return true;
}

}  // namespace gloam::bake
