// `gloam bake` for a 2D level: one frame under a red sun and a green sky.
#include <cmath>
#include <cstdio>

#include "commands.h"
#include "failure.h"

namespace gloam::cli {
namespace {

/// Makes the last sun that shines red and every other light dark. Returns whether there was one.
bool keep_one_red_sun(const Level& level) {
    bool found = false;
    const std::vector<gloam_id> ids = level.lights();
    for (auto id = ids.rbegin(); id != ids.rend(); ++id) {
        gloam_light_def light = gloam_light_defaults();
        level.check_scene(gloam_light_get(level.scene(), *id, &light));
        const bool is_sun = !found && light.type == GLOAM_LIGHT_DIRECTIONAL && light.enabled && light.intensity > 0;
        found = found || is_sun;
        // Switching a light off would take its children with it.
        light.intensity = is_sun ? 1 : 0;
        light.color = {1, 0, 0};
        light.image = 0;
        level.check_scene(gloam_light_set(level.scene(), *id, &light));
    }
    return found;
}

void darken_glows(const Level& level) {
    for (const gloam_id id : level.glows()) {
        gloam_glow_def glow = gloam_glow_defaults(GLOAM_GLOW_CIRCLE);
        level.check_scene(gloam_glow_get(level.scene(), id, &glow));
        glow.intensity = 0;
        level.check_scene(gloam_glow_set(level.scene(), id, &glow));
    }
}

}  // namespace

void bake_level(const LevelOptions& level_options, const BackendOptions& backend_options, const std::string& output) {
    if (extension_of(output) != ".png") {
        throw UsageError("a level is baked into a .png; a 3D model's name must end in .glb, .gltf or .obj");
    }
    const Level level(level_options, false);
    level.check(gloam_level_save_image(level.handle(), output.c_str(), nullptr));
    Framing framing = level.framing();
    framing.view.raw = true;

    if (!keep_one_red_sun(level)) {
        std::fputs("gloam: hint: the level has no sun, so red is 0; add one, as in --sun 45,40\n", stderr);
    }
    darken_glows(level);
    gloam_environment environment = level.environment();
    environment.ambient = {0, 0, 0};
    environment.sky_color = {0, 1, 0};
    level.check_scene(gloam_environment_set(level.scene(), &environment));

    const size_t channels = size_t{4} * framing.width * framing.height;
    std::vector<float> shares(channels);
    make_backend(backend_options)
        ->render(level.scene(), framing.view,
                 gloam_image_packed(shares.data(), framing.width, framing.height, GLOAM_FORMAT_RGBA32F), nullptr);
    std::vector<uint8_t> bytes(channels);
    std::transform(shares.begin(), shares.end(), bytes.begin(),
                   [](float share) { return uint8_t(std::lround(255 * std::min(share, 1.0F))); });
    const gloam_image map = gloam_image_packed(bytes.data(), framing.width, framing.height, GLOAM_FORMAT_RGBA8);
    level.check(gloam_level_save_image(level.handle(), output.c_str(), &map));
}

}  // namespace gloam::cli
