// Neighbouring texels trace different directions, in a pattern that repeats every few texels. The mean over exactly one
// repeat has each direction once, so it has no noise left. It keeps within a texel's room, and so stops at every edge.
#pragma once

#include "bake/texels.h"

namespace gloam::bake {

/// The pattern's repeat, in texels along each axis, and its number of places.
inline constexpr uint32_t kPeriod = 4, kPhases = kPeriod * kPeriod;

/// A texel's place in the pattern. Any square of 2 x 2 has each value of phase / 4 once.
inline uint32_t phase_of(uint32_t texel, uint32_t size) {
    const uint32_t x = texel % size, y = texel / size;
    return (x & 1) << 2 | (y & 1) << 3 | (x & 2) >> 1 | (y & 2);
}

struct Pooled {
    Plane<float> means;
    Plane<uint8_t> supports;  ///< How many places of the pattern went into each mean: fewer in a narrow or small chart.
};

/// Averages each texel with its neighbours over `Period` texels each way, which is 2 or kPeriod.
template <uint32_t Period>
Pooled pool(const Texels& texels, const Plane<float>& values, const Jobs& jobs);

}  // namespace gloam::bake
