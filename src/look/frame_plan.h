// Which grids a frame is worked out on, and with what numbers, for either back end.
#pragma once

#include <optional>

#include "kernels/look_records.h"
#include "scene/scene.h"

namespace gloam {

/// Pixels or texels, laid over the world.
struct Grid {
    gloam_view view;
    int width, height;

    Affine world_from_grid() const;
};

/// How light becomes 8 bits.
struct Encoding {
    bool clamps = false, dithers = false;

    static Encoding of(const gloam_look& look) { return {look.tone == GLOAM_TONE_CLAMP, look.dither}; }
};

/// A grid of linear light that is blurred or enlarged on its way to the picture.
struct Layer {
    Grid grid;
    Blur blur;
};

struct FramePlan {
    /// The view must be valid.
    FramePlan(const Scene& scene, const gloam_view& view, int width, int height);

    /// What is finished: the image itself, or the art's pixels if light is snapped to them.
    Grid picture;
    /// If light is snapped. Rounded down, it takes the centre of each pixel of the image to the one that it shows.
    std::optional<Affine> picture_from_image;
    /// Without it, the lights are drawn straight into the picture.
    std::optional<Layer> light;
    std::optional<Layer> bloom;
    bool draws_glows;
    Finish finish{};
    Encoding encoding;

    /// A blur crosses walls by design.
    bool minds_walls() const { return light && light->blur.radius == 0; }
};

/// Whether it does anything to a pixel that has no glow.
inline bool changes_light(const Finish& finish) {
    return finish.gain != 1 || finish.bloom_gain > 0 || finish.bands > 0 || finish.vignette > 0;
}

}  // namespace gloam
