// Directions as whole numbers that keep their order, and wrap round as angles do.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace gloam {

/// Grows from +x towards +y, unevenly, by 2^32 in a full turn and 2^31 in any half turn.
using Bearing = uint32_t;

inline Bearing bearing_of(float x, float y) {
    const auto quarter = Bearing(int32_t(y / (std::abs(x) + std::abs(y) + 1e-30F) * 0x1p30F));
    return x < 0 ? (1U << 31) - quarter : quarter;
}

/// A sun's rays all have one direction, so they are ordered by their distance to its `perp` side of the origin.
inline Bearing bearing_of_lane(float distance) {
    const Bearing size = std::bit_cast<Bearing>(std::abs(distance)) >> 1;
    return (1U << 31) + (distance < 0 ? -size : size);
}

/// Of the four lines that touch both the source and one end of a caster: the lower of each pair first.
struct Tangents {
    Bearing start[2], end[2];
};

}  // namespace gloam
