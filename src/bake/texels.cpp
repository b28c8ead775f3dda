#include "bake/texels.h"

namespace gloam::bake {
namespace {

/// Finds the point of one triangle that is nearest in the map to a texel's centre.
class NearestPoint {
public:
    NearestPoint(const Model& model, uint32_t triangle, const Triangle2& flat) : flat_(flat) {
        const float twice_area = 2 * signed_area(flat);
        inverse_area_ = std::abs(twice_area) > 1e-12F ? 1 / twice_area : 0;

        // A ray from the very edge would start in the plane of the wall that stands there, and could slip behind it.
        // So the triangle shrinks towards its incentre, though no point may move by more than a quarter of a texel.
        std::array<float, 3> sides{};
        float longest_in_map = 0;
        for (uint32_t k = 0; k < 3; ++k) {
            const uint32_t corner = 3 * triangle + k;
            sides[k] =
                length(model.positions[model.vertex(next_corner(corner))] - model.positions[model.vertex(corner)]);
            longest_in_map = std::max(longest_in_map, length(flat[(k + 1) % 3] - flat[k]));
        }
        const float perimeter = sides[0] + sides[1] + sides[2], inradius = 2 * model.areas[triangle] / perimeter;
        incentre_ = {sides[2] / perimeter, sides[0] / perimeter};
        const float texel_width = std::ranges::max(sides) / longest_in_map;
        const float margin = std::max(8 * model.clearance(triangle), 0.02F * texel_width);
        shrink_ = std::min({margin / inradius, 0.25F / longest_in_map, 0.5F});
    }

    /// The point, and the square of its distance in texels.
    std::pair<Barycentric, float> to(Float2 centre) const {
        const Float2 offset = centre - flat_[0];
        Barycentric at{cross(offset, flat_[2] - flat_[0]) * inverse_area_,
                       cross(flat_[1] - flat_[0], offset) * inverse_area_};
        float distance_sq = 0;
        if (inverse_area_ == 0 || at.u < 0 || at.v < 0 || at.u + at.v > 1) {
            distance_sq = kInfinity;
            for (uint32_t k = 0; k < 3; ++k) {
                const Float2 edge = flat_[next_corner(k)] - flat_[k], from_start = centre - flat_[k];
                const float share = std::clamp(dot(from_start, edge) / std::max(dot(edge, edge), 1e-20F), 0.0F, 1.0F);
                const Float2 gap = from_start - edge * share;
                if (dot(gap, gap) >= distance_sq) continue;
                distance_sq = dot(gap, gap);
                at = along_edge(k, share);
            }
        }
        return {{at.u + (incentre_.u - at.u) * shrink_, at.v + (incentre_.v - at.v) * shrink_}, distance_sq};
    }

private:
    Triangle2 flat_;
    float inverse_area_, shrink_;
    Barycentric incentre_;
};

/// The even bits of a Morton code.
constexpr int compacted(int code) {
    int value = 0;
    for (int bit = 0; bit < 6; ++bit) value |= (code >> (2 * bit) & 1) << bit;
    return value;
}

constexpr auto kMortonOrder = [] {
    std::array<std::array<uint8_t, 2>, size_t{Tile::kSide} * Tile::kSide> order{};
    for (int code = 0; code < int(order.size()); ++code)
        order[code] = {uint8_t(compacted(code)), uint8_t(compacted(code >> 1))};
    return order;
}();

}  // namespace

Texels::Texels(const Model& of_model, const Atlas& in_atlas, const Jobs& jobs)
    : model(of_model), atlas(in_atlas), size(atlas.size), samples(size_t(size) * size) {
    std::vector<std::vector<uint32_t>> bands(tiles_across());
    for (uint32_t triangle = 0; triangle < model.triangles.size(); ++triangle) {
        if (model.areas[triangle] == 0) continue;
        const Span rows = rows_reached(atlas.triangle(triangle), kBilinearReach).within({0, size});
        for (int band = rows.begin / Tile::kSide; band * Tile::kSide < rows.end; ++band)
            bands[band].push_back(triangle);
    }
    jobs.run_stage(bands.size(), [&](size_t band) {
        const Span band_rows = tile(band * tiles_across()).rows;
        std::vector<float> distances_sq(size_t{Tile::kSide} * size, kInfinity);
        for (const uint32_t triangle : bands[band]) {
            const Triangle2 flat = atlas.triangle(triangle);
            const NearestPoint nearest(model, triangle, flat);
            const Span rows = rows_reached(flat, kBilinearReach).within(band_rows);
            for (int y = rows.begin; y < rows.end; ++y) {
                const Span columns = columns_reached(flat, y, kBilinearReach).within({0, size});
                for (int x = columns.begin; x < columns.end; ++x) {
                    float& least = distances_sq[index(x, y - band_rows.begin)];
                    if (least == 0) continue;
                    const auto [at, distance_sq] = nearest.to({float(x) + 0.5F, float(y) + 0.5F});
                    if (distance_sq >= least) continue;
                    least = distance_sq;
                    samples[index(x, y)] = {triangle, at};
                }
            }
        }
    });
}

Tile Texels::tile(size_t number) const {
    const auto span = [&](size_t step) {
        return Span{int(step) * Tile::kSide, std::min(int(step + 1) * Tile::kSide, size)};
    };
    return {span(number % tiles_across()), span(number / tiles_across())};
}

std::vector<uint32_t> Texels::in_tracing_order(size_t tile_number, const Plane<uint8_t>* marks) const {
    const Tile area = tile(tile_number);
    std::vector<uint32_t> texels;
    texels.reserve(kMortonOrder.size());
    for (const auto [column, row] : kMortonOrder) {
        const int x = area.columns.begin + column, y = area.rows.begin + row;
        if (x >= size || y >= size || !samples[index(x, y)].used()) continue;
        if (!marks || (*marks)[index(x, y)]) texels.push_back(index(x, y));
    }
    // Sorting stretches of one chart, and not single texels, is several times quicker.
    struct Stretch {
        uint32_t chart, begin, end;
    };
    std::vector<Stretch> stretches;
    for (uint32_t i = 0; i < texels.size(); ++i) {
        if (stretches.empty() || stretches.back().chart != chart(texels[i]))
            stretches.push_back({chart(texels[i]), i, i});
        ++stretches.back().end;
    }
    std::ranges::sort(stretches, {}, [](Stretch stretch) { return uint64_t{stretch.chart} << 32 | stretch.begin; });
    std::vector<uint32_t> sorted;
    sorted.reserve(texels.size());
    for (const Stretch& stretch : stretches)
        sorted.insert(sorted.end(), texels.begin() + stretch.begin, texels.begin() + stretch.end);
    return sorted;
}

}  // namespace gloam::bake
