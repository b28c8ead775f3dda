#include "cpu/tile_relief.h"

#include <bit>
#include <cstring>

#include "cpu/pixel_format.h"
#include "support/arena.h"
#include "support/channels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/tile_relief.cpp"
#include <hwy/foreach_target.h>

#include "cpu/patch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

void encode_directions(const TileSum::Block* blocks, gloam_color ambient, int32_t* words) {
    for (ptrdiff_t i = 0; i < kLanes; ++i) {
        const Texel texel = encoded_direction(read(blocks[i]), {ambient.r, ambient.g, ambient.b});
        store(rounded(texel.red) | shifted_left<8>(rounded(texel.green)) | shifted_left<16>(rounded(texel.blue)) |
                  shifted_left<24>(rounded(texel.alpha)),
              words + i * kLanes);
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {
namespace {

constexpr int kPatchPixels = kPatchSide * kPatchSide;

/// Calls `copy(pixels, words, bytes)` for each row of each block, as far as it is inside the image.
template <class Copy>
void each_run(const gloam_image& image, Square patch, int32_t* words, Copy&& copy) {
    const bool inside = patch.x >= 0 && patch.x + kPatchSide <= image.width;
    for (int y = std::max(-patch.y, 0); y < std::min(image.height - patch.y, kPatchSide); ++y) {
        const auto words_at = [&](int x) { return words + ptrdiff_t{y / 4 * 64 + x / 4 * 16 + y % 4 * 4 + x % 4}; };
        uint8_t* const row = pixel_address(image, 0, patch.y + y);
        if (inside) {
            for (int x = 0; x < kPatchSide; x += 4) copy(row + ptrdiff_t{4} * (patch.x + x), words_at(x), 16);
            continue;
        }
        for (int x = std::max(-patch.x, 0); x < std::min(image.width - patch.x, kPatchSide); ++x) {
            copy(row + ptrdiff_t{4} * (patch.x + x), words_at(x), 4);
        }
    }
}

}  // namespace

const int32_t* TileRelief::normals_of(uint32_t patch) {
    int32_t* words = normals[patch];
    if (fetched >> patch & 1) return words;
    fetched |= 1U << patch;
    std::fill_n(words, kPatchPixels, 0);
    each_run(images->normals, tile.child(int(patch)), words,
             [](const uint8_t* pixels, int32_t* to, size_t bytes) { std::memcpy(to, pixels, bytes); });
    if (images->normals.format == GLOAM_FORMAT_BGRA8) swap_red_and_blue(std::span(words, kPatchPixels));
    return words;
}

void TileRelief::write_directions(Target target, gloam_color ambient) {
    constexpr int32_t kUnlit = 0x00FF8080;
    for (int patch = 0; patch < 16; ++patch) {
        int32_t words[kPatchPixels];
        if (directions->started >> patch & 1) {
            GLOAM_COPY_FOR(target, encode_directions)(directions->patches[patch], ambient, words);
        } else {
            std::ranges::fill(words, kUnlit);
        }
        if (images->directions.format == GLOAM_FORMAT_BGRA8) swap_red_and_blue(std::span(words, kPatchPixels));
        each_run(images->directions, tile.child(patch), words,
                 [](uint8_t* pixels, const int32_t* from, size_t bytes) { std::memcpy(pixels, from, bytes); });
    }
}

}  // namespace gloam
#endif
