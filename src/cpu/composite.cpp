#include "cpu/composite.h"

#include <bit>

#include "cpu/pixel_format.h"
#include "support/srgb.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/composite.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

template <int kIndex>
HWY_INLINE Real share_in_byte(Int pixels) {
    return to_real(shifted_right<8 * kIndex>(pixels) & Int(255)) * (1.0F / 255);
}

/// Replaces the light of those of `count` pixels, from (x, y) on, whose feet are lower down.
template <size_t kLightBytes>
void take_light_at_feet(const gloam_composite_def& images, int x, int y, int count, uint8_t* lighting) {
    const int red = images.feet.format == GLOAM_FORMAT_BGRA8 ? 2 : 0;
    const uint8_t* foot = pixel_address(images.feet, x, y);
    const uint8_t* column = pixel_address(images.light, x, 0);
    for (int i = 0; i < count; ++i, foot += 4, column += kLightBytes, lighting += kLightBytes) {
        const int row = row_of_foot(y, foot[red], foot[1], images.light.height);
        if (row != y) std::memcpy(lighting, column + row * images.light.stride, kLightBytes);
    }
}

}  // namespace

void composite_row(const gloam_composite_def& images, const Compositing& settings, int y) {
    constexpr int kChunk = 16 * kLanes;  // Pixels, copied so that they are aligned and fill whole groups of lanes.
    alignas(64) int32_t pixels[kChunk] = {}, receivers[kChunk] = {}, emissive[kChunk] = {};
    alignas(64) uint8_t lighting[kChunk * bytes_per_pixel(GLOAM_FORMAT_RGBA32F)] = {};
    const ptrdiff_t light_bytes = bytes_per_pixel(images.light.format);
    const auto take_from_feet = light_bytes == 4   ? take_light_at_feet<4>
                                : light_bytes == 8 ? take_light_at_feet<8>
                                                   : take_light_at_feet<16>;
    const float* linear_of = linear_of_bytes().data();
    const bool clamps = settings.encoding.clamps;
    const Dither dither = dither_at(columns_from(0), float(y), settings.encoding.dithers);
    const Rgb ambient = toned(rgb_of(settings.ambient.r, settings.ambient.g, settings.ambient.b), clamps);
    for (int x = 0; x < images.out.width; x += kChunk) {
        const int count = std::min(kChunk, images.out.width - x);
        const auto fetch = [&](const gloam_image& image, void* to) {
            if (image.pixels)
                std::memcpy(to, pixel_address(image, x, y), size_t(count * bytes_per_pixel(image.format)));
        };
        fetch(images.art, pixels);
        fetch(images.light, lighting);
        if (images.feet.pixels) take_from_feet(images, x, y, count, lighting);
        fetch(images.receivers, receivers);
        fetch(images.emissive, emissive);
        for (int i = 0; i < count; i += kLanes) {
            Rgb light = decode_toned(lighting + i * light_bytes, images.light.format, clamps, linear_of);
            if (images.receivers.pixels) {
                const Int mask = load(receivers + i);
                const Real red =
                    images.receivers.format == GLOAM_FORMAT_BGRA8 ? share_in_byte<2>(mask) : share_in_byte<0>(mask);
                light = received(light, ambient, red, share_in_byte<1>(mask));
            }
            const Int art = load(pixels + i);
            Rgb color = filtered(unpacked_srgb(art, images.art.format, linear_of), light);
            if (images.emissive.pixels) {
                const Int glow = load(emissive + i);
                color = with_emissive(color, unpacked_srgb(glow, images.emissive.format, linear_of),
                                      share_in_byte<3>(glow));
            }
            store(packed_srgb(color, dither, images.out.format) | (art & Int(kAlphaBits)), pixels + i);
        }
        std::memcpy(pixel_address(images.out, x, y), pixels, count * sizeof(int32_t));
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

void composite(Target target, Workers& workers, const gloam_composite_def& images, const Compositing& settings) {
    const auto composite_row = GLOAM_COPY_FOR(target, composite_row);
    workers.for_each_row(images.out.height, [&](int y) { composite_row(images, settings, y); });
}

}  // namespace gloam
#endif
