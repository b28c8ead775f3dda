// Which triangles meet along which edges, judged by position: exporters split vertices, and levels are made of tiles.
#pragma once

#include <span>

#include "bake/model.h"

namespace gloam::bake {

/// For the edge that starts at each corner, the corner at which its twin starts, or kNone. The twin runs the other way
/// and belongs to the triangle whose front continues this one's, even where more than two meet.
using Twins = std::vector<uint32_t>;

Twins find_twins(const Model& model);

/// The cosine of the larger angle by which the shading normal jumps at the two ends of an edge that has a twin.
float normal_agreement(const Model& model, const Twins& twins, uint32_t corner);

/// Calls visit(triangles) for each patch with any area that hangs together by the edges for which joins(corner) holds.
template <class Joins, class Visit>
void for_each_patch(const Model& model, const Twins& twins, Joins&& joins, Visit&& visit) {
    std::vector<bool> seen(model.triangles.size());
    std::vector<uint32_t> patch;
    for (uint32_t seed = 0; seed < seen.size(); ++seed) {
        if (seen[seed] || model.areas[seed] == 0) continue;
        seen[seed] = true;
        patch = {seed};
        for (size_t i = 0; i < patch.size(); ++i) {
            for (uint32_t corner = 3 * patch[i]; corner < 3 * patch[i] + 3; ++corner) {
                if (twins[corner] == kNone || seen[twins[corner] / 3] || !joins(corner)) continue;
                seen[twins[corner] / 3] = true;
                patch.push_back(twins[corner] / 3);
            }
        }
        visit(std::span<const uint32_t>(patch));
    }
}

}  // namespace gloam::bake
