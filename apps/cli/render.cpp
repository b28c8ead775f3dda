#include <algorithm>
#include <cstdio>
#include <cstring>

#include "commands.h"
#include "failure.h"

namespace gloam::cli {
namespace {

/// An image with its own pixels, which start undefined.
struct Canvas {
    Canvas(const Framing& framing, gloam_format format, size_t bytes_a_pixel)
        : pixel_bytes(bytes_a_pixel),
          size(size_t(framing.width) * framing.height * pixel_bytes),
          bytes(std::make_unique_for_overwrite<uint8_t[]>(size)),
          image(gloam_image_packed(bytes.get(), framing.width, framing.height, format)) {}

    bool is_flat() const { return std::memcmp(bytes.get(), bytes.get() + pixel_bytes, size - pixel_bytes) == 0; }

    size_t pixel_bytes, size;
    std::unique_ptr<uint8_t[]> bytes;
    gloam_image image;
};

bool names_png(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension != ".png" && extension != ".pfm" && extension != ".exr") {
        throw UsageError("the output's name must end in .png, .pfm or .exr");
    }
    return extension == ".png";
}

/// Says why a picture shows nothing but ambient light.
void explain_flat_light(const Level& level, const gloam_view& view) {
    const std::vector<gloam_id> lights = level.lights();
    const bool any_on = std::any_of(lights.begin(), lights.end(), [&](gloam_id id) {
        gloam_light_def light = gloam_light_defaults();
        level.check_scene(gloam_light_get(level.scene(), id, &light));
        return light.enabled;
    });
    if (any_on) {
        std::fputs("gloam: hint: no light shows; a light is dark inside a wall, and may be too far from the view\n",
                   stderr);
    } else {
        std::fprintf(
            stderr,
            "gloam: hint: no light is on, so the picture has only ambient light; add one, as in --light %g,%g\n",
            view.center.x, view.center.y);
    }
}

}  // namespace

void render(const LevelOptions& level_options, const BackendOptions& backend_options, const RenderOptions& options) {
    const bool is_picture = names_png(options.output);
    if (options.unlit && !is_picture) throw UsageError("--unlit draws the art, so it needs a .png output");
    const Level level(level_options, is_picture);
    const auto save = [&](const gloam_image* image) {
        level.check(gloam_level_save_image(level.handle(), options.output.c_str(), image));
    };
    save(nullptr);
    Framing framing = level.framing();
    framing.view.debug = options.debug;
    framing.view.raw = !is_picture;

    std::optional<Canvas> art;
    if (is_picture) {
        art.emplace(framing, GLOAM_FORMAT_RGBA8, 4);
        level.check(gloam_level_draw_art(level.handle(), &framing.view, &art->image));
    }
    if (options.unlit) return save(&art->image);

    const std::unique_ptr<Backend> backend = make_backend(backend_options);
    // Half floats hold far more than 8 bits show, in half the memory.
    const Canvas light = art ? Canvas(framing, GLOAM_FORMAT_RGBA16F, 8) : Canvas(framing, GLOAM_FORMAT_RGBA32F, 16);
    backend->render(level.scene(), framing.view, light.image);
    if (light.size > light.pixel_bytes && light.is_flat()) explain_flat_light(level, framing.view);
    if (art) backend->composite(level.scene(), art->image, light.image);
    save(art ? &art->image : &light.image);
}

}  // namespace gloam::cli
