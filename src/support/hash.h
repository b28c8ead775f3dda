// Keys that change whenever what went into them does.
#pragma once

#include <cstdint>

namespace gloam {

inline uint64_t mixed(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    return hash ^ hash >> 29;
}

}  // namespace gloam
