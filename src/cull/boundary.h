// The part of an occluder's outline that light can meet, once touching solids are welded into one wall.
#pragma once

#include "scene/scene.h"
#include "support/arena.h"

namespace gloam {

/// A whole occluder, or one run of a long outline.
struct Part {
    uint32_t occluder, run;

    auto operator<=>(const Part&) const = default;
};

/// Which sides of an edge are in the open.
enum Exposure : uint8_t { kBuried = 0, kOpenOnPerp = 1, kOpenOpposite = 2, kOpenBoth = 3 };

struct Corner {
    Vec2 point;
    Exposure exposure;  ///< Of the edge from here to the next corner.
};

/// In world space. A circle has its centre as its only corner.
struct Boundary {
    std::span<const Corner> corners;
    double radius = 0;
    double bleed = 0;
    bool welded = false;    ///< Its exposed edges may carry on in other parts.
    bool speck = false;     ///< A solid of a few pixels, without bleed.
    uint8_t exposures = 0;  ///< Those of all its edges, or'ed.

    bool is_circle() const { return corners.size() == 1; }
};

/// Lengths that matter at one zoom, in world units.
struct Fineness {
    double pixel;

    /// Things closer than this touch. It is no round number, so that scenes do not sit exactly on it.
    double contact() const { return pixel / 1013; }
    double flatness() const { return pixel / 16; }
};

/// Works as if the occluder `ignored` were absent. The corners are in `scratch`.
Boundary weld(const Scene& scene, const Bvh& tree, Part part, Fineness fineness, uint32_t ignored, Arena& scratch);

}  // namespace gloam
