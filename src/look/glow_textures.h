// The textures of glows in the form that is quick to filter: linear, times alpha, and in halving sizes.
#pragma once

#include <utility>

#include "scene/scene.h"
#include "support/workers.h"

namespace gloam {

class GlowTextures {
public:
    /// One size of a texture, inside a black border one texel wide.
    struct Level {
        size_t first;
        int width, height;  ///< With the border.

        /// Half as large, and next in memory.
        Level smaller() const;
        bool is_last() const { return width == 3 && height == 3; }
    };

    /// Texels from `first` up to `end`.
    struct Range {
        size_t first = SIZE_MAX, end = 0;
    };

    /// Brings up to date the textures of the glows that may touch `world_box`.
    void prepare(const Scene& scene, const Box& world_box, Workers& workers);
    /// The largest of a prepared texture.
    Level level_of(gloam_id texture) const;

    /// Three channels of ten bits, as kGlowTexelMost describes; red is lowest.
    std::span<const uint32_t> texels() const { return texels_; }
    /// What has changed since this was last called.
    Range take_changes() { return std::exchange(changes_, {}); }
    size_t memory() const { return texels_.capacity() * sizeof(uint32_t) + entries_.capacity() * sizeof(Entry); }

private:
    struct Entry {
        gloam_id id = 0;
        uint64_t revision = 0;
        Level level{};
    };

    bool has_leftovers(const Scene& scene) const;
    void update(gloam_id id, const Texture& texture, Workers& workers);
    void convert(const Texture& texture, Level level, Workers& workers);
    void halve(Level larger, Workers& workers);

    std::shared_ptr<const int> scene_;
    uint64_t checked_revision_ = 0;
    std::vector<Entry> entries_;  ///< By the texture's slot.
    std::vector<uint32_t> texels_;
    Range changes_;
};

}  // namespace gloam
