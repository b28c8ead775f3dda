// A frame's LookLists on the GPU.
#pragma once

#include "gl/buffers.h"
#include "look/look_lists.h"

namespace gloam {

class LookBuffers {
public:
    explicit LookBuffers(const Gl& gl);

    /// It needs a SavedState round it. Returns how many bytes it sent.
    size_t upload(LookLists& lists);
    /// The light pass has other things in their units.
    void bind() const;

    size_t cpu_bytes() const { return staged_.capacity() * sizeof(Quad); }
    size_t gpu_bytes() const { return records_.capacity() + glow_texels_.capacity(); }

    ListPlace glows{}, bloom_glows{}, walls_near_texels{}, walls_near_pixels{};

private:
    ListPlace stage(const PatchLists& lists);
    size_t send(const TexelBuffer& buffer, size_t offset, std::span<const std::byte> bytes) const;

    const Gl& gl_;
    TexelBuffer records_, glow_texels_;
    std::vector<Quad> staged_;
};

}  // namespace gloam
