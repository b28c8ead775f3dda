// Addressing the pixels of a caller's image.
#pragma once

#include <gloam/gloam.h>

namespace gloam {

constexpr ptrdiff_t bytes_per_pixel(gloam_format format) {
    return format == GLOAM_FORMAT_RGBA32F ? 16 : format == GLOAM_FORMAT_RGBA16F ? 8 : 4;
}

/// The image's stride must not be zero.
inline uint8_t* pixel_address(const gloam_image& image, int x, int y) {
    return static_cast<uint8_t*>(image.pixels) + y * image.stride + x * bytes_per_pixel(image.format);
}

}  // namespace gloam
