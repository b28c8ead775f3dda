// The C functions on an OpenGL renderer.
#include "api/boundary.h"
#include "api/validate.h"
#include "gl/renderer.h"

struct gloam_gl_renderer {
    gloam::Started<gloam::GlRenderer> renderer;
    gloam::LastError error;
};

gloam_gl_renderer* gloam_gl_renderer_create(gloam_gl_loader* loader, const gloam_renderer_def* def) {
    auto* handle = gloam::create_handle<gloam_gl_renderer>();
    if (!handle) return nullptr;
    handle->renderer.start(handle->error,
                           [&] { return std::make_unique<gloam::GlRenderer>(loader, gloam::validated(def)); });
    return handle;
}

void gloam_gl_renderer_destroy(gloam_gl_renderer* renderer) { delete renderer; }

const char* gloam_gl_renderer_error(const gloam_gl_renderer* renderer) {
    return renderer ? renderer->error.text() : "the renderer is null";
}

gloam_status gloam_gl_render(gloam_gl_renderer* renderer, const gloam_scene* scene, const gloam_view* view,
                             uint32_t texture) {
    return gloam_gl_render_relief(renderer, scene, view, texture, 0, 0);
}

gloam_status gloam_gl_render_relief(gloam_gl_renderer* renderer, const gloam_scene* scene, const gloam_view* view,
                                    uint32_t texture, uint32_t normals, uint32_t directions) {
    if (renderer && !renderer->renderer) return renderer->renderer.status();
    return gloam::guarded(renderer, [&] {
        renderer->renderer->render(gloam::required(scene, "the scene").scene, view, texture, normals, directions);
    });
}

gloam_status gloam_gl_composite(gloam_gl_renderer* renderer, const gloam_gl_composite_def* composite) {
    if (renderer && !renderer->renderer) return renderer->renderer.status();
    return gloam::guarded(renderer, [&] {
        const auto def = gloam::completed(composite, gloam_gl_composite_defaults(nullptr, 0, 0), "the composite");
        renderer->renderer->composite(def, def.scene ? &def.scene->scene : nullptr);
    });
}

gloam_gl_usage gloam_gl_renderer_usage(const gloam_gl_renderer* renderer) {
    return renderer && renderer->renderer ? renderer->renderer->usage() : gloam_gl_usage{};
}
