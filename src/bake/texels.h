// The point of the surface that each texel stands for.
#pragma once

#include "bake/atlas.h"

namespace gloam::bake {

/// One value for each texel, row by row.
template <class Value>
using Plane = std::vector<Value>;

struct Sample {
    uint32_t triangle = kNone;  ///< kNone for a texel that no triangle reads.
    Barycentric at;

    bool used() const { return triangle != kNone; }
};

/// Where rays start.
struct Site {
    Float3 position;  ///< Just clear of the surface.
    Float3 facet;
};

/// How many texels in a row, each way, are joined to a texel by unbroken and unobstructed surface; at most 255.
struct Room {
    uint8_t left = 0, right = 0, up = 0, down = 0;
};

struct Tile {
    static constexpr int kSide = 64;
    Span columns, rows;
};

struct Texels {
    /// Gives every texel that bilinear filtering can read the nearest point of the surface.
    Texels(const Model& of_model, const Atlas& in_atlas, const Jobs& jobs);

    uint32_t index(int x, int y) const { return uint32_t(y * size + x); }

    Site site(uint32_t texel) const {
        const auto [triangle, at] = samples[texel];
        const Float3 facet = model.facets[triangle];
        return {model.blend(model.positions, triangle, at) + facet * model.clearance(triangle), facet};
    }
    Float3 normal(uint32_t texel) const { return model.normal(samples[texel].triangle, samples[texel].at); }
    bool is_in_hole(uint32_t texel) const {
        const auto [triangle, at] = samples[texel];
        return !model.material(triangle).opaque() &&
               model.material(triangle).cover(model.blend(model.uvs, triangle, at)) == 0;
    }
    uint32_t chart(uint32_t texel) const {
        return samples[texel].used() ? atlas.charts[samples[texel].triangle] : kNone;
    }

    size_t tile_count() const { return size_t(tiles_across()) * tiles_across(); }
    Tile tile(size_t number) const;
    /// The used texels of a tile, in an order that keeps those near each other in the world together.
    /// With `marks`, only those that are marked.
    std::vector<uint32_t> in_tracing_order(size_t tile_number, const Plane<uint8_t>* marks = nullptr) const;

    /// Calls visit(texel) for the texel and for each of the eight round it that lies in the same chart.
    template <class Visit>
    void for_each_nearby(uint32_t texel, Visit&& visit) const {
        const int x = int(texel) % size, y = int(texel) / size;
        const uint32_t own_chart = chart(texel);
        for (int row = std::max(y - 1, 0); row <= std::min(y + 1, size - 1); ++row)
            for (int column = std::max(x - 1, 0); column <= std::min(x + 1, size - 1); ++column)
                if (chart(index(column, row)) == own_chart) visit(index(column, row));
    }

    /// Whether any of those is marked.
    bool any_nearby(uint32_t texel, const Plane<uint8_t>& marks) const {
        // Marks are rare, so a quick look that ignores charts and the ends of rows usually settles it.
        if (texel > uint32_t(size) && texel + size + 1 < marks.size()) {
            const auto three = [&](uint32_t middle) { return marks[middle - 1] | marks[middle] | marks[middle + 1]; };
            if ((three(texel - size) | three(texel) | three(texel + size)) == 0) return false;
        }
        bool any = marks[texel];
        if (!any) for_each_nearby(texel, [&](uint32_t other) { any |= marks[other] != 0; });
        return any;
    }

    /// Calls visit(texel) for each used texel of a tile.
    template <class Visit>
    void for_each_in(size_t tile_number, Visit&& visit) const {
        const Tile area = tile(tile_number);
        for (int y = area.rows.begin; y < area.rows.end; ++y)
            for (uint32_t texel = index(area.columns.begin, y); texel < index(area.columns.end, y); ++texel)
                if (samples[texel].used()) visit(texel);
    }

    /// Calls visit(texel) for each used texel, on several threads.
    template <class Visit>
    void for_each_used(const Jobs& jobs, Visit&& visit) const {
        constexpr uint32_t kBatch = 1 << 15;
        jobs.run((samples.size() + kBatch - 1) / kBatch, [&](size_t batch) {
            const auto end = uint32_t(std::min(samples.size(), (batch + 1) * kBatch));
            for (auto texel = uint32_t(batch * kBatch); texel < end; ++texel)
                if (samples[texel].used()) visit(texel);
        });
    }

    const Model& model;
    const Atlas& atlas;
    const int size;
    Plane<Sample> samples;
    Plane<Room> rooms;

private:
    int tiles_across() const { return (size + Tile::kSide - 1) / Tile::kSide; }
};

}  // namespace gloam::bake
