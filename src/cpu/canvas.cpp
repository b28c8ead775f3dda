#include "cpu/canvas.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/canvas.cpp"
#include <hwy/foreach_target.h>

#include "cpu/look-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

HWY_INLINE void put(Rgb light, const Canvas& canvas, int x, int y) {
    float* red = canvas.row(y) + x;
    store(light.red, red);
    store(light.green, red + canvas.pitch);
    store(light.blue, red + 2 * canvas.pitch);
}

}  // namespace

void draw_glow_row(const PatchLists& glows, const uint32_t* glow_texels, const Canvas& to, int y) {
    for (int x = 0; x < to.width; x += kLanes) {
        const Records records = records_of(glows.at(x, y), glow_texels);
        put(with_glows(rgb_of(0, 0, 0), records, columns_from(0), float(y % kPatchSide)), to, x, y);
    }
}

void blur_row(Blur blur, bool is_vertical, const Canvas& from, const Canvas& to, int y) {
    for (int x = 0; x < to.width; x += kLanes) {
        put(blurred(from, blur, !is_vertical, is_vertical, columns_from(x), float(y)), to, x, y);
    }
}

void untaint_row(const PatchLists& walls, gloam_color ambient, const Canvas& from, const Canvas& to, int y) {
    const Rgb dark = rgb_of(ambient.r, ambient.g, ambient.b);
    for (int x = 0; x < to.width; x += kLanes) {
        put(untainted(from, records_of(walls.at(x, y)), dark, columns_from(x), float(y)), to, x, y);
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

namespace {

/// One channel of one row of a tile.
void copy_row(const TileSum& sum, ptrdiff_t y, float (TileSum::Block::*channel)[16], float ambient, float* to) {
    for (int column = 0; column < kTileSide / kPatchSide; ++column, to += kPatchSide) {
        const ptrdiff_t patch = y / kPatchSide * 4 + column;
        if (!(sum.started >> patch & 1)) {
            std::fill_n(to, kPatchSide, ambient);
            continue;
        }
        const TileSum::Block* blocks = &sum.patches[patch][y % kPatchSide / kBlockSide * 4];
        for (ptrdiff_t i = 0; i < 4; ++i) {
            std::memcpy(to + i * kBlockSide, &(blocks[i].*channel)[y % kBlockSide * kBlockSide],
                        kBlockSide * sizeof(float));
        }
    }
}

}  // namespace

Canvas CanvasMemory::canvas_for(const Grid& grid) {
    const ptrdiff_t pitch = ptrdiff_t{squares_across(grid.width, kPatchSide)} * kPatchSide;
    const size_t count = size_t(3 * pitch * grid.height) + size_t{3} * Canvas::kSlack;
    if (count > values_.size()) {
        values_ = std::vector<float>();
        values_.resize(count + count / 8);  // With room for a camera that is zooming.
    }
    float* const first = values_.data() + Canvas::kSlack;
    const size_t to_cache_line = -reinterpret_cast<uintptr_t>(first) % 64 / sizeof(float);
    return {first + to_cache_line, grid.width, grid.height, pitch};
}

void store_tile(const TileSum& sum, Square tile, const Canvas& canvas) {
    const int left = std::max(0, -tile.x), width = std::min(kTileSide, canvas.width - tile.x) - left;
    if (width <= 0) return;
    for (int y = std::max(0, -tile.y); y < std::min(kTileSide, canvas.height - tile.y); ++y) {
        float* line = canvas.row(tile.y + y) + tile.x + left;
        const auto copy = [&](float(TileSum::Block::* channel)[16], float ambient) {
            float ragged[kTileSide];
            copy_row(sum, y, channel, ambient, width == kTileSide ? line : ragged);
            if (width < kTileSide) std::copy_n(ragged + left, width, line);
            line += canvas.pitch;
        };
        copy(&TileSum::Block::red, sum.ambient.r);
        copy(&TileSum::Block::green, sum.ambient.g);
        copy(&TileSum::Block::blue, sum.ambient.b);
    }
}

void draw_glows(Target target, Workers& workers, const PatchLists& glows, const GlowTextures& textures,
                const Canvas& to) {
    const auto draw_row = GLOAM_COPY_FOR(target, draw_glow_row);
    workers.for_each_row(to.height, [&](int y) { draw_row(glows, textures.texels().data(), to, y); });
}

void blur(Target target, Workers& workers, Blur blur, const Canvas& canvas, const Canvas& spare) {
    const auto blur_row = GLOAM_COPY_FOR(target, blur_row);
    const int radius = int(blur.radius);
    workers.for_each_row(canvas.height, [&](int y) { blur_row(blur, false, canvas, spare, y); });
    workers.for_each_row(canvas.height - 2 * radius, [&](int y) { blur_row(blur, true, spare, canvas, y + radius); });
}

void untaint(Target target, Workers& workers, const PatchLists& walls, gloam_color ambient, const Canvas& from,
             const Canvas& to) {
    const auto untaint_row = GLOAM_COPY_FOR(target, untaint_row);
    workers.for_each_row(to.height - 2, [&](int y) { untaint_row(walls, ambient, from, to, y + 1); });
}

}  // namespace gloam
#endif
