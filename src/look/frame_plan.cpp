#include "look/frame_plan.h"

namespace gloam {
namespace {

/// A wider blur is done on a coarser grid, so it costs less, not more.
constexpr double kTexelsInDeviation = 3;
/// In pixels. A narrower blur would change nothing.
constexpr double kLeastDeviation = 0.2;
/// Texels that are hardly larger than pixels are not worth resampling.
constexpr double kLeastEnlargement = 1.05;
/// In pixels. It keeps a pixel's centre off the lines that round numbers put borders and walls on.
constexpr double kTieBreak = 1.0 / 256;

Blur gaussian(double deviation) {
    if (deviation == 0) return {};
    const int radius = int(std::ceil(3 * deviation));
    const double ratio = std::exp(-0.5 / square(deviation));
    double sum = 1;
    for (int i = 1; i <= radius; ++i) sum += 2 * std::pow(ratio, i * i);
    return {float(1 / sum), float(ratio), float(radius), 0};
}

/// Covers the picture with texels of `side` pixels, for a blur of `deviation` pixels. Coarse texels are fixed to the
/// world, so that light does not shimmer as the camera moves, and still lights stay in the cache.
Layer layer_over(const Grid& picture, double side, double deviation, Placement& placement) {
    const bool is_coarse = side >= kLeastEnlargement;
    if (!is_coarse) side = 1;
    // Averaging over a texel and interpolating between texels add variances of 1/12 and 1/6.
    const Blur blur = gaussian(std::sqrt(std::max(square(deviation / side) - (is_coarse ? 0.25 : 0), 0.0)));
    const int margin = int(blur.radius) + 2;
    const Vec2 size = Vec2{double(picture.width), double(picture.height)} * (1 / side);
    Grid grid{picture.view, int(std::ceil(size.x)) + 1 + 2 * margin, int(std::ceil(size.y)) + 1 + 2 * margin};
    grid.view.zoom /= side;

    const Affine world_from_turned = Affine::placed({0, 0}, grid.view.rotation, Vec2{1, 1} * (1 / grid.view.zoom));
    const Vec2 corner = world_from_turned.inverse()(picture.view.center) - size * 0.5;
    const Vec2 inset =
        Vec2{1, 1} * margin + (is_coarse ? corner - Vec2{std::floor(corner.x), std::floor(corner.y)} : Vec2{0, 0});
    grid.view.center = world_from_turned(corner - inset + Vec2{grid.width / 2.0, grid.height / 2.0});
    const double shift = (blur.radius == 0 ? kTieBreak / side : 0) - 0.5;
    placement = {float(1 / side), float(inset.x + shift), float(inset.y + shift), 0};
    return {grid, blur};
}

/// The art's pixels that an image shows. Their number depends on the camera's zoom and turn, but not on its place.
Grid art_pixels_under(const Grid& image, double pixel_size) {
    const Box seen = image.world_from_grid()(Box{{0, 0}, {double(image.width), double(image.height)}});
    Affine centered = image.world_from_grid();
    centered.origin = {0, 0};
    const Vec2 size =
        centered(Box::around({0, 0}, {double(image.width), double(image.height)})).high * (1 / pixel_size);
    Grid grid{image.view, int(std::ceil(size.x)) + 1, int(std::ceil(size.y)) + 1};
    grid.view.zoom = 1 / pixel_size;
    grid.view.rotation = 0;
    grid.view.center = Vec2{std::floor(seen.low.x / pixel_size) + grid.width / 2.0,
                            std::floor(seen.low.y / pixel_size) + grid.height / 2.0} *
                       pixel_size;
    return grid;
}

void place_vignette(const Scene& scene, const gloam_look& look, const Grid& image, const Grid& picture,
                    Finish& finish) {
    const Vec2 world = look.vignette_target     ? scene.object(look.vignette_target).world.origin
                       : look.vignette_at_point ? look.vignette_point
                                                : image.view.center;
    const Vec2 center = picture.world_from_grid().inverse()(world);
    const double half_diagonal = std::hypot(image.width, image.height) / 2 * picture.view.zoom / image.view.zoom;
    finish.vignette = float(look.vignette);
    finish.vignette_x = float(center.x);
    finish.vignette_y = float(center.y);
    finish.vignette_inner = float(std::min(look.vignette_inner, look.vignette_outer) * half_diagonal);
    finish.vignette_inverse_width =
        float(1 / std::max((look.vignette_outer - look.vignette_inner) * half_diagonal, 1.0));
}

gloam_look look_for(const Scene& scene, const gloam_view& view) {
    if (!view.raw && view.debug == GLOAM_DEBUG_NONE) return scene.look();
    gloam_look plain = gloam_look_defaults();
    plain.dither = false;
    return plain;
}

}  // namespace

Affine Grid::world_from_grid() const {
    const Affine turned = Affine::placed(view.center, view.rotation, Vec2{1, 1} * (1 / view.zoom));
    return turned * Affine::placed({-width / 2.0, -height / 2.0}, 0, {1, 1});
}

FramePlan::FramePlan(const Scene& scene, const gloam_view& view, int width, int height)
    : picture{view, width, height}, draws_glows(scene.glows().size() > 0 && view.debug == GLOAM_DEBUG_NONE) {
    const gloam_look look = look_for(scene, view);
    const Grid image = picture;
    // Art pixels that are smaller than the image's cannot show.
    if (look.pixel_size * view.zoom > 0.999) {
        picture = art_pixels_under(image, look.pixel_size);
        const Affine nudge = Affine::placed({kTieBreak, kTieBreak}, 0, {1, 1});
        picture_from_image = picture.world_from_grid().inverse() * image.world_from_grid() * nudge;
    }

    const double zoom = picture.view.zoom, reduction = 1 / look.resolution;
    if (const double deviation = look.blur * zoom; deviation >= kLeastDeviation) {
        // No coarser than the blur hides.
        const double side = std::max(deviation / kTexelsInDeviation, std::min(reduction, deviation));
        light = layer_over(picture, side, deviation, finish.light);
    } else if (reduction >= kLeastEnlargement) {
        light = layer_over(picture, reduction, 0, finish.light);
    }
    if (draws_glows && look.bloom > 0) {
        const double deviation = std::max(look.bloom_blur * zoom, kLeastDeviation);
        bloom = layer_over(picture, deviation / kTexelsInDeviation, deviation, finish.bloom);
        finish.bloom_gain = float(look.bloom);
    }

    finish.ambient_red = scene.environment.ambient.r;
    finish.ambient_green = scene.environment.ambient.g;
    finish.ambient_blue = scene.environment.ambient.b;
    finish.bands = look.bands > 0 ? float(std::max(look.bands, 1.0)) : 0;
    finish.gain = float(std::exp2(look.exposure));
    if (look.vignette > 0) place_vignette(scene, look, image, picture, finish);
    encoding = Encoding::of(look);
}

}  // namespace gloam
