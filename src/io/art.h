// A level's unlit picture, kept as its tiles so that a map of any size can be drawn through any view.
#pragma once

#include "geometry/vec2.h"
#include "io/fields.h"
#include "io/picture.h"

namespace gloam::io {

/// kCover paints white wherever the stamp is at least half opaque.
enum class Blend { kNormal, kAdd, kMultiply, kScreen, kDarken, kLighten, kCover };

/// A part of a picture, posed.
struct Stamp {
    Picture picture;      ///< Without pixels, nothing is drawn.
    Box source;           ///< In the picture's pixels.
    Affine pose;          ///< From pixels, counted from `source.low`, to world units, counted from a placement.
    HexColor tint;        ///< Multiplies the pixels; its alpha is the opacity.
    bool smooth = false;  ///< Even if it is neither stretched nor turned askew.
    bool repeat_x = false, repeat_y = false;

    static Stamp of(const Picture& picture, const Affine& pose = {});
    static Stamp filled(HexColor color, Vec2 size);
    Vec2 size() const { return source.high - source.low; }
    Box bounds() const { return pose(Box{{0, 0}, size()}); }
};

struct Placement {
    Vec2 position;
    uint32_t index;  ///< What stands there.
};

struct ArtLayer {
    std::vector<Stamp> stamps;
    std::vector<Placement> placements;  ///< From the back to the front.
    Blend blend = Blend::kNormal;
};

struct Art {
    std::vector<ArtLayer> layers;  ///< From the back to the front.
    HexColor background;
    Box bounds;  ///< What a default view shows.

    /// Into an RGBA8 or BGRA8 image with a stride that is not zero. Colours blend as sRGB values, as in the editors.
    void draw(const gloam_view& view, const gloam_image& image) const;
};

}  // namespace gloam::io
