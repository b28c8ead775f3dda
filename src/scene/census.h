// What kinds of occluder a scene has, so that a frame does not look for those that it lacks.
#pragma once

#include "scene/objects.h"

namespace gloam {

struct Census {
    ptrdiff_t unusual = 0;    ///< Those that are not plain.
    ptrdiff_t unlimited = 0;  ///< In height.
    double tallest = 0;       ///< Of all the others that there have ever been.

    /// `change` is 1 or -1.
    void count(const Occluder& occluder, int change) noexcept {
        if (!occluder.is_plain()) unusual += change;
        if (occluder.height == GLOAM_UNLIMITED) {
            unlimited += change;
        } else {
            tallest = std::max(tallest, occluder.height);
        }
    }
};

}  // namespace gloam
