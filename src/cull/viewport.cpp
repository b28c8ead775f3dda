#include "cull/viewport.h"

namespace gloam {

Viewport::Viewport(const gloam_view& view, int width, int height) : zoom(view.zoom) {
    world_from_pixel = Affine::placed(view.center, view.rotation, {1 / zoom, 1 / zoom});
    const Vec2 middle{width / 2.0, height / 2.0};
    const Vec2 corner = -(world_from_pixel.inverse().origin + middle);  // From the world's origin, in pixels.

    constexpr double kUnroundShare = 0.2871;  // So that no likely camera sits where rounding would decide.
    const auto x = int64_t(std::floor(corner.x + kUnroundShare)), y = int64_t(std::floor(corner.y + kUnroundShare));
    phase = corner - Vec2{double(x), double(y)};
    left = int(x & (kTileSide - 1));
    top = int(y & (kTileSide - 1));
    right = left + width;
    bottom = top + height;
    first_column = (x - left) / kTileSide;
    first_row = (y - top) / kTileSide;
    world_from_pixel.origin = world_from_pixel(-middle - Vec2{double(left), double(top)});
    pixel_from_world = world_from_pixel.inverse();
}

Box Viewport::tiled() const {
    const SquareRange tiles = squares(kTileSide);
    return {{0.5, 0.5}, {tiles.columns * kTileSide - 0.5, tiles.rows * kTileSide - 0.5}};
}

bool Viewport::samples_like(const Viewport& other) const {
    constexpr double kNegligible = 1e-5;  // Pixels. At a hard edge, that is a thirtieth of the darkest 8-bit step.
    return world_from_pixel.x_axis == other.world_from_pixel.x_axis && length(phase - other.phase) < kNegligible;
}

}  // namespace gloam
