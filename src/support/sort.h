// Sorting in time proportional to the count.
#pragma once

#include <array>
#include <utility>

#include "support/arena.h"

namespace gloam {

/// Orders by the top 24 bits at least, in a way that depends only on the values and their order.
inline std::span<uint64_t> sorted_by_top_bits(std::span<uint64_t> values, Arena& scratch) {
    if (values.size() < 64) return std::ranges::sort(values), values;
    std::span<uint64_t> other = scratch.allocate<uint64_t>(values.size());
    for (int shift = 40; shift < 64; shift += 8) {
        std::array<uint32_t, 256> places{};
        for (const uint64_t value : values) ++places[value >> shift & 255];
        uint32_t total = 0;
        for (uint32_t& place : places) total += std::exchange(place, total);
        for (const uint64_t value : values) other[places[value >> shift & 255]++] = value;
        std::swap(values, other);
    }
    return values;
}

}  // namespace gloam
