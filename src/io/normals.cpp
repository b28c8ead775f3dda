// Art is drawn opaque, so the normals and their alpha are drawn as two pictures, each with the art's own cover.
#include "io/normals.h"

#include "cpu/pixel_format.h"

namespace gloam::io {
namespace {

constexpr Pixel kFlat{128, 128, 255, 0};

/// Of the art's size, and with its alpha. `normals` may be null.
Picture repainted(const Picture& art, const Picture* normals, bool shows_gloss) {
    const Picture picture = Picture::blank(art.width, art.height);
    for (int y = 0; y < art.height; ++y) {
        for (int x = 0; x < art.width; ++x) {
            const Pixel normal =
                normals ? normals->row(y * normals->height / art.height)[x * normals->width / art.width] : kFlat;
            picture.row(y)[x] = {shows_gloss ? normal.a : normal.r, normal.g, normal.b, art.row(y)[x].a};
        }
    }
    return picture;
}

Art normal_art(const Level& level, bool shows_gloss) {
    Art art{{}, {shows_gloss ? kFlat.a : kFlat.r, kFlat.g, kFlat.b, 255}, {}};
    const size_t first = level.normal_maps.empty() ? level.art.layers.size() : level.normal_maps.begin()->first;
    for (size_t index = first; index < level.art.layers.size(); ++index) {
        const auto normals = level.normal_maps.find(index);
        Stamp& stamp = art.layers.emplace_back(level.art.layers[index]).stamps[0];
        stamp.picture =
            repainted(stamp.picture, normals == level.normal_maps.end() ? nullptr : &normals->second, shows_gloss);
    }
    return art;
}

}  // namespace

void draw_normals(const Level& level, const gloam_view& view, const gloam_image& image) {
    normal_art(level, false).draw(view, image);
    const Picture gloss = Picture::blank(image.width, image.height);
    normal_art(level, true).draw(view, gloss.image());

    gloam_look look = gloam_look_defaults();
    gloam_look_get(level.scene.get(), &look);
    const Vec2 turn = unit_from_degrees(look.green_down ? -view.rotation : view.rotation);
    const int red = image.format == GLOAM_FORMAT_BGRA8 ? 2 : 0;
    const auto encoded = [](double value) { return uint8_t(std::clamp(value + 128.5, 0.0, 255.0)); };
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            uint8_t* pixel = pixel_address(image, x, y);
            const Vec2 tilt = turn * (pixel[red] - 128) + perp(turn) * (pixel[1] - 128);
            pixel[red] = encoded(tilt.x);
            pixel[1] = encoded(tilt.y);
            pixel[3] = gloss.row(y)[x].r;
        }
    }
}

}  // namespace gloam::io
