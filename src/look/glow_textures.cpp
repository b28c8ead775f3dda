#include "look/glow_textures.h"

#include "kernels/look_records.h"
#include "scene/error.h"
#include "scene/ids.h"
#include "support/srgb.h"

namespace gloam {
namespace {

/// As many as a float can count in multiples of the alignment.
constexpr size_t kMostTexels = size_t{kGlowTexelAlignment} << 24;

bool fits(GlowTextures::Level level, const Texture& texture) {
    return level.width == texture.width + 2 && level.height == texture.height + 2;
}

size_t end_of(GlowTextures::Level level) {
    while (!level.is_last()) level = level.smaller();
    return level.smaller().first;
}

uint32_t nearest(float value) { return uint32_t(std::lrint(value)); }

}  // namespace

GlowTextures::Level GlowTextures::Level::smaller() const {
    const size_t blocks = (size_t(width) * height + kGlowTexelAlignment - 1) / kGlowTexelAlignment;
    return {first + blocks * kGlowTexelAlignment, (width - 1) / 2 + 2, (height - 1) / 2 + 2};
}

GlowTextures::Level GlowTextures::level_of(gloam_id texture) const { return entries_[index_of(texture)].level; }

void GlowTextures::prepare(const Scene& scene, const Box& world_box, Workers& workers) {
    if (scene_ != scene.changes().identity() || (checked_revision_ != scene.revision() && has_leftovers(scene))) {
        scene_ = scene.changes().identity();
        entries_.clear();
        texels_.clear();
    }
    checked_revision_ = scene.revision();
    scene.glow_tree().query(world_box, [&](uint32_t index) {
        const Glow& glow = scene.glows()[index];
        if (const Texture* texture = scene.texture(glow.def.image); texture && glow.active) {
            update(glow.def.image, *texture, workers);
        }
    });
}

bool GlowTextures::has_leftovers(const Scene& scene) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
        const Texture* texture = scene.texture(entry.id);
        return entry.id && (!texture || !fits(entry.level, *texture));
    });
}

void GlowTextures::update(gloam_id id, const Texture& texture, Workers& workers) {
    if (index_of(id) >= entries_.size()) entries_.resize(index_of(id) + size_t{1});
    Entry& entry = entries_[index_of(id)];
    if (entry.revision == texture.revision) return;
    if (!entry.id) {
        const Level level{texels_.size(), texture.width + 2, texture.height + 2};
        if (end_of(level) > kMostTexels) fail(GLOAM_OVER_LIMIT, "the limit is ", kMostTexels, " texels of glow images");
        texels_.resize(end_of(level));
        entry = {id, 0, level};
    }
    convert(texture, entry.level, workers);
    for (Level level = entry.level; !level.is_last(); level = level.smaller()) halve(level, workers);
    entry.revision = texture.revision;
    changes_ = {std::min(changes_.first, entry.level.first), std::max(changes_.end, end_of(entry.level))};
}

void GlowTextures::convert(const Texture& texture, Level level, Workers& workers) {
    std::array<float, 256> root_of{};
    std::ranges::transform(linear_of_bytes(), root_of.begin(), [](float linear) { return std::sqrt(linear); });
    workers.for_each_row(texture.height, [&](int y) {
        const uint32_t* from = &texture.pixels[size_t(y) * texture.width];
        uint32_t* to = &texels_[level.first + size_t(y + 1) * level.width + 1];
        for (int x = 0; x < texture.width; ++x) {
            const float scale = std::sqrt(float(from[x] >> 24) / 255) * kGlowTexelMost;
            to[x] = 0;
            for (int channel = 0; channel < 3; ++channel) {
                to[x] |= nearest(root_of[from[x] >> 8 * channel & 255] * scale) << 10 * channel;
            }
        }
    });
}

/// An odd side takes in the border, so the total light is kept.
void GlowTextures::halve(Level larger, Workers& workers) {
    const Level level = larger.smaller();
    workers.for_each_row(level.height - 2, [&](int y) {
        const uint32_t* from = &texels_[larger.first + size_t(2 * y + 1) * larger.width + 1];
        uint32_t* to = &texels_[level.first + size_t(y + 1) * level.width + 1];
        for (int x = 0; x < level.width - 2; ++x, from += 2) {
            to[x] = 0;
            for (int shift = 0; shift < 30; shift += 10) {
                uint32_t sum = 0;
                for (const uint32_t texel : {from[0], from[1], from[larger.width], from[larger.width + 1]}) {
                    sum += (texel >> shift & 1023) * (texel >> shift & 1023);
                }
                to[x] |= nearest(std::sqrt(float(sum) / 4)) << shift;
            }
        }
    });
}

}  // namespace gloam
