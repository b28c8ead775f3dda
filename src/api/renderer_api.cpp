// The C functions on a CPU renderer.
#include "api/boundary.h"
#include "api/validate.h"
#include "cpu/renderer.h"

using gloam::guarded;
using gloam::validated;

struct gloam_renderer {
    gloam::Started<gloam::CpuRenderer> cpu;
    gloam::LastError error;
};

const char* gloam_instruction_set(size_t index) { return gloam::target_name(index); }

gloam_renderer* gloam_renderer_create(const gloam_renderer_def* def) {
    auto* renderer = gloam::create_handle<gloam_renderer>();
    if (renderer)
        renderer->cpu.start(renderer->error, [&] { return std::make_unique<gloam::CpuRenderer>(validated(def)); });
    return renderer;
}

void gloam_renderer_destroy(gloam_renderer* renderer) { delete renderer; }

const char* gloam_renderer_error(const gloam_renderer* renderer) {
    return renderer ? renderer->error.text() : "the renderer is null";
}

size_t gloam_renderer_memory(const gloam_renderer* renderer) {
    return renderer && renderer->cpu ? renderer->cpu->memory() : 0;
}

gloam_status gloam_render(gloam_renderer* renderer, const gloam_scene* scene, const gloam_view* view,
                          const gloam_image* light) {
    return gloam_render_relief(renderer, scene, view, light, nullptr, nullptr);
}

gloam_status gloam_render_relief(gloam_renderer* renderer, const gloam_scene* scene, const gloam_view* view,
                                 const gloam_image* light, const gloam_image* normals, const gloam_image* directions) {
    if (renderer && !renderer->cpu) return renderer->cpu.status();
    return guarded(renderer, [&] {
        const gloam_image image = validated(light, "the light map");
        const auto checked = [&](const gloam_image* given, const char* name) {
            if (!given) return gloam_image{};
            gloam::check_same_size(name, given->width, given->height, image.width, image.height);
            return gloam::validated_8_bit(given, name);
        };
        renderer->cpu->render(gloam::required(scene, "the scene").scene, validated(view, image.width, image.height),
                              image, {checked(normals, "the normal map"), checked(directions, "the direction map")});
    });
}

gloam_status gloam_composite(gloam_renderer* renderer, const gloam_composite_def* composite) {
    if (renderer && !renderer->cpu) return renderer->cpu.status();
    return guarded(renderer, [&] {
        const gloam_composite_def def = validated(composite);
        renderer->cpu->composite(def, def.scene ? &def.scene->scene : nullptr);
    });
}
