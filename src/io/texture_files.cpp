#include "io/texture_files.h"

#include "io/fields.h"

namespace gloam::io {
namespace {

size_t digest_of(const gloam_image& image) {
    const std::string_view bytes(static_cast<const char*>(image.pixels), size_t(image.stride * image.height));
    return std::hash<std::string_view>()(bytes) + size_t(image.width);
}

}  // namespace

gloam_image image_of(const gloam_scene* scene, gloam_id texture) {
    gloam_image image{};
    check_scene(gloam_texture_get(scene, texture, &image), scene);
    return image;
}

gloam_id TextureFiles::load(gloam_scene* scene, const std::string& path) {
    if (const auto known = ids_.find(path); known != ids_.end()) return known->second;
    const Picture picture = Picture::decode(read_bytes(path), path, true);
    const gloam_image image = picture.image();
    gloam_id id = 0;
    check_scene(gloam_texture_add(scene, &image, &id), scene);
    origins_[id] = {path, digest_of(image)};
    return ids_[path] = id;
}

const std::string* TextureFiles::path_of(const gloam_scene* scene, gloam_id texture) const {
    const auto origin = origins_.find(texture);
    if (origin == origins_.end() || origin->second.digest != digest_of(image_of(scene, texture))) return nullptr;
    return &origin->second.path;
}

}  // namespace gloam::io
