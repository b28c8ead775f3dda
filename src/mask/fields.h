// The textures of masks in the form that sweeps read, kept until they are redrawn. See kernels/mask_records.h.
#pragma once

#include "scene/scene.h"
#include "support/workers.h"

namespace gloam {

class MaskFields {
public:
    struct Field {
        gloam_id image;
        int level;  ///< A texel stands for a square of the texture's with a side of two to this power.
        int columns = 0, rows = 0;
        std::vector<uint32_t> words{};
        uint64_t revision = 0;  ///< Of the texture that the words came from.
        uint64_t last_wanted = 0;
    };
    /// The words round the edge are clear, and so the texture's corner is this far into the field.
    static constexpr double kMargin = 1.5;

    /// Drops the fields that have not been wanted for a while, which changes the indices of the others.
    void begin_frame(const Scene& scene);
    /// Returns the field's index. Its size is set at once, and its words by `fill`.
    uint32_t want(gloam_id image, int level);
    void fill(Workers& workers);

    std::span<const Field> all() const { return fields_; }
    bool is_wanted(const Field& field) const { return field.last_wanted == frame_; }
    size_t memory() const;

private:
    const Scene* scene_ = nullptr;
    std::shared_ptr<const int> scene_identity_;
    std::vector<Field> fields_;
    uint64_t frame_ = 0;
};

}  // namespace gloam
