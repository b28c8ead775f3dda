#include "mask/fields.h"

#include "kernels/mask_records.h"

namespace gloam {
namespace {

constexpr uint64_t kFramesKept = 120;
constexpr int kRowsInTask = 32;

/// A texel is its share of a word's haze, with the low bit set if it is opaque.
using Texel = uint32_t;
constexpr Texel kOpaque = 1;
constexpr int kHazeShift = 8;

const std::array<Texel, 256>& texels_by_alpha() {
    static const auto table = [] {
        std::array<Texel, 256> texels{};
        for (int alpha = 0; alpha < 255; ++alpha) {
            texels[alpha] = Texel(std::lround(-std::log1p(-alpha / 255.0) / kHazeUnit)) << kHazeShift;
        }
        texels[255] = kOpaque;
        return texels;
    }();
    return table;
}

int texels_across(int pixels, int level) { return ((pixels - 1) >> level) + 1; }

/// A coarse texel is opaque if any of its pixels is, so that no wall is too thin to count.
void read_row(const Texture& texture, int level, int row, std::span<Texel> texels, std::span<uint64_t> hazes) {
    const std::array<Texel, 256>& table = texels_by_alpha();
    const size_t width = size_t(texture.width);
    const bool is_outside = row < 0 || row >= texels_across(texture.height, level);
    if (level == 0 && !is_outside) {
        for (size_t x = 0; x < width; ++x) texels[x] = table[texture.pixels[size_t(row) * width + x] >> 24];
        return;
    }
    std::ranges::fill(texels, 0);
    if (is_outside) return;
    std::ranges::fill(hazes, 0);
    for (int y = row << level; y < std::min((row + 1) << level, texture.height); ++y) {
        for (size_t x = 0; x < width; ++x) {
            const Texel texel = table[texture.pixels[size_t(y) * width + x] >> 24];
            texels[x >> level] |= texel & kOpaque;
            hazes[x >> level] += texel >> kHazeShift;
        }
    }
    for (size_t x = 0; x < texels.size(); ++x) texels[x] |= Texel(hazes[x] >> 2 * level) << kHazeShift;
}

void join_rows(const Texel* above, const Texel* below, std::span<uint32_t> words) {
    constexpr uint32_t kFalling = 0x41, kRising = 0x14;
    for (size_t x = 0; x < words.size(); ++x) {
        const uint32_t opaque = (above[x] & kOpaque) | (above[x + 1] & kOpaque) << 2 | (below[x] & kOpaque) << 4 |
                                (below[x + 1] & kOpaque) << 6;
        const uint32_t haze = (above[x] + above[x + 1] + below[x] + below[x + 1]) >> kHazeShift << kHazeShift;
        words[x] = haze | (opaque == kFalling || opaque == kRising ? 2 * opaque : opaque);
    }
}

void fill_rows(MaskFields::Field& field, const Texture& texture, int first, int end, Arena& scratch) {
    const auto columns = size_t(field.columns);
    std::span<Texel> above = scratch.allocate<Texel>(columns + 1), below = scratch.allocate<Texel>(columns + 1);
    const std::span<uint64_t> hazes = scratch.allocate<uint64_t>(columns);
    std::ranges::fill(above, 0);
    std::ranges::fill(below, 0);
    read_row(texture, field.level, first - 2, below.subspan(2, columns - 3), hazes);
    for (int row = first; row < end; ++row) {
        std::swap(above, below);
        read_row(texture, field.level, row - 1, below.subspan(2, columns - 3), hazes);
        join_rows(above.data(), below.data(), std::span(field.words).subspan(size_t(row) * columns, columns));
    }
}

}  // namespace

void MaskFields::begin_frame(const Scene& scene) {
    if (scene.changes().identity() != scene_identity_) fields_.clear();
    scene_identity_ = scene.changes().identity();
    scene_ = &scene;
    ++frame_;
    std::erase_if(fields_, [&](const Field& field) {
        return frame_ - field.last_wanted > kFramesKept || !scene.texture(field.image);
    });
}

uint32_t MaskFields::want(gloam_id image, int level) {
    auto field =
        std::ranges::find_if(fields_, [&](const Field& each) { return each.image == image && each.level == level; });
    if (field == fields_.end()) field = fields_.insert(field, Field{image, level});
    const Texture& texture = *scene_->texture(image);
    field->columns = texels_across(texture.width, level) + 3;
    field->rows = texels_across(texture.height, level) + 3;
    field->last_wanted = frame_;
    return uint32_t(field - fields_.begin());
}

void MaskFields::fill(Workers& workers) {
    for (Field& field : fields_) {
        const Texture& texture = *scene_->texture(field.image);
        if (!is_wanted(field) || field.revision == texture.revision) continue;
        field.words.resize(size_t(field.columns) * size_t(field.rows));
        workers.for_each(size_t(field.rows + kRowsInTask - 1) / kRowsInTask, [&](size_t task, Arena& scratch) {
            const int first = int(task) * kRowsInTask;
            fill_rows(field, texture, first, std::min(first + kRowsInTask, field.rows), scratch);
        });
        field.revision = texture.revision;
    }
}

size_t MaskFields::memory() const {
    size_t bytes = 0;
    for (const Field& field : fields_) bytes += field.words.capacity() * sizeof(uint32_t);
    return bytes;
}

}  // namespace gloam
