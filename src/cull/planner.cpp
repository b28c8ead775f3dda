#include "cull/planner.h"

#include <utility>

#include "cull/casters.h"
#include "cull/lamps.h"
#include "cull/occlusion.h"
#include "cull/source_fit.h"
#include "cull/sun_sweep.h"

namespace gloam {
namespace {

/// With more parts than this in range, finding the hidden ones costs less than casting their shadows.
constexpr size_t kCrowd = 512;

bool needs_floor(const LitBy& lit) {
    return lit.light->has_unusual && std::ranges::any_of(std::span(lit.list.spans, lit.list.count),
                                                         [](Span span) { return span.start & kUnusual; });
}

SharedArena& emptied(SharedArena& memory) { return memory.reset(0), memory; }

}  // namespace

/// A light with so much in range that four parts of it are swept as tasks of their own.
struct Planner::Frame::Crowded {
    LightPlan* plan;
    Source source;
    Reach reach;
    std::optional<Horizon> horizon;  ///< A sun has none.
    std::array<std::span<const Part>, 4> reached;
};

Planner::Frame::Frame(Planner& planner, const Scene& scene, const gloam_view& view, int width, int height)
    : planner_(planner),
      viewport_(view, width, height),
      ambient_(scene.open_ambient()),
      debug_(view.debug),
      all_regions_(viewport_.squares(kRegionSide)),
      floors_(scene, viewport_, emptied(planner.frame_memory_)) {
    planner.boundaries_.begin_frame(scene, view.zoom);
    choose_lights(scene);
    if (view.debug != GLOAM_DEBUG_NONE) planner.still_.forget();
    planner.masks_.begin_frame(scene, viewport_, lights_);
    planner.still_.begin_frame(scene, viewport_, lights_);
    planner.masks_.make_fans(scene, viewport_, lights_, planner.workers_, memory());
    crowded_ = memory().allocate<Crowded*>(lights_.size());
    planner.workers_.for_each(lights_.size(),
                              [&](size_t index, Arena& scratch) { plan_light(lights_[index], scratch); });
    if (crowded_count_ > 0) plan_crowded_lights();
    list_lights_by_region();
}

void Planner::Frame::finish() {
    planner_.boundaries_.end_frame();
    planner_.still_.end_frame();
    memory().reset(memory().wanted());
}

void Planner::Frame::choose_lights(const Scene& scene) {
    size_t count = 0;
    const auto add = [&](const LightPlan& plan) {
        if (count == lights_.size()) {
            const std::span<LightPlan> larger = memory().allocate<LightPlan>(2 * count + 64);
            std::ranges::uninitialized_copy(std::exchange(lights_, larger), larger);
        }
        std::construct_at(&lights_[count++], plan);
    };
    bool any_negative = false;
    for (const bool negative : {false, true}) {
        if (negative && !any_negative) break;
        scene.lights().for_each([&](uint32_t index) {
            const Light& light = scene.lights()[index];
            any_negative |= light.def.intensity < 0;
            if ((light.def.intensity < 0) != negative) return;
            std::optional<LightPlan> plan = plan_for(light, scene, viewport_);
            if (!plan) return;
            add(*plan);
            if (!plan->source.is_line() || !light.def.shadows) return;
            plan->is_second_side = true;
            add(*plan);
        });
    }
    lights_ = lights_.first(count);
}

void Planner::Frame::plan_light(LightPlan& plan, Arena& scratch) {
    if (plan.wanted.empty()) return;
    if (!plan.light->def.shadows) {
        return bin_into_regions(planner_.target_, plan, {nullptr, nullptr, 0}, viewport_, memory(), scratch);
    }
    const Surroundings surroundings(planner_.boundaries_, *plan.light, scratch);
    std::optional<Source> source = fit_source(surroundings, plan.source);
    if (!source || (plan.is_second_side && !source->is_line())) return;
    if (plan.is_second_side) source->front = -source->front;

    const double pixel = 1 / viewport_.zoom;
    Reach reach{viewport_.world_from_pixel(plan.wanted.grown(1.5)), kInfinity};
    std::optional<Horizon> horizon;
    if (!source->is_sun()) {
        reach.box.add(Box::around(source->center, source->radius));
        reach.distance = (1 / double{plan.lamp.inverse_range} + 1) * pixel +
                         length(source->center - plan.source.center) + (plan.source.is_line() ? plan.source.radius : 0);
        const std::span<Part> parts = scratch.allocate<Part>(kCrowd);
        size_t count = 0;
        if (surroundings.each_part(reach.box, [&](Part part) { return parts[count] = part, ++count < kCrowd; })) {
            return cast_shadows(plan, surroundings, *source, reach, parts.first(count));
        }
        horizon = empty_horizon(*source, reach, viewport_.zoom, memory());
    }
    crowded_[crowded_count_++] = memory().copy(std::array{Crowded{&plan, *source, reach, horizon, {}}}).data();
}

void Planner::Frame::plan_crowded_lights() {
    const double zoom = viewport_.zoom;
    planner_.workers_.for_each(4 * crowded_count_, [&](size_t task, Arena& scratch) {
        Crowded& light = *crowded_[task / 4];
        const Surroundings surroundings(planner_.boundaries_, *light.plan->light, scratch);
        ArenaVector<Part> reached = light.horizon ? find_reached(planner_.target_, surroundings, light.source,
                                                                 light.reach, zoom, *light.horizon, task % 4)
                                                  : find_sunlit(surroundings, light.source,
                                                                {light.source, light.reach.box, zoom}, zoom, task % 4);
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
        light.plan->horizon = light.horizon ? &*light.horizon : nullptr;
        const Surroundings surroundings(planner_.boundaries_, *light.plan->light, scratch);
        cast_shadows(*light.plan, surroundings, light.source, light.reach, parts);
    });
}

void Planner::Frame::cast_shadows(LightPlan& plan, const Surroundings& surroundings, Source source, const Reach& reach,
                                  std::span<const Part> parts) {
    Arena& scratch = surroundings.scratch();
    std::optional<SunlitArea> sunlit;
    if (source.is_sun()) sunlit.emplace(source, reach.box, viewport_.zoom);
    const Reach anywhere{Box::around({0, 0}, kInfinity), kInfinity};
    Facing facing(surroundings, source, sunlit ? anywhere : reach, viewport_, floors_);
    for (size_t i = 0; i < parts.size(); ++i) {
        if (i + 8 < parts.size()) surroundings.expect(parts[i + 8].occluder);
        const Boundary& boundary = surroundings.boundary(parts[i]);
        facing.add(parts[i], boundary, sunlit && sunlit->is_upstream(boundary));
    }
    facing.link();
    source = source.mapped(viewport_.pixel_from_world);
    if (source.is_line()) source.center = source.center - source.front * kLineSetBack;
    set_source(plan.lamp, source);
    bin_into_regions(planner_.target_, plan, make_casters(facing, source, plan, memory(), scratch), viewport_, memory(),
                     scratch);
}

void Planner::Frame::list_lights_by_region() {
    const auto each_lit_region = [&](auto&& visit) {
        for (const LightPlan& light : lights_) {
            (light.cells ? SquareRange::covering(light.lit, kRegionSide) : light.extent).each([&](int column, int row) {
                if (light.cells || light.region(column, row).spans) visit(all_regions_.index_of(column, row), light);
            });
        }
    };
    const std::span<size_t> counts = memory().allocate<size_t>(all_regions_.size());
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
        const int index = int(task / strips), columns = all_regions_.columns;
        const Square region{index % columns * kRegionSide, index / columns * kRegionSide, kRegionSide};
        const uint32_t wanted =
            viewport_.children_shown(region) & (strips == 1 ? kAllChildren : 0xFU << (task % 4 * 4));
        if (wanted == 0) return;
        visit_tiles(planner_.target_, region, wanted, regions_[size_t(index)], viewport_, scratch,
                    [&](Square tile, std::span<LitBy> lights) {
                        if (std::ranges::any_of(lights, needs_floor)) {
                            const TileFloor* floor = floors_.draw(tile, scratch);
                            for (LitBy& lit : lights) lit.floor = floor;
                        }
                        visit(tile, lights, scratch);
                    });
    });
}

}  // namespace gloam
