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
    GLint program_, texture_, buffer_texture_, copy_read_, copy_write_, uniform_buffer_;
    GLint pass_buffer_ = 0;
    GLint64 pass_start_ = 0, pass_size_ = 0;
    std::array<std::array<GLint, 6>, GLOAM_UNITS> images_{};
};

}  // namespace gloam
