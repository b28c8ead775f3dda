#include "cpu/finish.h"

#include "cpu/write_tile.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/finish.cpp"
#include <hwy/foreach_target.h>

#include "cpu/look-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

template <gloam_format kFormat>
HWY_INLINE void write_pixels(Rgb light, bool clamps, const Dither& dither, int skipped, int count, uint8_t* to) {
    constexpr ptrdiff_t kPixelBytes = bytes_per_pixel(kFormat);
    alignas(64) uint8_t pixels[kLanes * kPixelBytes];
    encode<kFormat>(light, clamps, dither, pixels);
    if (count == kLanes) {
        std::memcpy(to, pixels, sizeof pixels);
    } else {
        std::memcpy(to, pixels + skipped * kPixelBytes, size_t(count * kPixelBytes));
    }
}

}  // namespace

/// From the pixel `left` up to `right`. `line` has the light from `left` on; if it is null, `canvas` is enlarged.
void finish_row(const Finisher& job, const Canvas& canvas, float* line, int left, int right, int y) {
    const Finish finish = job.plan.finish;
    const bool clamps = job.plan.encoding.clamps;
    const Dither dither = dither_at(columns_from(0), float(y), job.plan.encoding.dithers);
    const uint32_t* glow_texels = job.lists.textures.texels().data();
    const Real center_y = float(y) + 0.5F;
    for (int x = left - left % kPatchSide; x < right; x += kPatchSide) {
        const Real center_x = columns_from(x) + 0.5F;
        Rgb light =
            line ? texels(canvas, line + (x - left), 0, 0)
                 : enlarged(canvas, finish, records_of(job.lists.walls.near_pixels.at(x, y)), center_x, center_y);
        light = finished(light, finish, job.bloom, records_of(job.lists.glows.at(x, y), glow_texels), float(x),
                         float(y - y % kPatchSide), center_x, center_y);

        const int skipped = std::max(left - x, 0), count = std::min(right - x, kLanes) - skipped;
        uint8_t* const to = pixel_address(job.image, x + skipped, y);
        switch (job.image.format) {
            case GLOAM_FORMAT_RGBA8: write_pixels<GLOAM_FORMAT_RGBA8>(light, clamps, dither, skipped, count, to); break;
            case GLOAM_FORMAT_BGRA8: write_pixels<GLOAM_FORMAT_BGRA8>(light, clamps, dither, skipped, count, to); break;
            case GLOAM_FORMAT_RGBA16F:
                write_pixels<GLOAM_FORMAT_RGBA16F>(light, clamps, dither, skipped, count, to);
                break;
            case GLOAM_FORMAT_RGBA32F:
                write_pixels<GLOAM_FORMAT_RGBA32F>(light, clamps, dither, skipped, count, to);
                break;
        }
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

namespace {

bool has_any(const PatchLists& lists, int left, int top, int right, int bottom) {
    for (int y = top - top % kPatchSide; y < bottom && !lists.empty(); y += kPatchSide) {
        for (int x = left - left % kPatchSide; x < right; x += kPatchSide) {
            if (!lists.at(x, y).empty()) return true;
        }
    }
    return false;
}

}  // namespace

void Finisher::finish_tile(const TileSum& sum, Square tile, Arena& scratch) const {
    const int left = std::max(tile.x, 0), right = std::min(tile.x + kTileSide, image.width);
    const int top = std::max(tile.y, 0), bottom = std::min(tile.y + kTileSide, image.height);
    if (left >= right) return;
    if (!changes_light(plan.finish) && !has_any(lists.glows, left, top, right, bottom)) {
        return write_tile(target, sum, tile, image, plan.encoding);
    }
    const Arena::Scope scope(scratch);
    const std::span<float> values = scratch.allocate<float>(3 * kTileSide * kTileSide + 2 * Canvas::kSlack);
    std::ranges::fill(values.first(Canvas::kSlack), 0);
    std::ranges::fill(values.last(Canvas::kSlack), 0);
    const Canvas canvas{&values[Canvas::kSlack], kTileSide, kTileSide, kTileSide};
    store_tile(sum, {0, 0, kTileSide}, canvas);
    const auto finish_row = GLOAM_COPY_FOR(target, finish_row);
    for (int y = top; y < bottom; ++y)
        finish_row(*this, canvas, canvas.row(y - tile.y) + (left - tile.x), left, right, y);
}

void Finisher::finish_all(const Canvas& light, Workers& workers) const {
    const auto finish_row = GLOAM_COPY_FOR(target, finish_row);
    workers.for_each_row(image.height, [&](int y) { finish_row(*this, light, nullptr, 0, image.width, y); });
}

}  // namespace gloam
#endif
