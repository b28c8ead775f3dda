#include "cpu/copy_pixels.h"

#include <cstring>

#include "cpu/pixel_format.h"

namespace gloam {
namespace {

constexpr int kFractionBits = 32;

int64_t fixed_point(double value) { return std::llround(std::ldexp(value, kFractionBits)); }

template <ptrdiff_t kPixelBytes>
void enlarge_row(const gloam_image from, const Affine& source_from_target, int y, int width, uint8_t* to) {
    const Vec2 first = source_from_target(Vec2{0.5, y + 0.5});
    const int64_t step_x = fixed_point(source_from_target.x_axis.x), step_y = fixed_point(source_from_target.x_axis.y);
    int64_t x = fixed_point(first.x), row = fixed_point(first.y);
    const auto whole = [](int64_t place, int count) {
        return std::clamp<int64_t>(place >> kFractionBits, 0, count - 1);
    };
    const uint8_t* line = pixel_address(from, 0, int(whole(row, from.height)));
    for (int i = 0; i < width; ++i, x += step_x, to += kPixelBytes) {
        std::memcpy(to, line + whole(x, from.width) * kPixelBytes, kPixelBytes);
        if (step_y != 0) line = pixel_address(from, 0, int(whole(row += step_y, from.height)));
    }
}

}  // namespace

void copy_pixels(Workers& workers, const gloam_image& from, const gloam_image& to) {
    const ptrdiff_t row_bytes = to.width * bytes_per_pixel(to.format);
    workers.for_each_band(to.height, [&](int top, int end) {
        const int rows_at_once = from.stride == row_bytes && to.stride == row_bytes ? end - top : 1;
        for (int y = top; y < end; y += rows_at_once) {
            std::memcpy(pixel_address(to, 0, y), pixel_address(from, 0, y), size_t(row_bytes * rows_at_once));
        }
    });
}

void enlarge_pixels(Workers& workers, const gloam_image& from, const Affine& source_from_target,
                    const gloam_image& to) {
    const ptrdiff_t pixel_bytes = bytes_per_pixel(to.format);
    const auto enlarge = pixel_bytes == 4 ? enlarge_row<4> : pixel_bytes == 8 ? enlarge_row<8> : enlarge_row<16>;
    const bool is_upright = source_from_target.x_axis.y == 0 && source_from_target.y_axis.x == 0;
    const auto source_row = [&](int y) { return std::floor(source_from_target(Vec2{0.5, y + 0.5}).y); };
    workers.for_each_band(to.height, [&](int top, int end) {
        for (int y = top; y < end; ++y) {
            if (is_upright && y > top && source_row(y) == source_row(y - 1)) {
                std::memcpy(pixel_address(to, 0, y), pixel_address(to, 0, y - 1), size_t(to.width * pixel_bytes));
            } else {
                enlarge(from, source_from_target, y, to.width, pixel_address(to, 0, y));
            }
        }
    });
}

}  // namespace gloam
