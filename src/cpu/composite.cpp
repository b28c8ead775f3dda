#include "cpu/composite.h"

#include <bit>

#include "cpu/pixel_format.h"
#include "cull/span_list.h"
#include "support/srgb.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/composite.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

void composite_row(const gloam_image& art, const gloam_image& light, const gloam_image& out, int y,
                   const float* linear_of) {
    constexpr int kChunk = 16 * kLanes;  // Pixels, copied so that they are aligned and fill whole groups of lanes.
    alignas(64) int32_t pixels[kChunk] = {};
    alignas(64) uint8_t lighting[kChunk * bytes_per_pixel(GLOAM_FORMAT_RGBA32F)] = {};
    const ptrdiff_t light_bytes = bytes_per_pixel(light.format);
    for (int x = 0; x < out.width; x += kChunk) {
        const int count = std::min(kChunk, out.width - x);
        std::memcpy(pixels, pixel_address(art, x, y), count * sizeof(int32_t));
        std::memcpy(lighting, pixel_address(light, x, y), size_t(count * light_bytes));
        for (int i = 0; i < count; i += kLanes) {
            const Int packed = load(pixels + i);
            const Rgb color = unpacked_srgb(packed, art.format, linear_of);
            const Rgb toned = decode_toned(lighting + i * light_bytes, light.format, linear_of);
            const Rgb product{color.red * toned.red, color.green * toned.green, color.blue * toned.blue};
            store(packed_srgb(product, out.format) | (packed & Int(kAlphaBits)), pixels + i);
        }
        std::memcpy(pixel_address(out, x, y), pixels, count * sizeof(int32_t));
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void gloam::composite(Target target, Workers& workers, const gloam_image& art, const gloam_image& light,
                      const gloam_image& out) {
    std::array<float, 256> linear_of{};
    for (size_t byte = 0; byte < linear_of.size(); ++byte) linear_of[byte] = linear_from_srgb(float(byte) / 255);
    constexpr int kRowsInTask = 16;
    const auto composite_row = GLOAM_COPY_FOR(target, composite_row);
    workers.for_each(size_t((out.height + kRowsInTask - 1) / kRowsInTask), [&](size_t task, Arena&) {
        const int top = int(task) * kRowsInTask;
        for (int y = top; y < std::min(top + kRowsInTask, out.height); ++y) {
            composite_row(art, light, out, y, linear_of.data());
        }
    });
}
#endif
