#include "bake/adjacency.h"

#include <bit>
#include <numeric>
#include <span>

namespace gloam::bake {
namespace {

/// Edges with more triangles than this are left open: pairing them takes time in the square of their number.
constexpr size_t kMostTrianglesAtAnEdge = 16;

/// For each vertex, the first one that shares its place, to about a millionth of the model's size.
std::vector<uint32_t> weld(const std::vector<Float3>& positions) {
    float extent = std::numeric_limits<float>::min();
    for (const Float3 position : positions) extent = std::max(extent, largest_magnitude(position));
    const double steps_per_unit = double((1 << 20) - 2) / extent;
    // The odd fraction keeps round coordinates away from the boundaries between steps.
    const auto step = [&](float coordinate) { return uint64_t(coordinate * steps_per_unit + (1 << 20) + 0.377); };

    struct Slot {
        uint64_t place = 0;
        uint32_t vertex = kNone;
    };
    std::vector<Slot> table(std::bit_ceil(positions.size() * 3 / 2 + 2));
    const int hash_shift = std::countl_zero(uint64_t{table.size() - 1});
    std::vector<uint32_t> welded(positions.size());
    for (uint32_t i = 0; i < positions.size(); ++i) {
        const uint64_t place = step(positions[i].x) | step(positions[i].y) << 21 | step(positions[i].z) << 42;
        size_t slot = (place ^ place >> 29) * 0x9E3779B97F4A7C15 >> hash_shift;
        while (table[slot].vertex != kNone && table[slot].place != place) slot = (slot + 1) & (table.size() - 1);
        if (table[slot].vertex == kNone) table[slot] = {place, i};
        welded[i] = table[slot].vertex;
    }
    return welded;
}

/// An edge, listed under the lesser of its two welded vertices.
struct Edge {
    uint32_t greater_vertex, corner;
    friend auto operator<=>(const Edge&, const Edge&) = default;
};

/// The unit vector in a triangle's plane that points from the edge at `corner` into it.
Float3 inward(const Model& model, uint32_t corner) {
    const Float3 along = model.positions[model.vertex(next_corner(corner))] - model.positions[model.vertex(corner)];
    return cross(model.facets[corner / 3], normalized(along));
}

/// Swings about the edge, away from the triangle's front, and returns the first other triangle that is met, if it is
/// met from the front. So the tops of two touching boxes pair up, while floors on either side of a wall do not.
uint32_t first_met(const Model& model, const std::vector<uint32_t>& welded, uint32_t corner,
                   std::span<const Edge> fan) {
    constexpr float kSameAngle = 1e-3F;
    const Float3 own = inward(model, corner), front = model.facets[corner / 3];
    float least = kInfinity;
    uint32_t met = kNone;
    for (const Edge& other : fan) {
        if (other.corner == corner || model.areas[other.corner / 3] == 0) continue;
        const Float3 theirs = inward(model, other.corner);
        const bool facing = welded[model.vertex(other.corner)] != welded[model.vertex(corner)];
        float angle = std::atan2(dot(theirs, front), dot(theirs, own));
        if (angle < kSameAngle) angle += kTau;
        if (facing) angle -= kSameAngle;
        if (angle >= least) continue;
        least = angle;
        met = facing ? other.corner : kNone;
    }
    return met;
}

void pair_up(const Model& model, const std::vector<uint32_t>& welded, std::span<const Edge> fan, Twins& twins) {
    if (fan.size() < 2 || fan.size() > kMostTrianglesAtAnEdge) return;
    if (fan.size() == 2) {
        if (welded[model.vertex(fan[0].corner)] == welded[model.vertex(fan[1].corner)]) return;
        twins[fan[0].corner] = fan[1].corner;
        twins[fan[1].corner] = fan[0].corner;
        return;
    }
    for (const Edge& edge : fan) twins[edge.corner] = first_met(model, welded, edge.corner, fan);
    for (const Edge& edge : fan) {
        uint32_t& twin = twins[edge.corner];
        if (twin != kNone && twins[twin] != edge.corner) twin = kNone;
    }
}

}  // namespace

Twins find_twins(const Model& model) {
    const std::vector<uint32_t> welded = weld(model.positions);
    const auto corner_count = uint32_t(3 * model.triangles.size());
    const auto ends = [&](uint32_t corner) -> std::pair<uint32_t, uint32_t> {
        return std::minmax(welded[model.vertex(corner)], welded[model.vertex(next_corner(corner))]);
    };

    std::vector<uint32_t> starts(welded.size() + 1);
    for (uint32_t corner = 0; corner < corner_count; ++corner) ++starts[ends(corner).first];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Edge> edges(corner_count);
    for (uint32_t corner = corner_count; corner-- > 0;) {
        const auto [lesser, greater] = ends(corner);
        edges[--starts[lesser]] = {greater, corner};
    }

    Twins twins(corner_count, kNone);
    for (uint32_t vertex = 0; vertex < welded.size(); ++vertex) {
        const auto end = edges.begin() + starts[vertex + 1];
        std::sort(edges.begin() + starts[vertex], end);
        for (auto first = edges.begin() + starts[vertex]; first != end;) {
            const auto last =
                std::find_if(first, end, [&](Edge edge) { return edge.greater_vertex != first->greater_vertex; });
            if (first->greater_vertex != vertex) pair_up(model, welded, {first, last}, twins);
            first = last;
        }
    }
    return twins;
}

float normal_agreement(const Model& model, const Twins& twins, uint32_t corner) {
    const uint32_t twin = twins[corner];
    const auto at = [&](float share) {
        return dot(model.normal(corner / 3, along_edge(corner, share)),
                   model.normal(twin / 3, along_edge(twin, 1 - share)));
    };
    return std::min(at(0), at(1));
}

}  // namespace gloam::bake
