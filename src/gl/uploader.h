// Sends what has changed to the GPU, without waiting for it.
#pragma once

#include <list>

#include "gl/buffers.h"
#include "support/workers.h"

namespace gloam {

class Uploader {
public:
    explicit Uploader(const Gl& gl) : gl_(gl) {}
    Uploader(const Uploader&) = delete;
    Uploader& operator=(const Uploader&) = delete;
    ~Uploader();

    /// Their slots must have been placed. It changes the two copy bindings.
    void upload(std::span<MirroredBuffer* const> buffers, Workers& workers, SharedArena& memory);

    size_t latest_bytes() const { return latest_bytes_; }
    size_t memory() const;

private:
    /// Memory that the CPU fills and the GPU copies from. It is free again once its fence has passed.
    struct Staging {
        explicit Staging(const Gl& gl) : buffer(gl, GL_STREAM_DRAW) {}
        Buffer buffer;
        GLsync fence = nullptr;
    };

    std::byte* map_staging(size_t bytes);
    void copy_changed(const MirroredBuffer& buffer, std::span<const bool> changed, size_t staged_at);

    const Gl& gl_;
    std::list<Staging> staging_;  ///< Oldest first.
    size_t latest_bytes_ = 0;
};

}  // namespace gloam
