// Where each triangle lies in the map.
#pragma once

#include "bake/adjacency.h"
#include "bake/jobs.h"
#include "bake/raster.h"

namespace gloam::bake {

struct Atlas {
    int size = 0;
    bool unwrapped = false;
    std::vector<Float2> corners;  ///< In texels.
    Twins twins;
    std::vector<uint32_t> charts;  ///< Each triangle's: the patch that is connected both in space and in the map.
    uint32_t chart_count = 0;

    Triangle2 triangle(size_t index) const {
        return {corners[3 * index], corners[3 * index + 1], corners[3 * index + 2]};
    }
    /// Whether the edge at `corner` has a twin that lies elsewhere in the map.
    bool is_seam(uint32_t corner) const;
    double coverage() const;
};

/// Keeps the model's own lightmap UVs if they are sound and the options allow; else unwraps it.
Atlas lay_out(const Model& model, const gloam_bake_options& options, const Jobs& jobs);

/// See gloam_baked_mesh.
struct BakedMesh {
    std::vector<uint32_t> source_vertices, indices;
    std::vector<Float2> lightmap_uvs;
};

BakedMesh split_vertices(const Model& model, const Mesh& mesh, const Atlas& atlas);

}  // namespace gloam::bake
