#include "scene/tracings.h"

#include "geometry/trace.h"
#include "scene/error.h"

namespace gloam {
namespace {

/// Once this much has been traced, frames that no sprite shows are dropped. It is some 10,000 frames of a character.
constexpr size_t kSpareBytes = size_t{64} << 20;

size_t bytes_of(const Outline& outline) {
    constexpr size_t kEntry = 128;
    return kEntry + sizeof outline + outline.points().size_bytes() +
           outline.run_count() * (sizeof(Outline::Run) + 2 * sizeof(Bvh::Node));
}

}  // namespace

Tracings::Key Tracings::key_of(const Pixels& pixels) {
    const gloam_rect frame = pixels.frame;
    const double least_alpha = std::ceil(pixels.alpha_threshold * 255 - 1e-6);  // So that n / 255 means n.
    return {pixels.image, frame.x, frame.y, frame.width, frame.height, uint32_t(std::max(least_alpha, 1.0))};
}

SharedOutline Tracings::traced(const Key& key, const Texture& texture) {
    const int width = key.width ? key.width : texture.width, height = key.height ? key.height : texture.height;
    Stencil stencil{texture.pixels.data(), texture.width, 0, 0, key.least_alpha};
    if (key.x < texture.width && key.y < texture.height) {
        stencil.top_left += key.y * stencil.stride + key.x;
        stencil.width = std::min(width, texture.width - key.x);
        stencil.height = std::min(height, texture.height - key.y);
    }
    std::optional<Outline> outline = trace(stencil, {-width / 2.0, -height / 2.0}, GLOAM_MAX_POINTS);
    if (!outline) {
        fail(GLOAM_OVER_LIMIT, "a sprite's outline is past the limit of ", GLOAM_MAX_POINTS, " points: use a mask");
    }
    return SharedOutline(std::move(*outline));
}

SharedOutline Tracings::of(const Pixels& pixels, const Texture* texture) {
    if (!texture) return nothing_;
    const Key key = key_of(pixels);
    if (const auto found = outlines_.find(key); found != outlines_.end()) return found->second;
    if (bytes_since_clearing_ > kSpareBytes) {
        std::erase_if(outlines_, [](const auto& entry) { return !entry.second.has_other_owners(); });
        bytes_since_clearing_ = 0;
    }
    const SharedOutline& outline = outlines_.emplace(key, traced(key, *texture)).first->second;
    bytes_since_clearing_ += bytes_of(*outline.get());
    return outline;
}

SharedOutline Tracings::known(const Pixels& pixels, const Texture* texture) const noexcept {
    return texture ? outlines_.find(key_of(pixels))->second : nothing_;
}

std::ranges::subrange<Tracings::Map::const_iterator> Tracings::frames_of(gloam_id image) const {
    return {outlines_.lower_bound({image, 0, 0, 0, 0, 0}), outlines_.lower_bound({image + 1, 0, 0, 0, 0, 0})};
}

bool Tracings::is_shown(gloam_id image) const {
    return std::ranges::any_of(frames_of(image), [](const auto& entry) { return entry.second.has_other_owners(); });
}

void Tracings::retrace(gloam_id image, const Texture& texture) {
    Map fresh;
    for (const auto& [key, outline] : frames_of(image)) {
        if (outline.has_other_owners()) fresh.emplace(key, traced(key, texture));
    }
    forget(image);
    outlines_.merge(fresh);
}

void Tracings::forget(gloam_id image) noexcept {
    const auto frames = frames_of(image);
    outlines_.erase(frames.begin(), frames.end());
}

}  // namespace gloam
