#include "gl/uploader.h"

#include <utility>

#include "scene/error.h"

namespace gloam {

Uploader::~Uploader() {
    for (const Staging& staging : staging_) gl_.DeleteSync(staging.fence);
}

size_t Uploader::memory() const {
    size_t bytes = 0;
    for (const Staging& staging : staging_) bytes += staging.buffer.capacity();
    return bytes;
}

std::byte* Uploader::map_staging(size_t bytes) {
    constexpr size_t kMostInFlight = 4;  // Beyond that, the driver is left to find fresh memory.
    const auto is_free = [&](const Staging& staging) {
        return !staging.fence || gl_.ClientWaitSync(staging.fence, 0, 0) != GL_TIMEOUT_EXPIRED;
    };
    bool free = !staging_.empty() && is_free(staging_.front());
    if (!free && staging_.size() < kMostInFlight) {
        staging_.emplace_front(gl_);
        free = true;
    }
    staging_.splice(staging_.end(), staging_, staging_.begin());
    Staging& staging = staging_.back();
    gl_.DeleteSync(std::exchange(staging.fence, nullptr));
    staging.buffer.reserve(bytes);
    gl_.BindBuffer(GL_COPY_READ_BUFFER, staging.buffer);
    const GLbitfield access = GL_MAP_WRITE_BIT | (free ? GL_MAP_UNSYNCHRONIZED_BIT : GL_MAP_INVALIDATE_BUFFER_BIT);
    void* memory = gl_.MapBufferRange(GL_COPY_READ_BUFFER, 0, GLsizeiptr(bytes), access);
    if (!memory) fail(GLOAM_OUT_OF_MEMORY, "the driver could not map a buffer of ", bytes, " bytes");
    return static_cast<std::byte*>(memory);
}

void Uploader::upload(std::span<MirroredBuffer* const> buffers, Workers& workers, SharedArena& memory) {
    struct Place {
        size_t offset;
        std::span<bool> changed;
    };
    const std::span<Place> places = memory.allocate<Place>(buffers.size());
    size_t bytes = 0;
    for (size_t i = 0; i < buffers.size(); ++i) {
        places[i] = {bytes, memory.allocate<bool>(buffers[i]->slots().size())};
        bytes += (buffers[i]->bytes() / 256 + 1) * 256;
    }

    std::byte* staging = map_staging(bytes);
    const size_t shares = 4 * workers.size();
    const auto stage_share = [&](size_t share, Arena&) noexcept {
        for (size_t i = 0; i < buffers.size(); ++i) {
            const size_t count = places[i].changed.size();
            for (size_t slot = count * share / shares; slot < count * (share + 1) / shares; ++slot) {
                places[i].changed[slot] = buffers[i]->stage(slot, staging + places[i].offset);
            }
        }
    };
    workers.for_each(shares, stage_share);
    if (!gl_.UnmapBuffer(GL_COPY_READ_BUFFER)) {
        for (MirroredBuffer* buffer : buffers) buffer->forget();
        fail(GLOAM_OUT_OF_MEMORY, "the driver lost this frame's data; draw it again");
    }

    latest_bytes_ = 0;
    for (size_t i = 0; i < buffers.size(); ++i) copy_changed(*buffers[i], places[i].changed, places[i].offset);
    staging_.back().fence = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

/// Changed slots that lie side by side go as one copy, with the unused room between them.
void Uploader::copy_changed(const MirroredBuffer& buffer, std::span<const bool> changed, size_t staged_at) {
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, buffer.buffer());
    size_t first = 0, end = 0;
    const auto copy = [&] {
        const size_t offset = first * buffer.record_size(), size = (end - first) * buffer.record_size();
        if (size == 0) return;
        gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GLintptr(staged_at + offset), GLintptr(offset),
                              GLsizeiptr(size));
        latest_bytes_ += size;
    };
    for (size_t index = 0; index < changed.size(); ++index) {
        const MirroredBuffer::Slot& slot = buffer.slots()[index];
        if (!changed[index]) continue;
        if (slot.first != end) {
            copy();
            first = slot.first;
        }
        end = slot.first + slot.room;
    }
    copy();
}

}  // namespace gloam
