// All that the look needs of the scene in one frame, as plain records for either back end.
#pragma once

#include "look/glow_lists.h"
#include "look/wall_lists.h"

namespace gloam {

struct LookLists {
    GlowTextures textures;
    PatchLists glows;        ///< Over the picture.
    PatchLists bloom_glows;  ///< Over the bloom's grid.
    WallLists walls;

    /// Takes the bloom out of the plan if no glow is near enough to make any.
    void build(const Scene& scene, FramePlan& plan, Workers& workers) {
        glows.clear();
        bloom_glows.clear();
        if (plan.draws_glows) list_glows(scene, plan.picture, textures, workers, glows);
        if (plan.bloom) list_glows(scene, plan.bloom->grid, textures, workers, bloom_glows);
        if (bloom_glows.empty()) {
            plan.bloom.reset();
            plan.finish.bloom_gain = 0;
        }
        walls.build(scene, plan, workers);
    }

    size_t memory() const { return textures.memory() + glows.memory() + bloom_glows.memory() + walls.memory(); }
};

}  // namespace gloam
