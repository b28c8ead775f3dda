#include "cpu/finish.h"

#include <hwy/cache_control.h>

#include "cpu/write_tile.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/finish.cpp"
#include <hwy/foreach_target.h>

#include "cpu/look-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

using Group = TileSum::Block;  // Here its sixteen pixels are in a row.

HWY_INLINE Rgb light_of(const Group& group) { return {load(group.red), load(group.green), load(group.blue)}; }

HWY_INLINE void put(Rgb light, Group& group) {
    store(light.red, group.red);
    store(light.green, group.green);
    store(light.blue, group.blue);
}

/// Part of a row, from the left of a patch. Its pixels go through each stage together: short loops stay in registers.
struct Stretch {
    static constexpr int kMostGroups = 8;

    int left, y, groups;
    Group light[kMostGroups];

    int x_of(int group) const { return left + group * kLanes; }
};

/// Interpolates a canvas going down an area. Each row of texels is stretched only once.
class Interpolator {
public:
    Interpolator(const Canvas& canvas, Placement placement, const Area& area, Arena& scratch)
        : canvas_(canvas),
          placement_(placement),
          left_(area.left - area.left % kPatchSide),
          upper_(scratch.allocate<Group>(squares_across(area.right - left_, kLanes))),
          lower_(scratch.allocate<Group>(upper_.size())) {}

    void go_down_to(int y) {
        v_ = (float(y) + 0.5F) * placement_.step + placement_.offset_y;
        const int row = int(v_);
        if (row == row_) return;
        std::swap(upper_, lower_);
        if (row != row_ + 1) stretch(row, upper_);
        stretch(row + 1, lower_);
        row_ = row;
    }

    /// Where the row is among the texels.
    float v() const { return v_; }
    HWY_INLINE Rgb at(int x) const {
        const size_t group = size_t(x - left_) / kLanes;
        return blended(light_of(upper_[group]), light_of(lower_[group]), v_ - float(row_));
    }

private:
    HWY_NOINLINE void stretch(int row, std::span<Group> groups) const {
        const Canvas canvas = canvas_;
        const Real step = placement_.step, offset = placement_.offset_x;
        Real x = columns_from(left_) + 0.5F;
        for (Group& group : groups) {
            const Real u = fma(x, step, offset), column = floor(u);
            const Taps taps = taps_at(canvas, column, float(row));
            put(blended(texels(canvas, taps, 0, 0), texels(canvas, taps, 1, 0), u - column), group);
            x = x + float(kLanes);
        }
    }

    Canvas canvas_;
    Placement placement_;
    int left_, row_ = -2;
    float v_ = 0;
    std::span<Group> upper_, lower_;
};

HWY_NOINLINE void mind_walls(const Finisher& job, const Canvas canvas, float v, Stretch& stretch) {
    const std::span<const Quad>* walls = job.lists.walls.near_pixels.row_from(stretch.left, stretch.y);
    for (int group = 0; walls && group < stretch.groups; ++group) {
        bool is_near = false;
        for (const Quad wall : walls[group]) is_near = is_near || is_level_with(wall, v, kNeighborReach);
        if (!is_near) continue;
        const Real x = columns_from(stretch.x_of(group)) + 0.5F;
        put(enlarged(canvas, job.plan.finish, records_of(walls[group]), x, float(stretch.y) + 0.5F),
            stretch.light[group]);
    }
}

HWY_NOINLINE void apply_effects(const Finisher& job, const Interpolator* bloom, Stretch& stretch) {
    const Finish finish = job.plan.finish;
    const std::span<const Quad>* glows = job.lists.glows.row_from(stretch.left, stretch.y);
    const auto top = float(stretch.y - stretch.y % kPatchSide);
    const Real y = float(stretch.y) + 0.5F;
    for (int group = 0; group < stretch.groups; ++group) {
        const Records records = glows ? records_of(glows[group], job.lists.textures.texels().data()) : Records{};
        const int left = stretch.x_of(group);
        Rgb light = light_of(stretch.light[group]);
        if (bloom) light = plus_scaled(light, bloom->at(left), finish.bloom_gain);
        put(finished(light, finish, records, float(left), top, columns_from(left) + 0.5F, y), stretch.light[group]);
    }
}

/// Only the pixels from `left` up to `right`.
template <gloam_format kFormat>
HWY_NOINLINE void write_as(const Finisher& job, const Stretch& stretch, const Dither& dither, int left, int right) {
    constexpr ptrdiff_t kPixelBytes = bytes_per_pixel(kFormat);
    alignas(64) uint8_t pixels[kPixelBytes * kLanes * Stretch::kMostGroups];
    const bool clamps = job.plan.encoding.clamps;
    for (ptrdiff_t group = 0; group < stretch.groups; ++group) {
        encode<kFormat>(light_of(stretch.light[group]), clamps, dither, pixels + group * kLanes * kPixelBytes);
    }
    std::memcpy(pixel_address(job.image, left, stretch.y), pixels + (left - stretch.left) * kPixelBytes,
                size_t((right - left) * kPixelBytes));
}

}  // namespace

