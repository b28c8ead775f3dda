// Notices when a frame is the same as the one before, so that a renderer can keep it and copy it.
#pragma once

#include <tuple>

#include "cpu/pixel_format.h"
#include "scene/scene.h"

namespace gloam {

class Repeats {
public:
    enum class Step {
        kDraw,         ///< Most frames are never repeated, so keeping one at once would be a waste.
        kDrawAndKeep,  ///< Then call `kept`.
        kCopy
    };

    explicit Repeats(size_t cache_bytes) : cache_bytes_(cache_bytes) {}

    /// The image's pixels and stride are ignored.
    Step step_for(const Scene& scene, const gloam_view& view, const gloam_image& image) {
        const Shape shape{image.width, image.height, image.format};
        const Content content{scene.revision(), view.center.x, view.center.y, view.zoom,
                              view.rotation,    view.debug,    view.raw};
        const bool repeats = scene_ == scene.changes().identity() && content == content_ && shape == shape_;
        if (shape != shape_) frame_bytes_ = 0;
        if (!repeats) {
            scene_ = scene.changes().identity();
            content_ = content;
            shape_ = shape;
            is_kept_ = false;
        }
        const size_t bytes = size_t(bytes_per_pixel(image.format)) * image.width * image.height;
        if (!repeats || bytes > cache_bytes_) return Step::kDraw;
        frame_bytes_ = bytes;
        return is_kept_ ? Step::kCopy : Step::kDrawAndKeep;
    }
    void kept() { is_kept_ = true; }

    /// What to hold for a frame. Once one has repeated this stays, until the image's size or format changes.
    size_t frame_bytes() const { return frame_bytes_; }
    size_t bytes_left_for_lights() const { return cache_bytes_ - frame_bytes_; }

private:
    using Shape = std::tuple<int, int, gloam_format>;
    using Content = std::tuple<uint64_t, double, double, double, double, gloam_debug, bool>;

    size_t cache_bytes_, frame_bytes_ = 0;
    std::shared_ptr<const int> scene_;
    Content content_;
    Shape shape_;
    bool is_kept_ = false;
};

}  // namespace gloam
