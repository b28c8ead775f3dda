// What may hide the sky from one tile, as plain records. Lengths are pixels, and positions count from its corner.
#pragma once

#include "cull/viewport.h"
#include "scene/scene.h"
#include "support/arena.h"

namespace gloam {

/// How far outside its tile the sky is sampled.
inline constexpr int kSkyMargin = 12;

struct Skyline {
    /// One side of a straight wall: the points `offset * normal + t * perp(normal)`, for t from `first` to `last`.
    struct Face {
        float normal_x, normal_y;  ///< From those who see it, towards it.
        float offset, first, last;
        float bearing;  ///< Of the normal, in turns.
        float height;
        uint32_t spared;  ///< The solid from whose inside it is not seen, or kNone.
    };
    struct Tower {
        float x, y, radius, height;
        uint32_t spared;
    };
    /// Something that a sample may lie in.
    struct Solid {
        const Occluder* occluder;
        Box bounds;
        float top;  ///< Zero if its inside is lit as if it were absent.
    };

    /// `sky_distance` is in world units. The records are in `scratch`.
    Skyline(const Scene& scene, const Viewport& viewport, Square tile, double sky_distance, Arena& scratch);

    bool empty() const { return faces.empty() && towers.empty(); }

    Affine world_from_tile;
    float distance;
    ArenaVector<Face> faces;
    ArenaVector<Tower> towers;
    ArenaVector<Solid> solids;
};

}  // namespace gloam
