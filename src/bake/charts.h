// Cuts a model into charts: connected patches that lie flat, each without overlapping itself.
#pragma once

#include <span>

#include "bake/adjacency.h"

namespace gloam::bake {

struct Chart {
    uint32_t first = 0, count = 0;  ///< Its stretch of Charts::triangles.
    Float2 size;                    ///< Of the least rectangle round it, in world units; never taller than wide.
    float area = 0;
};

struct Charts {
    std::vector<Chart> list;
    std::vector<uint32_t> triangles;  ///< Chart after chart. Triangles without area may be left out.
    std::vector<Float2> corners;  ///< For each corner of the model, its place in its chart's rectangle, from 0 to 1.

    std::span<const uint32_t> triangles_of(const Chart& chart) const { return {&triangles[chart.first], chart.count}; }
};

/// `map_size` tells how fine an overlap matters, and how long a chart may grow.
Charts cut_charts(const Model& model, const Twins& twins, int map_size);

}  // namespace gloam::bake
