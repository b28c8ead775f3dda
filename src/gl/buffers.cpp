#include "gl/buffers.h"

#include <cstring>

#include "scene/error.h"

namespace gloam {

Buffer::Buffer(const Gl& gl, GLenum usage) : gl_(gl), usage_(usage) { gl.GenBuffers(1, &name_); }

void Buffer::reserve(size_t bytes) {
    if (bytes <= capacity_ && capacity_ > 0) return;
    GLint64 limit = INT64_MAX, size = 0;
    if (usage_ != GL_STREAM_DRAW) gl_.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &limit);
    if (bytes > size_t(limit)) {
        fail(GLOAM_OVER_LIMIT, "this frame needs a buffer of ", bytes, " bytes, but the driver's limit is ", limit,
             ". The CPU renderer has no such limit");
    }
    const GLint64 wanted = std::min(GLint64(bytes + bytes / 4 + 256), limit);
    capacity_ = 0;
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, name_);
    gl_.BufferData(GL_COPY_WRITE_BUFFER, wanted, nullptr, usage_);
    gl_.GetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
    if (size != wanted) fail(GLOAM_OUT_OF_MEMORY, "the driver refused a buffer of ", wanted, " bytes");
    capacity_ = size_t(wanted);
}

void MirroredBuffer::place_slots() {
    const auto place = [&](Slot& slot) {
        slot.first = used_;
        slot.room = slot.count == 0 ? 0 : slot.count + slot.count / 8 + 4;
        slot.mirrored = 0;
        used_ += slot.room;
    };
    for (Slot& slot : slots_) {
        if (slot.count > slot.room) place(slot);
    }
    if (used_ <= records() && buffer_.capacity() > 0) return;

    // Slots that outgrew their places have left holes.
    used_ = 0;
    for (Slot& slot : slots_) place(slot);
    const size_t wanted = (used_ + used_ / 4) * record_size_;
    if (wanted <= bytes() && buffer_.capacity() > 0) return;
    mirror_.clear();
    buffer_.reserve(wanted);
    mirror_.resize(wanted);
}

bool MirroredBuffer::stage(size_t index, std::byte* staging) {
    Slot& slot = slots_[index];
    const size_t offset = slot.first * record_size_, size = slot.count * record_size_;
    if (size == 0 || (slot.count <= slot.mirrored && std::memcmp(&mirror_[offset], slot.source, size) == 0))
        return false;
    std::memcpy(&mirror_[offset], slot.source, size);
    std::memcpy(staging + offset, slot.source, size);
    slot.mirrored = slot.count;
    return true;
}

void MirroredBuffer::forget() {
    for (Slot& slot : slots_) slot.mirrored = 0;
}

}  // namespace gloam
