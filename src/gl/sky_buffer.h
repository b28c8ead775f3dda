// The hidden share of the sky on the GPU. The CPU's threads measure the tiles that change.
#pragma once

#include "gl/buffers.h"
#include "sky/sky_cache.h"
#include "support/workers.h"

namespace gloam {

class SkyBuffer {
public:
    explicit SkyBuffer(const Gl& gl) : gl_(gl), tiles_(gl, GL_RGBA32F) {}

    /// It needs a SavedState round it. Unless it `may_keep` tiles, it measures them all. Returns how many bytes it
    /// sent.
    size_t update(const Scene& scene, const gloam_view& view, int width, int height, bool may_keep, Target target,
                  Workers& workers);
    /// Binds it for the sky's pass, and returns that pass's uniforms.
    SkyShadePass bind(gloam_color color) const;

    size_t cpu_bytes() const { return cache_.memory() + staged_.capacity() * sizeof(SkyTile); }
    size_t gpu_bytes() const { return tiles_.capacity(); }

private:
    size_t send(std::span<const Square> batch, Target target, Workers& workers);

    const Gl& gl_;
    TexelBuffer tiles_;
    SkyCache cache_;
    std::vector<Square> stale_;
    std::vector<SkyTile> staged_;
    bool is_whole_ = false;  ///< False while the cache may know of tiles that were never sent.
};

}  // namespace gloam
