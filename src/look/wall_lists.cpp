#include "look/wall_lists.h"

namespace gloam {
namespace {

/// In texels. Walls are lengthened by this, so that rounding opens no corner.
constexpr double kOverlap = 0.01;

/// Puts walls into the patches of one grid that they come within `reach` of.
class WallSorter {
public:
    WallSorter(const Grid& grid, const Grid& coarse, double reach_in_texels)
        : world_from_grid_(grid.world_from_grid()),
          grid_from_world_(world_from_grid_.inverse()),
          texel_from_grid_(Affine::placed({-0.5, -0.5}, 0, {1, 1}) * coarse.world_from_grid().inverse() *
                           world_from_grid_),
          zoom_(grid.view.zoom),
          texel_side_(grid.view.zoom / coarse.view.zoom),
          reach_((reach_in_texels + 2 * kOverlap) * texel_side_) {}

    void fill(PatchLists::Region& region, BoundaryCache& boundaries) const {
        const Box near = world_from_grid_(region.box().grown(reach_));
        boundaries.tree().query(near, [&](uint32_t index) {
            const auto add_run = [&](uint32_t run) { add(region, boundaries.of({index, run}, region.scratch)); };
            if (!boundaries.is_in_runs(index, region.scratch)) return add_run(0);
            const Occluder& occluder = boundaries.scene().occluders()[index];
            occluder.outline->runs()->query(occluder.world.inverse()(near), add_run);
        });
    }

private:
    void add(PatchLists::Region& region, const Boundary& boundary) const {
        if (boundary.speck) return;  // They come in crowds, which would cost far more than the light.
        const std::span<const Corner> corners = boundary.corners;
        if (boundary.is_circle() && boundary.radius > 0)
            return add_circle(region, grid_from_world_(corners[0].point), boundary.radius * zoom_);
        for (size_t i = 1; i < corners.size(); ++i) {
            if (corners[i - 1].exposure == kBuried) continue;
            add_edge(region, {grid_from_world_(corners[i - 1].point), grid_from_world_(corners[i].point)});
        }
    }

    void add_circle(PatchLists::Region& region, Vec2 center, double radius) const {
        const Vec2 texel = texel_from_grid_(center);
        const Quad wall{float(texel.x), float(texel.y), float(radius / texel_side_), kRoundWall};
        region.each_patch(Box::around(center, radius + reach_), [&](int column, int row) {
            const double from_outline = std::abs(length(patch_box(column, row).center() - center) - radius);
            if (from_outline < reach_ + kPatchSide / std::numbers::sqrt2) region.add(column, row, wall);
        });
    }

    void add_edge(PatchLists::Region& region, const Segment& whole) const {
        const Box near = region.box().grown(2 * reach_);
        std::optional<Segment> edge = whole.clipped(&Vec2::x, near.low.x, near.high.x);
        if (edge) edge = edge->clipped(&Vec2::y, near.low.y, near.high.y);
        if (!edge || !std::isnormal(length_sq(edge->to - edge->from))) return;
        const Vec2 overlap = normalized(edge->to - edge->from) * kOverlap;
        const Vec2 from = texel_from_grid_(edge->from) - overlap, to = texel_from_grid_(edge->to) + overlap;
        const Quad wall{float(from.x), float(from.y), float(to.x), float(to.y)};
        const Vec2 normal = perp(overlap) * (1 / kOverlap);
        const double widest = reach_ + (std::abs(normal.x) + std::abs(normal.y)) * kPatchSide / 2;
        region.each_patch(Box::spanning(edge->from, edge->to).grown(reach_), [&](int column, int row) {
            if (std::abs(dot(patch_box(column, row).center() - edge->from, normal)) < widest)
                region.add(column, row, wall);
        });
    }

    Affine world_from_grid_, grid_from_world_, texel_from_grid_;
    double zoom_, texel_side_, reach_;  ///< The last two are in the grid's pixels.
};

}  // namespace

void WallLists::build(const Scene& scene, const FramePlan& plan, Workers& workers) {
    near_texels.clear();
    near_pixels.clear();
    if (!plan.minds_walls()) return;
    const Grid& coarse = plan.light->grid;
    boundaries_.begin_frame(scene, plan.picture.view.zoom);
    const auto sort_into = [&](PatchLists& lists, const Grid& grid, double reach_in_texels) {
        const WallSorter sorter(grid, coarse, reach_in_texels);
        lists.build(workers, grid.width, grid.height,
                    [&](PatchLists::Region& region) { sorter.fill(region, boundaries_); });
    };
    sort_into(near_texels, coarse, kTaintReach + kNeighborReach);
    sort_into(near_pixels, plan.picture, kNeighborReach);
    boundaries_.end_frame();
}

}  // namespace gloam