/// Unless the plan has a layer of light, the canvas has the picture's own pixels from those of `tile` on.
void finish_area(const Finisher& job, const Canvas& canvas, Square tile, const Area& area, Arena& scratch) {
    const bool has_effects = changes_light(job.plan.finish) || !job.lists.glows.empty();
    const auto write = std::array{write_as<GLOAM_FORMAT_RGBA8>, write_as<GLOAM_FORMAT_BGRA8>,
                                  write_as<GLOAM_FORMAT_RGBA16F>, write_as<GLOAM_FORMAT_RGBA32F>}[job.image.format];
    std::optional<Interpolator> light, bloom;
    if (job.plan.light) light.emplace(canvas, job.plan.finish.light, area, scratch);
    if (job.plan.bloom) bloom.emplace(job.bloom, job.plan.finish.bloom, area, scratch);
    Stretch stretch;
    for (int y = stretch.y = area.top; y < area.bottom; stretch.y = ++y) {
        const Dither dither = dither_at(columns_from(0), float(y), job.plan.encoding.dithers);
        if (light) light->go_down_to(y);
        if (bloom) bloom->go_down_to(y);
        // The hardware does not foresee a walk down a tile.
        for (int x = area.left; !light && x < area.right; x += 4) {
            hwy::Prefetch(pixel_address(job.image, x, std::min(y + 2, area.bottom - 1)));
        }
        for (stretch.left = area.left - area.left % kPatchSide; stretch.left < area.right;
             stretch.left = stretch.x_of(stretch.groups)) {
            stretch.groups = std::min(squares_across(area.right - stretch.left, kLanes), Stretch::kMostGroups);
            if (light) {
                for (int group = 0; group < stretch.groups; ++group)
                    put(light->at(stretch.x_of(group)), stretch.light[group]);
                mind_walls(job, canvas, light->v(), stretch);
            } else {
                for (int group = 0; group < stretch.groups; ++group) {
                    put(texels(canvas, canvas.row(y - tile.y), stretch.x_of(group) - tile.x, 0), stretch.light[group]);
                }
            }
            if (has_effects) apply_effects(job, bloom ? &*bloom : nullptr, stretch);
            write(job, stretch, dither, std::max(area.left, stretch.left),
                  std::min(stretch.x_of(stretch.groups), area.right));
        }
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

namespace {

constexpr int kRowsInBand = 32;

bool has_any(const PatchLists& lists, const Area& area) {
    for (int y = area.top - area.top % kPatchSide; y < area.bottom && !lists.empty(); y += kPatchSide) {
        for (int x = area.left - area.left % kPatchSide; x < area.right; x += kPatchSide) {
            if (!lists.at(x, y).empty()) return true;
        }
    }
    return false;
}

}  // namespace

void Finisher::finish_tile(const TileSum& sum, Square tile, Arena& scratch) const {
    const Area area{std::max(tile.x, 0), std::max(tile.y, 0), std::min(tile.x + kTileSide, image.width),
                    std::min(tile.y + kTileSide, image.height)};
    if (area.left >= area.right) return;
    if (!changes_light(plan.finish) && !has_any(lists.glows, area))
        return write_tile(target, sum, tile, image, plan.encoding);
    const Arena::Scope scope(scratch);
    const std::span<float> values = scratch.allocate<float>(3 * kTileSide * kTileSide + 2 * Canvas::kSlack);
    std::ranges::fill(values.first(Canvas::kSlack), 0);
    std::ranges::fill(values.last(Canvas::kSlack), 0);
    const Canvas canvas{&values[Canvas::kSlack], kTileSide, kTileSide, kTileSide};
    store_tile(sum, {0, 0, kTileSide}, canvas);
    GLOAM_COPY_FOR(target, finish_area)(*this, canvas, tile, area, scratch);
}

void Finisher::finish_all(const Canvas& light, Workers& workers) const {
    workers.for_each(squares_across(image.height, kRowsInBand), [&](size_t band, Arena& scratch) {
        const int top = int(band) * kRowsInBand;
        const Area area{0, top, image.width, std::min(top + kRowsInBand, image.height)};
        GLOAM_COPY_FOR(target, finish_area)(*this, light, {}, area, scratch);
    });
}

}  // namespace gloam
#endif
