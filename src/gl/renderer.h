// The OpenGL back end: uploads the planner's tiles, and runs the two shaders on them.
#pragma once

#include "cull/planner.h"
#include "gl/uploader.h"

namespace gloam {

class GlRenderer {
public:
    GlRenderer(gloam_gl_loader* loader, const gloam_renderer_def& def);

    /// The view is not yet validated, since its default depends on the texture.
    void render(const Scene& scene, const gloam_view* view, GLuint texture);
    gloam_gl_usage usage() const;

private:
    void collect_tiles(const Planner::Frame& frame, const gloam_view& view, gloam_color ambient);
    void upload(const Planner::Frame& frame);
    void dispatch(const Viewport& viewport, gloam_format format, gloam_color ambient);

    const Gl gl_;
    Planner planner_;
    const Program split_, shade_;
    const double most_steps_;  ///< Of loops, that one invocation may be asked for.
    MirroredBuffer lamps_, casters_, tiles_, tile_lights_, tile_spans_, tile_pixels_;
    const std::array<MirroredBuffer*, 6> mirrored_;
    TexelBuffer patch_lists_;
    Uploader uploader_;
};

}  // namespace gloam
