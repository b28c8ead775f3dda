// Small images that have nothing but alpha.
#pragma once

#include "support/rendering.h"

namespace gloam::testing {

struct Alpha {
    int width, height;
    std::vector<uint32_t> pixels;

    Alpha(int columns, int rows) : width(columns), height(rows), pixels(size_t(columns) * rows) {}
    /// '#' is opaque, '+' has an alpha of 128 and '-' of 127.
    Alpha(std::initializer_list<std::string_view> rows) : Alpha(int(rows.begin()->size()), int(rows.size())) {
        paint([&](int x, int y) {
            const char mark = rows.begin()[y][x];
            return mark == '#' ? 255 : mark == '+' ? 128 : mark == '-' ? 127 : 0;
        });
    }

    template <class Painter>
    Alpha& paint(Painter&& alpha_at) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) pixels[size_t(y) * width + x] = uint32_t(alpha_at(x, y)) << 24;
        }
        return *this;
    }
    int at(int x, int y) const { return int(pixels[size_t(y) * width + x] >> 24); }
    gloam_image image() const {
        return gloam_image_packed(const_cast<uint32_t*>(pixels.data()), width, height, GLOAM_FORMAT_RGBA8);
    }
};

}  // namespace gloam::testing
