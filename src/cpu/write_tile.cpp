#include "cpu/write_tile.h"

#include <bit>

#include "cpu/pixel_format.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/write_tile.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

template <gloam_format kFormat>
void write_as(const TileSum& sum, Square tile, const gloam_image& image, Encoding encoding) {
    constexpr ptrdiff_t kPixelBytes = bytes_per_pixel(kFormat), kBlockRowBytes = kBlockSide * kPixelBytes;
    constexpr int kBlocksAcross = kTileSide / kBlockSide;
    using Encoded = uint8_t[kBlockSide][kBlockRowBytes];
    alignas(64) Encoded ambient, blocks[kBlocksAcross];
    // The pattern repeats with the blocks.
    const Dither dither =
        dither_at(load(kLaneX) + (float(tile.x) - 0.5F), load(kLaneY) + (float(tile.y) - 0.5F), encoding.dithers);
    encode<kFormat>({sum.ambient.r, sum.ambient.g, sum.ambient.b}, encoding.clamps, dither, ambient);

    const int left = std::max(0, -tile.x), width = std::min(kTileSide, image.width - tile.x) - left;
    const int first_row = std::max(0, -tile.y), end_row = std::min(kTileSide, image.height - tile.y);
    if (width <= 0) return;
    const ptrdiff_t stride = image.stride;
    uint8_t* const first_line = pixel_address(image, tile.x + left, 0);
    for (int top = first_row / kBlockSide * kBlockSide; top < end_row; top += kBlockSide) {
        for (int column = 0; column < 4; ++column) {
            const int patch = top / kPatchSide * 4 + column;
            for (int i = 0; i < 4; ++i) {
                const TileSum::Block& block = sum.patches[patch][top % kPatchSide + i];
                if (sum.started >> patch & 1) {
                    encode<kFormat>({load(block.red), load(block.green), load(block.blue)}, encoding.clamps, dither,
                                    blocks[column * 4 + i]);
                } else {
                    std::memcpy(blocks[column * 4 + i], ambient, sizeof ambient);
                }
            }
        }
        for (int row = std::max(0, first_row - top); row < std::min(kBlockSide, end_row - top); ++row) {
            uint8_t ragged[kTileSide * kPixelBytes];
            uint8_t* const line = first_line + (tile.y + top + row) * stride;
            uint8_t* const to = width == kTileSide ? line : ragged;
            for (int i = 0; i < kBlocksAcross; ++i)
                std::memcpy(to + i * kBlockRowBytes, blocks[i][row], kBlockRowBytes);
            if (width < kTileSide) std::memcpy(line, ragged + left * kPixelBytes, size_t(width * kPixelBytes));
        }
    }
}

}  // namespace

void write_tile(const TileSum& sum, Square tile, const gloam_image& image, Encoding encoding) {
    switch (image.format) {
        case GLOAM_FORMAT_RGBA8: return write_as<GLOAM_FORMAT_RGBA8>(sum, tile, image, encoding);
        case GLOAM_FORMAT_BGRA8: return write_as<GLOAM_FORMAT_BGRA8>(sum, tile, image, encoding);
        case GLOAM_FORMAT_RGBA16F: return write_as<GLOAM_FORMAT_RGBA16F>(sum, tile, image, encoding);
        case GLOAM_FORMAT_RGBA32F: return write_as<GLOAM_FORMAT_RGBA32F>(sum, tile, image, encoding);
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void gloam::write_tile(Target target, const TileSum& sum, Square tile, const gloam_image& image, Encoding encoding) {
    GLOAM_COPY_FOR(target, write_tile)(sum, tile, image, encoding);
}
#endif
