// What compositing takes from a scene, on either back end.
#pragma once

#include "look/frame_plan.h"

namespace gloam {

struct Compositing {
    Encoding encoding = Encoding::of(gloam_look_defaults());
    gloam_color ambient{0, 0, 0};  ///< With the whole sky. Exposed, but not tone-mapped.

    /// The scene may be null.
    explicit Compositing(const Scene* scene) {
        if (!scene) return;
        encoding = Encoding::of(scene->look());
        const auto gain = float(std::exp2(scene->look().exposure));
        const gloam_color given = scene->open_ambient();
        ambient = {given.r * gain, given.g * gain, given.b * gain};
    }
};

}  // namespace gloam
