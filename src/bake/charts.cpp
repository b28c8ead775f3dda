// A chart grows outward from the largest free triangle and is flattened by projection along that triangle's normal.
// Terrain is projected along its mean normal instead: its largest triangles are its steepest.
#include "bake/charts.h"

#include <bit>
#include <numeric>

#include "bake/raster.h"

namespace gloam::bake {
namespace {

/// Cosines. A face may lean 50 degrees from its chart, which keeps its texels within a fifth of the mean density
/// by length. Light jumps at a crease, so past 35 degrees the two sides need texels of their own.
constexpr float kLeastAlignment = 0.64F, kLeastAgreement = 0.82F;

/// Leaves the convex hull in `points`, by Andrew's monotone chain.
void reduce_to_hull(std::vector<Float2>& points, std::vector<Float2>& scratch) {
    std::sort(points.begin(), points.end(), [](Float2 a, Float2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
    scratch.clear();
    for (int half = 0; half < 2; ++half) {
        const size_t start = scratch.size();
        for (const Float2 point : points) {
            while (scratch.size() >= start + 2 &&
                   signed_area({scratch[scratch.size() - 2], scratch.back(), point}) <= 0)
                scratch.pop_back();
            scratch.push_back(point);
        }
        scratch.pop_back();
        std::reverse(points.begin(), points.end());
    }
    points.swap(scratch);
}

Float2 turned_onto(Float2 axis, Float2 point) { return {dot(axis, point), cross(axis, point)}; }

/// The direction of the long side of the least rectangle round a hull.
Float2 long_axis(const std::vector<Float2>& hull) {
    // A hull with many corners is so round that a few of its edges are as good as all.
    const size_t stride = hull.size() / 64 + 1;
    Float2 best{1, 0};
    float least = kInfinity;
    for (size_t i = 0; i < hull.size(); i += stride) {
        const Float2 axis = normalized(hull[(i + 1) % hull.size()] - hull[i]);
        Box2 box;
        for (const Float2 point : hull) box.include(turned_onto(axis, point));
        // Counting the perimeter a little stands a right triangle on its short sides, where the areas tie.
        const Float2 size = box.size();
        const float cost = size.x * size.y + 0.01F * (size.x + size.y) * (size.x + size.y);
        if (axis == Float2{} || cost >= least) continue;
        least = cost;
        best = size.x >= size.y ? axis : Float2{-axis.y, axis.x};
    }
    return best;
}

/// A cell of a grid laid over the growing chart.
struct Claim {
    uint32_t stamp = kNone;  ///< Of the latest chart to come near.
    float depth = 0;         ///< Of that chart's surface, along its normal, in cells.
    bool covered = false;
};

class ChartCutter {
public:
    ChartCutter(const Model& model, const Twins& twins, int map_size)
        : model_(model),
          twins_(twins),
          cells_across_(float(std::max(map_size, 64)) / 2),
          cells_per_unit_(
              float(cells_across_ / std::sqrt(std::accumulate(model.areas.begin(), model.areas.end(), 0.0)))),
          claims_bits_(int(std::bit_width(uint32_t(cells_across_) - 1))),
          claims_(size_t{1} << 2 * claims_bits_),
          owners_(model.triangles.size(), kNone) {
        charts_.corners.resize(twins.size());
        smooth_edges_.resize(twins.size());
        for (uint32_t corner = 0; corner < twins.size(); ++corner) {
            const uint32_t twin = twins[corner];
            if (twin == kNone || twin < corner) continue;
            // Triangles without area, such as those that mend T-junctions, have no normal to disagree with.
            smooth_edges_[corner] = smooth_edges_[twin] = model.areas[corner / 3] == 0 || model.areas[twin / 3] == 0 ||
                                                          normal_agreement(model, twins, corner) >= kLeastAgreement;
        }
    }

    Charts cut() && {
        std::vector<std::pair<float, uint32_t>> seeds;
        for (uint32_t i = 0; i < model_.triangles.size(); ++i)
            if (model_.areas[i] > 0) seeds.emplace_back(-model_.areas[i], i);
        std::sort(seeds.begin(), seeds.end());
        const std::vector<Float3> terrain_normals = find_terrain();
        for (const auto& [negated_area, seed] : seeds)
            if (owners_[seed] == kNone && dot(model_.facets[seed], terrain_normals[seed]) > 0.95F)
                charts_.list.push_back(fitted(grow(seed, terrain_normals[seed])));
        for (const auto& [negated_area, seed] : seeds)
            if (owners_[seed] == kNone) charts_.list.push_back(fitted(grow(seed, model_.facets[seed])));
        return std::move(charts_);
    }

private:
    /// For each triangle of a smooth sheet of many small ones that mostly face one way, that way; for others, zero.
    std::vector<Float3> find_terrain() const {
        std::vector<Float3> normals(model_.triangles.size());
        const auto is_smooth = [&](uint32_t corner) { return smooth_edges_[corner]; };
        for_each_patch(model_, twins_, is_smooth, [&](std::span<const uint32_t> sheet) {
            Float3 sum;
            float area = 0, largest = 0;
            for (const uint32_t triangle : sheet) {
                sum = sum + model_.facets[triangle] * model_.areas[triangle];
                area += model_.areas[triangle];
                largest = std::max(largest, model_.areas[triangle]);
            }
            const Float3 mean = sum * (1 / area);
            if (largest < 0.02F * area && length(mean) > 0.6F)
                for (const uint32_t triangle : sheet) normals[triangle] = normalized(mean);
        });
        return normals;
    }

    /// The tangent follows the seed's shortest edge, which in a mesh of quads runs along the grid.
    Frame aligned_frame(uint32_t seed, Float3 normal) const {
        std::array<Float3, 3> edges;
        for (uint32_t k = 0; k < 3; ++k)
            edges[k] =
                model_.positions[model_.triangles[seed][next_corner(k)]] - model_.positions[model_.triangles[seed][k]];
        const Float3 bitangent = normalized(cross(normal, std::ranges::min(edges, {}, length<Float3>)));
        return bitangent == Float3{} ? Frame::around(normal) : Frame{cross(bitangent, normal), bitangent, normal};
    }

    Chart grow(uint32_t seed, Float3 normal) {
        frame_ = aligned_frame(seed, normal);
        anchor_ = model_.positions[model_.triangles[seed][0]];
        bounds_ = {};
        area_ = 0;
        const size_t first = charts_.triangles.size();
        try_to_take(seed, true);
        for (size_t i = first; i < charts_.triangles.size(); ++i) {
            const uint32_t triangle = charts_.triangles[i];
            for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner)
                if (may_cross(corner)) try_to_take(twins_[corner] / 3, false);
        }
        return {uint32_t(first), uint32_t(charts_.triangles.size() - first), {}, 0};
    }

    bool may_cross(uint32_t corner) const {
        if (!smooth_edges_[corner]) return false;
        const uint32_t beyond = twins_[corner] / 3;
        return owners_[beyond] == kNone &&
               (model_.areas[beyond] == 0 || dot(model_.facets[beyond], frame_.normal) >= kLeastAlignment);
    }

    /// Adds a triangle to the growing chart, unless that makes the chart too long, or meet itself.
    void try_to_take(uint32_t triangle, bool is_seed) {
        Triangle2 flat;
        Box2 bounds = bounds_;
        for (size_t k = 0; k < 3; ++k) {
            flat[k] = frame_.project(model_.positions[model_.triangles[triangle][k]] - anchor_) * cells_per_unit_;
            bounds.include(flat[k]);
        }
        // In sides of the map. A chart may span the map, but its diagonal only if it is broad, and not a strip.
        const Float2 size = bounds.size() * (1 / cells_across_);
        const float longest = std::max(size.x, size.y),
                    area = area_ + std::abs(signed_area(flat)) / (cells_across_ * cells_across_);
        const bool too_long = longest > 1.02F || (length(size) > 1.02F && area < 0.15F * dot(size, size));
        if (!is_seed && too_long && length(bounds.size()) > 1.001F * length(seed_size_)) return;
        // A sliver many maps long would take as many times longer to scan, and will be scaled to nothing.
        if (longest < 4 && model_.areas[triangle] > 0 && !try_to_claim(triangle, flat)) return;
        bounds_ = bounds;
        area_ = area;
        if (is_seed) seed_size_ = bounds.size();
        owners_[triangle] = uint32_t(charts_.list.size());
        charts_.triangles.push_back(triangle);
        std::ranges::copy(flat, &charts_.corners[size_t{3} * triangle]);
    }

    /// Fails if the triangle overlaps the chart, as a spiral does, or comes within a filter's reach of a part that lies
    /// at another depth, as a ramp does beside its floor.
    bool try_to_claim(uint32_t triangle, const Triangle2& flat) {
        constexpr float kReach = 1, kDepthStep = 2.5F;  // In cells.
        const Float3 facet = model_.facets[triangle];
        const Float2 gradient = frame_.project(facet) * (-1 / dot(facet, frame_.normal));
        const float first_depth =
            dot(model_.positions[model_.triangles[triangle][0]] - anchor_, frame_.normal) * cells_per_unit_;
        const auto for_each_cell_near = [&](auto&& visit) {
            const Span rows = rows_reached(flat, kReach);
            for (int y = rows.begin; y < rows.end; ++y) {
                const Span columns = columns_reached(flat, y, kReach);
                for (int x = columns.begin; x < columns.end; ++x)
                    visit(claim(x, y), stamp(x, y),
                          first_depth + dot(gradient, Float2{float(x) + 0.5F, float(y) + 0.5F} - flat[0]));
            }
        };

        bool meets = false;
        for_each_texel_inside(flat,
                              [&](int x, int y) { meets |= claim(x, y).stamp == stamp(x, y) && claim(x, y).covered; });
        for_each_cell_near([&](const Claim& cell, uint32_t own, float depth) {
            meets |= cell.stamp == own && std::abs(cell.depth - depth) > kDepthStep;
        });
        if (meets) return false;
        for_each_cell_near([](Claim& cell, uint32_t own, float depth) {
            if (cell.stamp != own) cell = {own, depth, false};
        });
        for_each_texel_inside(flat, [&](int x, int y) { claim(x, y).covered = true; });
        return true;
    }

    /// The grid wraps round, so that a chart may grow any way from its seed.
    Claim& claim(int x, int y) {
        const uint32_t mask = (1U << claims_bits_) - 1;
        return claims_[size_t{uint32_t(y) & mask} << claims_bits_ | (uint32_t(x) & mask)];
    }

    /// What the growing chart leaves there: its number, and how many times the grid has wrapped each way.
    uint32_t stamp(int x, int y) const {
        return uint32_t(charts_.list.size()) << 6 | (x >> claims_bits_ & 7) << 3 | (y >> claims_bits_ & 7);
    }

    /// Turns a chart to lie in its least rectangle, and makes up for the area that projection lost.
    Chart fitted(Chart chart) {
        const auto each_corner = [&](auto&& visit) {
            for (const uint32_t triangle : charts_.triangles_of(chart))
                for (size_t k = 0; k < 3; ++k) visit(charts_.corners[size_t{3} * triangle + k]);
        };
        double area = 0, projected_area = 0;
        hull_.clear();
        for (const uint32_t triangle : charts_.triangles_of(chart)) {
            area += model_.areas[triangle];
            projected_area += model_.areas[triangle] * dot(model_.facets[triangle], frame_.normal);
            for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
                const bool on_border = twins_[corner] == kNone || owners_[twins_[corner] / 3] != owners_[triangle];
                if (on_border) hull_.push_back(charts_.corners[corner]);
            }
        }
        if (!hull_.empty()) reduce_to_hull(hull_, scratch_);
        const Float2 axis = long_axis(hull_);

        Box2 box;
        each_corner([&](Float2& corner) { box.include(corner = turned_onto(axis, corner)); });
        const Float2 size{std::max(box.size().x, 1e-20F), std::max(box.size().y, 1e-20F)};
        each_corner(
            [&](Float2& corner) { corner = {(corner.x - box.low.x) / size.x, (corner.y - box.low.y) / size.y}; });
        chart.size = size * (float(std::sqrt(area / projected_area)) / cells_per_unit_);
        chart.area = float(area);
        return chart;
    }

    const Model& model_;
    const Twins& twins_;
    const float cells_across_;  ///< The map's side. A cell is two texels wide, if the charts fill the whole map.
    const float cells_per_unit_;
    const int claims_bits_;
    std::vector<Claim> claims_;
    std::vector<uint32_t> owners_;  ///< Each triangle's chart.
    std::vector<bool> smooth_edges_;
    Charts charts_;

    // Of the chart that is growing.
    Frame frame_;
    Float3 anchor_;
    Box2 bounds_;
    Float2 seed_size_;
    float area_ = 0;  ///< As a share of the map.
    std::vector<Float2> hull_, scratch_;
};

}  // namespace

Charts cut_charts(const Model& model, const Twins& twins, int map_size) {
    return ChartCutter(model, twins, map_size).cut();
}

}  // namespace gloam::bake
