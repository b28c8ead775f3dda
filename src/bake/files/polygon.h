// Cuts a face of an OBJ file into triangles.
#pragma once

#include <span>

#include "bake/model.h"

namespace gloam::bake {

inline constexpr size_t kMostConcaveCorners = 8192;

/// Twice the polygon's area, along its normal.
Float3 area_normal(std::span<const Float3> corners);

/// Sets `triangles` to corners.size() - 2 triples of indices into `corners`, wound as the polygon is.
/// False if it is concave and has more corners than the limit.
bool triangulate(std::span<const Float3> corners, std::vector<Triangle>& triangles);

}  // namespace gloam::bake
