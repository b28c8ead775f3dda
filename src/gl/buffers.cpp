#include "gl/buffers.h"

#include <cstring>

#include "scene/error.h"

namespace gloam {

Buffer::Buffer(const Gl& gl, GLenum usage) : gl_(gl), usage_(usage) { gl.GenBuffers(1, &name_); }

void Buffer::reserve(size_t bytes) {
    if (bytes <= capacity_ && capacity_ > 0) return;
    const auto wanted = GLint64(bytes + bytes / 4 + 256);
    GLint64 size = 0;
    capacity_ = 0;
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, name_);
    gl_.BufferData(GL_COPY_WRITE_BUFFER, wanted, nullptr, usage_);
    gl_.GetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
    if (size != wanted) fail(GLOAM_OUT_OF_MEMORY, "the driver refused a buffer of ", wanted, " bytes");
    capacity_ = size_t(wanted);
}

TexelBuffer::TexelBuffer(const Gl& gl, GLenum format) : gl_(gl), buffer_(gl, GL_DYNAMIC_COPY), format_(format) {
    gl.GenTextures(1, &texture_);
}

size_t TexelBuffer::limit() const {
    const size_t texel_bytes = format_ == GL_R16                           ? 2
                               : format_ == GL_R32UI || format_ == GL_R32F ? 4
                               : format_ == GL_RG32UI                      ? 8
                                                                           : 16;
    return size_t(gl_.integer(GL_MAX_TEXTURE_BUFFER_SIZE)) * texel_bytes / 2;  // Halved, for the room to grow.
}

void TexelBuffer::reserve(size_t bytes) {
    if (bytes <= capacity() && capacity() > 0) return;
    if (bytes > limit()) {
        fail(GLOAM_OVER_LIMIT, "this frame needs a buffer of ", bytes, " bytes, but this driver's limit is ", limit(),
             ". The CPU renderer has no such limit");
    }
    buffer_.reserve(bytes);
    gl_.BindTexture(GL_TEXTURE_BUFFER, texture_);
    gl_.TexBuffer(GL_TEXTURE_BUFFER, format_, buffer_);
}

GLuint BoundSampler::exchange(GLuint texture) const {
    const GLint active = gl_.integer(GL_ACTIVE_TEXTURE);
    gl_.ActiveTexture(GL_TEXTURE0 + unit_);
    const GLint former = gl_.integer(GL_TEXTURE_BINDING_BUFFER);
    gl_.BindTexture(GL_TEXTURE_BUFFER, texture);
    gl_.ActiveTexture(active);
    return former;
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
    if (used_ * record_size_ <= bytes() && buffer_.capacity() > 0) return;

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
