// Sweeps a frame's fans through its masks on the GPU.
#pragma once

#include "cull/planner.h"
#include "gl/uploader.h"

namespace gloam {

class GlMaskPass {
public:
    /// `most_steps` is how many steps of loops one invocation may be asked for.
    GlMaskPass(const Gl& gl, double most_steps);

    /// It changes the program and the image units.
    void sweep(const Planner::Frame& frame);

    /// One for each of the frame's lights. Those that are swept follow them.
    const TexelBuffer& fans() const { return fans_.buffer(); }
    const TexelBuffer& cells() const { return cells_; }
    /// `has_swept` says whether it did in the latest frame.
    void add_usage(gloam_gl_usage& usage, bool has_swept) const;

private:
    void upload(const Planner::Frame& frame);

    const Gl& gl_;
    const double most_steps_;
    const Program program_;
    MirroredBuffer fans_, views_, fields_;
    TexelBuffer state_, cells_;
    Uploader uploader_;
};

}  // namespace gloam
