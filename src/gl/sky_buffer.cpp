#include "gl/sky_buffer.h"

#include <utility>

namespace gloam {
namespace {

/// Enough to keep many threads busy, in a megabyte or two.
constexpr size_t kTilesInBatch = 128;

}  // namespace

size_t SkyBuffer::update(const Scene& scene, const gloam_view& view, int width, int height, bool may_keep,
                         Target target, Workers& workers) {
    const bool was_whole = std::exchange(is_whole_, false);
    // It grows only with the layout, a change of which forgets every tile.
    tiles_.reserve(SkyCache::bytes_for(width, height));
    cache_.begin_frame(scene, view, width, height);
    if (!may_keep || !was_whole) cache_.forget();

    stale_.clear();
    stale_.reserve(cache_.layout().size());
    staged_.resize(std::min(kTilesInBatch, cache_.layout().size()));
    cache_.viewport().squares(kTileSide).each([&](int column, int row) {
        const Square tile{column * kTileSide, row * kTileSide, kTileSide};
        if (!cache_.is_current(tile)) stale_.push_back(tile);
    });
    size_t bytes = 0;
    for (size_t first = 0; first < stale_.size(); first += staged_.size()) {
        bytes +=
            send(std::span(stale_).subspan(first, std::min(staged_.size(), stale_.size() - first)), target, workers);
    }
    is_whole_ = true;
    return bytes;
}

size_t SkyBuffer::send(std::span<const Square> batch, Target target, Workers& workers) {
    workers.for_each(batch.size(),
                     [&](size_t i, Arena& scratch) { cache_.update(target, batch[i], staged_[i], scratch); });
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, tiles_);
    for (size_t i = 0; i < batch.size(); ++i) {
        gl_.BufferSubData(GL_COPY_WRITE_BUFFER, GLintptr(cache_.index_of(batch[i]) * sizeof(SkyTile)), sizeof(SkyTile),
                          &staged_[i]);
    }
    return batch.size() * sizeof(SkyTile);
}

SkyShadePass SkyBuffer::bind(gloam_color color) const {
    tiles_.bind_image(GLOAM_RECORDS_UNIT, GL_READ_ONLY);
    const int columns = cache_.layout().columns, first = int(cache_.index_of({0, 0, kTileSide}));
    return {{color.r, color.g, color.b, 0},
            first % columns * kTileSide + cache_.viewport().left,
            first / columns * kTileSide + cache_.viewport().top,
            columns,
            cache_.layout().rows};
}

}  // namespace gloam
