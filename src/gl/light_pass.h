// The lights of a frame on the GPU: uploads the planner's tiles, and runs the two shaders on them.
#pragma once

#include "cull/planner.h"
#include "gl/uploader.h"

namespace gloam {

class GlLightPass {
public:
    GlLightPass(const Gl& gl, const gloam_renderer_def& def);

    /// Hands each pixel to shaders/store.glsl, whose image and uniforms must be set. It needs a SavedState round it.
    void draw(const Scene& scene, const gloam_view& view, int width, int height);

    /// The program that has the uniforms of shaders/store.glsl.
    GLuint program() const { return shade_; }
    Target target() const { return planner_.target(); }
    Workers& workers() { return planner_.workers(); }
    gloam_gl_usage usage() const;

private:
    void collect_tiles(const Planner::Frame& frame, const gloam_view& view, gloam_color ambient);
    void upload(const Planner::Frame& frame);
    void dispatch(const Viewport& viewport, gloam_color ambient);

    const Gl& gl_;
    Planner planner_;
    const Program split_, shade_;
    const double most_steps_;  ///< Of loops, that one invocation may be asked for.
    MirroredBuffer lamps_, casters_, tiles_, tile_lights_, tile_spans_, tile_pixels_;
    const std::array<MirroredBuffer*, 6> mirrored_;
    TexelBuffer patch_lists_;
    Uploader uploader_;
};

}  // namespace gloam
