// The part of Scene that keeps textures.
#include <cstring>

#include "scene/error.h"
#include "scene/ids.h"
#include "scene/scene.h"
#include "support/channels.h"

namespace gloam {
namespace {

bool points_into(const gloam_image& image, const Texture& texture) {
    const std::less<const void*> is_before;
    return !is_before(image.pixels, texture.pixels.data()) &&
           is_before(image.pixels, texture.pixels.data() + texture.pixels.size());
}

void copy_pixels(const gloam_image& image, Texture& texture) {
    texture.pixels.resize(size_t(image.width) * image.height);
    texture.width = image.width;
    texture.height = image.height;
    for (ptrdiff_t y = 0; y < image.height; ++y) {
        std::memcpy(&texture.pixels[y * image.width], static_cast<const char*>(image.pixels) + y * image.stride,
                    image.width * sizeof(uint32_t));
    }
    if (image.format == GLOAM_FORMAT_BGRA8) swap_red_and_blue(std::span(texture.pixels));
}

}  // namespace

gloam_id Scene::add(const gloam_image& image) {
    if (textures_.size() == GLOAM_MAX_TEXTURES) {
        fail(GLOAM_OVER_LIMIT, "the limit is ", GLOAM_MAX_TEXTURES, " textures");
    }
    Texture fresh;
    copy_pixels(image, fresh);
    textures_.make_room();
    fresh.revision = ++revision_;
    const uint32_t index = textures_.add(std::move(fresh));
    return make_id(GLOAM_KIND_TEXTURE, index, textures_.generation(index));
}

void Scene::set(gloam_id id, const gloam_image& image) {
    require(id, GLOAM_KIND_TEXTURE);
    Texture& stored = textures_[index_of(id)];
    const bool is_resized = image.width != stored.width || image.height != stored.height;
    const bool has_sprites = tracings_.is_shown(id);
    if (has_sprites || points_into(image, stored)) {
        Texture fresh;
        copy_pixels(image, fresh);
        tracings_.retrace(id, fresh);
        stored = std::move(fresh);
    } else {
        copy_pixels(image, stored);
        tracings_.forget(id);
    }
    stored.revision = ++revision_;
    if (is_resized) remeasure_glows(id);
    follow_texture(id, has_sprites);
}

void Scene::remeasure_glows(gloam_id id) noexcept {
    glows_.for_each([&](uint32_t index) {
        Glow& glow = glows_[index];
        if (glow.def.image != id) return;
        glow.measure(texture(id));
        glow_tree_.move(glow.leaf, glow.bounds(glow.world), 0);
    });
}

void Scene::get(gloam_id id, gloam_image& image) const {
    require(id, GLOAM_KIND_TEXTURE);
    const Texture& stored = textures_[index_of(id)];
    image = gloam_image_packed(const_cast<uint32_t*>(stored.pixels.data()), stored.width, stored.height,
                               GLOAM_FORMAT_RGBA8);
    image.stride = ptrdiff_t(stored.width * sizeof(uint32_t));
}

const Texture* Scene::texture(gloam_id id) const {
    return kind_of(id) == GLOAM_KIND_TEXTURE ? &textures_[index_of(id)] : nullptr;
}

}  // namespace gloam
