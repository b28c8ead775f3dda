// The C functions on a CPU renderer.
#include "api/boundary.h"
#include "api/validate.h"
#include "cpu/composite.h"
#include "cpu/light_pass.h"
#include "cpu/pixel_format.h"

using gloam::fail;
using gloam::guarded;
using gloam::validated;

struct gloam_renderer {
    gloam::Started<gloam::LightPass> lights;
    gloam::LastError error;
};

const char* gloam_instruction_set(size_t index) { return gloam::target_name(index); }

gloam_renderer* gloam_renderer_create(const gloam_renderer_def* def) {
    auto* renderer = gloam::create_handle<gloam_renderer>();
    if (renderer)
        renderer->lights.start(renderer->error, [&] { return std::make_unique<gloam::LightPass>(validated(def)); });
    return renderer;
}

void gloam_renderer_destroy(gloam_renderer* renderer) { delete renderer; }

const char* gloam_renderer_error(const gloam_renderer* renderer) {
    return renderer ? renderer->error.text() : "the renderer is null";
}

size_t gloam_renderer_memory(const gloam_renderer* renderer) {
    return renderer && renderer->lights ? renderer->lights->memory() : 0;
}

gloam_status gloam_render(gloam_renderer* renderer, const gloam_scene* scene, const gloam_view* view,
                          const gloam_image* light) {
    if (renderer && !renderer->lights) return renderer->lights.status();
    return guarded(renderer, [&] {
        const gloam_image image = validated(light, "the light map");
        gloam::LightPass& lights = *renderer->lights;
        lights.draw(gloam::required(scene, "the scene").scene, validated(view, image.width, image.height), image.width,
                    image.height, [&](gloam::TileSum& sum, gloam::Square tile, gloam::Arena&) {
                        gloam::write_tile(lights.target(), sum, tile, image);
                    });
    });
}

gloam_status gloam_composite(gloam_renderer* renderer, const gloam_image* art, const gloam_image* light,
                             const gloam_image* out) {
    if (renderer && !renderer->lights) return renderer->lights.status();
    return guarded(renderer, [&] {
        const gloam_image colors = validated(art, "the art"), lighting = validated(light, "the light map");
        const gloam_image result = validated(out, "the output");
        if (gloam::bytes_per_pixel(colors.format) != 4 || gloam::bytes_per_pixel(result.format) != 4) {
            fail(GLOAM_BAD_ARGUMENT, "the art and the output must be RGBA8 or BGRA8");
        }
        if (colors.width != result.width || colors.height != result.height || lighting.width != result.width ||
            lighting.height != result.height) {
            fail(GLOAM_BAD_ARGUMENT, "sizes must agree, but the art is ", colors.width, " x ", colors.height,
                 ", the light map ", lighting.width, " x ", lighting.height, " and the output ", result.width, " x ",
                 result.height);
        }
        gloam::composite(renderer->lights->target(), renderer->lights->workers(), colors, lighting, result);
    });
}
