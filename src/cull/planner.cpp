#include "cull/planner.h"

#include <utility>

#include "cull/casters.h"
#include "cull/occlusion.h"
#include "cull/source_fit.h"

namespace gloam {
namespace {

/// With more parts than this in range, finding the hidden ones costs less than casting their shadows.
constexpr size_t kCrowd = 512;

Viewport viewport_of(const gloam_view& view, int width, int height) {
    Affine world_from_pixel = Affine::placed(view.center, view.rotation, {1 / view.zoom, 1 / view.zoom});
    world_from_pixel.origin = world_from_pixel(Vec2{-width / 2.0, -height / 2.0});
    return {width, height, world_from_pixel.inverse(), world_from_pixel};
}

double range_of(const Light& light) { return light.def.range * light.world.mean_scale(); }

}  // namespace

/// A light with so much in range that its four quadrants are swept as tasks of their own.
struct Planner::Frame::Crowded {
    size_t index;
    Source source;
    Reach reach;
    Horizon horizon;
    std::array<std::span<const Part>, 4> reached;
};

Planner::Frame::Frame(Planner& planner, const Scene& scene, const gloam_view& view, int width, int height)
    : planner_(planner),
      viewport_(viewport_of(view, width, height)),
      zoom_(view.zoom),
      seen_(viewport_.world_from_pixel(Box{{-1, -1}, {width + 1.0, height + 1.0}})),
      columns_(squares_across(width, kRegionSide)),
      rows_(squares_across(height, kRegionSide)) {
    memory().reset(0);
    planner.boundaries_.begin_frame(scene, view.zoom);

    shining_ = memory().allocate<const Light*>(scene.lights().size());
    size_t count = 0;
    scene.lights().for_each([&](uint32_t index) {
        const Light& light = scene.lights()[index];
        const gloam_color color = light.def.color;
        if (!light.active || light.def.intensity * (color.r + color.g + color.b) == 0) return;
        const Vec2 center = light.world.origin;
        if (length_sq(seen_.nearest(center) - center) < square(range_of(light))) shining_[count++] = &light;
    });
    lights_ = memory().allocate<LightPlan>(count);
    crowded_ = memory().allocate<Crowded*>(count);
    planner.workers_.for_each(count, [&](size_t index, Arena& scratch) { plan_light(index, scratch); });
    if (crowded_count_ > 0) plan_crowded_lights();
    list_lights_by_region();
}

void Planner::Frame::finish() {
    planner_.boundaries_.end_frame();
    memory().reset(memory().wanted());
}

void Planner::Frame::plan_light(size_t index, Arena& scratch) {
    const Light& light = *shining_[index];
    LightPlan& plan = *std::construct_at(&lights_[index]);
    const double range = range_of(light), scale = light.world.mean_scale();
    const Vec2 center = viewport_.pixel_from_world(light.world.origin);
    const Box lit =
        Box::around(center, range * zoom_).clipped({{0, 0}, {viewport_.width - 0.5, viewport_.height - 0.5}});
    if (lit.empty()) return;

    const Surroundings surroundings(planner_.boundaries_, light, scratch);
    const std::optional<Source> source = fit_source(surroundings, {light.world.origin, light.def.radius * scale});
    if (!source) return;

    const double inverse_range = 1 / std::max(range * zoom_, 1e-6), intensity = light.def.intensity;
    const Vec2 source_pixel = viewport_.pixel_from_world(source->center);
    plan.lamp = {.center_x = float(center.x * inverse_range),
                 .center_y = float(center.y * inverse_range),
                 .inverse_range = float(inverse_range),
                 .source_radius = float(source->radius * zoom_),
                 .red = float(light.def.color.r * intensity),
                 .green = float(light.def.color.g * intensity),
                 .blue = float(light.def.color.b * intensity),
                 .unused = 0,
                 .unused_x = 0,
                 .unused_y = 0,
                 .source_x = float(source_pixel.x),
                 .source_y = float(source_pixel.y)};
    const int left = int(lit.low.x) / kRegionSide, top = int(lit.low.y) / kRegionSide;
    plan.extent = {left, top, int(lit.high.x) / kRegionSide - left + 1, int(lit.high.y) / kRegionSide - top + 1};

    Reach reach{Box::around(light.world.origin, range).clipped(seen_).grown(1 / zoom_),
                range + length(source->center - light.world.origin) + 1 / zoom_};
    reach.box.add(Box::around(source->center, source->radius));
    const std::span<Part> parts = scratch.allocate<Part>(kCrowd);
    size_t count = 0;
    if (surroundings.each_part(reach.box, [&](Part part) { return parts[count] = part, ++count < kCrowd; })) {
        return cast_shadows(plan, surroundings, *source, reach, parts.first(count));
    }
    const Crowded crowded{index, *source, reach, empty_horizon(*source, reach, zoom_, memory()), {}};
    crowded_[crowded_count_++] = memory().copy(std::array{crowded}).data();
}

void Planner::Frame::plan_crowded_lights() {
    planner_.workers_.for_each(4 * crowded_count_, [&](size_t task, Arena& scratch) {
        Crowded& light = *crowded_[task / 4];
        const Surroundings surroundings(planner_.boundaries_, *shining_[light.index], scratch);
        ArenaVector<Part> reached =
            find_reached(planner_.target_, surroundings, light.source, light.reach, zoom_, light.horizon, task % 4);
        std::ranges::sort(reached);
        light.reached[task % 4] = memory().copy(reached);
    });
    planner_.workers_.for_each(crowded_count_, [&](size_t task, Arena& scratch) {
        const Crowded& light = *crowded_[task];
        std::span<const Part> parts;
        for (const std::span<const Part> more : light.reached) {
            const std::span<Part> merged = scratch.allocate<Part>(parts.size() + more.size());
            parts = {merged.begin(), std::ranges::set_union(parts, more, merged.begin()).out};
        }
        lights_[light.index].horizon = &light.horizon;
        const Surroundings surroundings(planner_.boundaries_, *shining_[light.index], scratch);
        cast_shadows(lights_[light.index], surroundings, light.source, light.reach, parts);
    });
}

void Planner::Frame::cast_shadows(LightPlan& plan, const Surroundings& surroundings, Source source, const Reach& reach,
                                  std::span<const Part> parts) {
    Arena& scratch = surroundings.scratch();
    Facing facing(source, reach, viewport_.pixel_from_world, surroundings.fineness(), scratch);
    for (size_t i = 0; i < parts.size(); ++i) {
        if (i + 8 < parts.size()) surroundings.expect(parts[i + 8].occluder);
        facing.add(surroundings.boundary(parts[i]));
    }
    facing.link();
    const SpanList all = make_casters(facing, {viewport_.pixel_from_world(source.center), source.radius * zoom_}, plan,
                                      memory(), scratch);
    bin_into_regions(planner_.target_, plan, all, viewport_, memory(), scratch);
}

void Planner::Frame::list_lights_by_region() {
    const auto each_lit_region = [&](auto&& visit) {
        for (const LightPlan& light : lights_) {
            const SquareRange extent = light.extent;
            for (int row = extent.top; row < extent.top + extent.rows; ++row) {
                for (int column = extent.left; column < extent.left + extent.columns; ++column) {
                    if (light.region(column, row).spans) visit(size_t(row) * size_t(columns_) + size_t(column), light);
                }
            }
        }
    };
    const std::span<size_t> counts = memory().allocate<size_t>(size_t(columns_) * size_t(rows_));
    std::ranges::fill(counts, 0);
    each_lit_region([&](size_t region, const LightPlan&) { ++counts[region]; });
    regions_ = memory().allocate<std::span<const LightPlan*>>(counts.size());
    for (size_t region = 0; region < counts.size(); ++region) {
        regions_[region] = memory().allocate<const LightPlan*>(std::exchange(counts[region], 0));
    }
    each_lit_region([&](size_t region, const LightPlan& light) { regions_[region][counts[region]++] = &light; });
}

void Planner::Frame::each_tile(FunctionRef<Square, std::span<const LitBy>, Arena&> visit) const {
    // With too few regions to keep the workers level, each row of a region's tiles is a task. That repeats
    // some work, but no tile's lists depend on it.
    const size_t strips = planner_.workers_.size() > 1 && regions_.size() < 8 * planner_.workers_.size() ? 4 : 1;
    planner_.workers_.for_each(regions_.size() * strips, [&](size_t task, Arena& scratch) {
        const auto index = int(task / strips);
        const Square region{index % columns_ * kRegionSide, index / columns_ * kRegionSide, kRegionSide};
        const uint32_t wanted =
            viewport_.children_shown(region) & (strips == 1 ? kAllChildren : 0xFU << (task % 4 * 4));
        if (wanted == 0) return;
        visit_tiles(planner_.target_, region, wanted, regions_[size_t(index)], viewport_, scratch,
                    [&](Square tile, std::span<const LitBy> lights) { visit(tile, lights, scratch); });
    });
}

}  // namespace gloam
