// From the alpha of an image to the exact outline of its opaque pixels.
#pragma once

#include <optional>

#include "geometry/outline.h"

namespace gloam {

/// Part of an image whose pixels have their alpha in the high byte.
struct Stencil {
    const uint32_t* top_left;
    ptrdiff_t stride;  ///< In pixels.
    int width, height;
    uint32_t least_alpha;  ///< Of an opaque pixel.
};

/// Pixels are squares of one unit, and the stencil's top left corner is at `origin`. Those that touch at a corner are
/// on one loop. Returns nothing if there would be more than `most_corners`.
std::optional<Outline> trace(const Stencil& stencil, Vec2 origin, size_t most_corners);

}  // namespace gloam
