// Buffers on the GPU that grow as needed, and ones that know what they hold.
#pragma once

#include <span>
#include <vector>

#include "gl/functions.h"

namespace gloam {

class Buffer {
public:
    Buffer(const Gl& gl, GLenum usage);
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { gl_.DeleteBuffers(1, &name_); }

    /// Growing loses the contents. It changes the GL_COPY_WRITE_BUFFER binding.
    void reserve(size_t bytes);
    size_t capacity() const { return capacity_; }
    operator GLuint() const { return name_; }

private:
    const Gl& gl_;
    GLenum usage_;
    GLuint name_ = 0;
    size_t capacity_ = 0;
};

/// A buffer that shaders see as an image or a texture.
class TexelBuffer {
public:
    /// `format` has one, two or four channels of 32 bits, or is GL_R16.
    TexelBuffer(const Gl& gl, GLenum format);
    TexelBuffer(const TexelBuffer&) = delete;
    TexelBuffer& operator=(const TexelBuffer&) = delete;
    ~TexelBuffer() { gl_.DeleteTextures(1, &texture_); }

    /// As for Buffer; it also changes the GL_TEXTURE_BUFFER binding.
    void reserve(size_t bytes);
    void bind_image(GLuint unit, GLenum access) const {
        gl_.BindImageTexture(unit, texture_, 0, GL_FALSE, 0, access, format_);
    }
    GLuint texture() const { return texture_; }
    /// The most bytes that `reserve` takes.
    size_t limit() const;
    size_t capacity() const { return buffer_.capacity(); }
    operator GLuint() const { return buffer_; }

private:
    const Gl& gl_;
    Buffer buffer_;
    GLuint texture_ = 0;
    GLenum format_;
};

/// Binds a buffer to a texture unit while it lives.
class BoundSampler {
public:
    BoundSampler(const Gl& gl, GLuint unit, const TexelBuffer& buffer)
        : gl_(gl), unit_(unit), former_(exchange(buffer.texture())) {}
    BoundSampler(const BoundSampler&) = delete;
    BoundSampler& operator=(const BoundSampler&) = delete;
    ~BoundSampler() { exchange(former_); }

private:
    GLuint exchange(GLuint texture) const;

    const Gl& gl_;
    GLuint unit_, former_;
};

/// A buffer of numbered slots with a copy on the CPU, so that a slot is sent only if it differs. Slots have room
/// to grow, so that a change to one seldom moves the others.
class MirroredBuffer {
public:
    struct Slot {
        const void* source = nullptr;  ///< This frame's records.
        size_t count = 0;
        size_t first = 0, room = 0;
        size_t mirrored = 0;  ///< How many records are the same here and on the GPU.
    };

    MirroredBuffer(const Gl& gl, GLenum format, size_t record_size) : buffer_(gl, format), record_size_(record_size) {}

    void resize(size_t slots) { slots_.resize(slots); }
    /// The records must last until they are uploaded. Different slots may be set at once.
    template <class Record>
    void set(size_t slot, std::span<Record> records) {
        slots_[slot].source = records.data();
        slots_[slot].count = records.size();
    }
    /// Makes the buffer one slot, at its start.
    template <class Record>
    void set_whole(std::span<Record> records) {
        resize(1);
        set(0, records);
        if (records.size() > slots_[0].room) used_ = 0;
        place_slots();
    }
    /// Call after every slot has been set.
    void place_slots();

    /// If the slot differs from what the GPU has, copies it to the same place in `staging`, and returns true.
    bool stage(size_t slot, std::byte* staging);
    /// After an upload that failed.
    void forget();

    std::span<const Slot> slots() const { return slots_; }
    size_t record_size() const { return record_size_; }
    size_t bytes() const { return mirror_.size(); }
    const TexelBuffer& buffer() const { return buffer_; }

private:
    TexelBuffer buffer_;
    size_t record_size_;
    std::vector<Slot> slots_;
    std::vector<std::byte> mirror_;
    size_t used_ = 0;  ///< Records, up to the end of the last slot placed.
};

}  // namespace gloam
