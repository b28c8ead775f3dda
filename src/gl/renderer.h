// The OpenGL back end: a frame from start to finish.
#pragma once

#include "gl/light_pass.h"

namespace gloam {

class GlRenderer {
public:
    GlRenderer(gloam_gl_loader* loader, const gloam_renderer_def& def) : gl_(loader), lights_(gl_, def) {}

    /// The view is not yet validated, since its default depends on the texture.
    void render(const Scene& scene, const gloam_view* view, GLuint texture);
    gloam_gl_usage usage() const { return lights_.usage(); }

private:
    const Gl gl_;
    GlLightPass lights_;
};

}  // namespace gloam
