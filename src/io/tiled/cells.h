// A tile layer's data, in any of Tiled's encodings.
#pragma once

#include "io/tiled/layout.h"

namespace gloam::io::tiled {

/// The cells that are not empty, from all the layer's chunks.
std::vector<Cell> read_cells(const Element& layer, Map& map, bool is_infinite);

}  // namespace gloam::io::tiled
