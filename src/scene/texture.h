// A picture that the scene keeps for its objects.
#pragma once

#include <gloam/gloam.h>

#include <vector>

namespace gloam {

struct Texture {
    int width = 0, height = 0;
    std::vector<uint32_t> pixels;  ///< Packed rows of sRGB with straight alpha; red is the low byte.
    uint64_t revision = 0;         ///< Changes with the pixels, and is unique in the scene.
};

/// Zero for null.
inline gloam_vec2 half_size_of(const Texture* texture) {
    return texture ? gloam_vec2{texture->width / 2.0, texture->height / 2.0} : gloam_vec2{0, 0};
}

}  // namespace gloam
