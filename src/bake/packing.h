// Fits charts into the map, as large as they will go.
#pragma once

#include "bake/charts.h"
#include "bake/jobs.h"

namespace gloam::bake {

/// Each corner's place in the map, in texels. No texel is within bilinear reach of two charts, and `padding` more
/// lie between them. Throws if the charts do not fit however small they are made.
std::vector<Float2> pack_charts(const Charts& charts, int map_size, int padding, const Jobs& jobs);

}  // namespace gloam::bake
