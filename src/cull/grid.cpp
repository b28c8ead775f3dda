#include "cull/grid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cull/grid.cpp"
#include <hwy/foreach_target.h>

#include "cull/split-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {

void bin_into_regions(LightPlan& light, const SpanList& all, const Viewport& viewport, SharedArena& memory,
                      Arena& scratch) {
    const SquareRange extent = light.extent = SquareRange::covering(light.wanted, kRegionSide);
    light.regions = memory.allocate<LightPlan::Region>(extent.size());
    std::ranges::fill(light.regions, LightPlan::Region{nullptr, 0});
    Viewport in_range = viewport;
    in_range.right = (extent.left + extent.columns) * kRegionSide;
    in_range.bottom = (extent.top + extent.rows) * kRegionSide;

    for (int top = extent.top; top < extent.top + extent.rows; top += 4) {
        for (int left = extent.left; left < extent.left + extent.columns; left += 4) {
            const Arena::Scope scope(scratch);
            const Square parent{left * kRegionSide, top * kRegionSide, 4 * kRegionSide};
            const Children regions = split({&light, all}, parent, in_range.children_shown(parent), viewport, scratch);
            size_t total = 1;  // So that even an empty list has an address.
            GLOAM_EACH_BIT(child, regions.shaded) total += regions.list(child).count;
            Span* kept = memory.allocate<Span>(total).data();
            GLOAM_EACH_BIT(child, regions.lit) {
                const SpanList list = regions.list(child);
                light.regions[extent.index_of(left + child % 4, top + child / 4)] = {kept, list.count};
                kept = std::copy_n(list.spans, list.count, kept);
            }
        }
    }
}

void visit_tiles(Square region, uint32_t wanted, std::span<const LightPlan* const> lights, const Viewport& viewport,
                 Arena& scratch, TileVisitor visit) {
    Children* tiles = scratch.allocate<Children>(lights.size()).data();
    for (size_t i = 0; i < lights.size(); ++i) {
        const LightPlan& light = *lights[i];
        const LightPlan::Region shading = light.region(region.x / kRegionSide, region.y / kRegionSide);
        uint32_t worked_out = wanted, recalled = 0;
        if (light.cells) {
            GLOAM_EACH_BIT(tile, wanted) {
                const Cell* cell = light.cell(region.child(int(tile)));
                worked_out &= ~(uint32_t(!cell || !cell->needs_spans()) << tile);
                recalled |= uint32_t(cell && cell->use == Cell::Use::kRecall) << tile;
            }
        }
        tiles[i] = split({&light, {light.casters.data(), shading.spans, shading.count}}, region,
                         shading.spans ? worked_out : 0, viewport, scratch);
        tiles[i].lit |= recalled;
    }
    LitBy* reaching = scratch.allocate<LitBy>(lights.size()).data();
    GLOAM_EACH_BIT(tile, wanted) {
        size_t count = 0;
        for (size_t i = 0; i < lights.size(); ++i) {
            reaching[count] = {lights[i], tiles[i].list(tile)};
            count += tiles[i].lit >> tile & 1;
        }
        const Arena::Scope scope(scratch);
        visit(region.child(int(tile)), {reaching, count});
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gloam {

void bin_into_regions(Target target, LightPlan& light, const SpanList& all, const Viewport& viewport,
                      SharedArena& memory, Arena& scratch) {
    GLOAM_COPY_FOR(target, bin_into_regions)(light, all, viewport, memory, scratch);
}

void visit_tiles(Target target, Square region, uint32_t wanted, std::span<const LightPlan* const> lights,
                 const Viewport& viewport, Arena& scratch, TileVisitor visit) {
    GLOAM_COPY_FOR(target, visit_tiles)(region, wanted, lights, viewport, scratch, visit);
}

}  // namespace gloam
#endif
