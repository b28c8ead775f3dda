// The lights of a frame on the GPU: uploads the planner's tiles, and runs the two shaders on them.
#pragma once

#include "cull/planner.h"
#include "gl/images.h"
#include "gl/mask_pass.h"
#include "gl/uploader.h"

namespace gloam {

/// Of the size of the light pass's image. Either texture may be zero.
struct GlRelief {
    GlImage normals, directions;
    Relief relief{};

    bool is_wanted() const { return normals.texture || directions.texture; }
};

class GlLightPass {
public:
    GlLightPass(const Gl& gl, const gloam_renderer_def& def);

    /// Hands each pixel to shaders/store.glsl, whose image must be bound. `set_uniforms(program)` sets that file's
    /// uniforms in the program that is chosen. It needs a SavedState round it.
    void draw(const Scene& scene, const gloam_view& view, int width, int height, const GlRelief& relief,
              FunctionRef<GLuint> set_uniforms);
    /// The most memory to spend on still lights.
    void set_cache_budget(size_t bytes);

    Target target() const { return planner_.target(); }
    Workers& workers() { return planner_.workers(); }
    gloam_gl_usage usage() const;

private:
    /// Those for point lights alone need fewer registers, and spare drivers that run both sides of every branch.
    struct Programs {
        Programs(const Gl& gl, bool all_features);
        Program split, shade;
    };

    void make_room_for_sums(int width, int height);
    void collect_lights(const Planner::Frame& frame);
    bool collect_tiles(const Planner::Frame& frame, std::span<Tile> tiles);
    void collect_lists(const Planner::Frame& frame, size_t tile, std::span<const LitBy> lights);
    void upload(const Planner::Frame& frame, std::span<Tile> tiles);
    void sweep_masks(const Planner::Frame& frame);
    void dispatch(const Planner::Frame& frame, const GlRelief& relief, FunctionRef<GLuint> set_uniforms);

    const Gl& gl_;
    Planner planner_;
    const Programs for_points_, for_all_;
    const double most_steps_;  ///< Of loops, that one invocation may be asked for.
    MirroredBuffer lamps_, casters_, tiles_, tile_lights_, tile_spans_, tile_pixels_, texels_, floors_;
    const std::array<MirroredBuffer*, 8> mirrored_;
    TexelBuffer patch_lists_, sums_;
    size_t most_sums_ = 0, sum_count_ = 0;  ///< That the budget allows, and that `sums_` is to have room for.
    Uploader uploader_;
    std::optional<GlMaskPass> masks_;  ///< From the first frame that has a fan.
};

}  // namespace gloam
