// Finding points that meet.
#pragma once

#include "geometry/vec2.h"
#include "support/hash.h"

namespace gloam {

/// The same for points in one unit square. The squares' sides are off round numbers, where corners tend to lie.
inline uint64_t hash_of_square(Vec2 point) {
    const auto whole = [](double value) { return uint64_t(int64_t(std::clamp(value, -1e18, 1e18) + 0.37)); };
    return mixed(mixed(0, whole(point.x)), whole(point.y));
}

}  // namespace gloam
