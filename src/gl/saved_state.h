// The host's state, put back when a frame ends, however it ends.
#pragma once

#include <array>

#include "gl/functions.h"

namespace gloam {

class SavedState {
public:
    explicit SavedState(const Gl& gl);
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;
    ~SavedState();

private:
    const Gl& gl_;
    GLint program_, texture_, buffer_texture_, copy_read_, copy_write_;
    std::array<std::array<GLint, 6>, GLOAM_UNITS> images_{};
};

/// The host's texture, bound as the image that the shaders write. It needs a SavedState round it.
class BoundTexture {
public:
    /// Throws if it cannot be drawn into.
    BoundTexture(const Gl& gl, GLuint texture);
    BoundTexture(const BoundTexture&) = delete;
    BoundTexture& operator=(const BoundTexture&) = delete;
    ~BoundTexture();

    int width = 0, height = 0;
    gloam_format format = GLOAM_FORMAT_RGBA8;

private:
    const Gl& gl_;
    GLint filter_ = GL_NEAREST;
};

}  // namespace gloam
