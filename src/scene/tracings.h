// The outlines of the frames that sprites show, or have shown, so that each is traced once.
#pragma once

#include <map>

#include "scene/objects.h"

namespace gloam {

/// A call that throws has changed no outline.
class Tracings {
public:
    /// Traces it if need be. `texture` is that of `pixels`, or null; what lies outside it is clear.
    SharedOutline of(const Pixels& pixels, const Texture* texture);
    /// The outline that a sprite has now that its texture has been retraced or removed.
    SharedOutline known(const Pixels& pixels, const Texture* texture) const noexcept;

    /// Whether a sprite shows the image.
    bool is_shown(gloam_id image) const;
    /// Traces again the frames of the image that sprites show, and forgets the others.
    void retrace(gloam_id image, const Texture& texture);
    void forget(gloam_id image) noexcept;

private:
    struct Key {
        gloam_id image;
        int32_t x, y, width, height;
        uint32_t least_alpha;

        auto operator<=>(const Key&) const = default;
    };
    using Map = std::map<Key, SharedOutline>;

    static Key key_of(const Pixels& pixels);
    static SharedOutline traced(const Key& key, const Texture& texture);
    std::ranges::subrange<Map::const_iterator> frames_of(gloam_id image) const;

    Map outlines_;
    SharedOutline nothing_{Outline({}, std::span<const uint32_t>())};
    size_t bytes_since_clearing_ = 0;
};

}  // namespace gloam
