#include "gl/saved_state.h"

namespace gloam {
namespace {

constexpr std::array<GLenum, 6> kImageState{GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
                                            GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};

}  // namespace

SavedState::SavedState(const Gl& gl)
    : gl_(gl),
      program_(gl.integer(GL_CURRENT_PROGRAM)),
      texture_(gl.integer(GL_TEXTURE_BINDING_2D)),
      buffer_texture_(gl.integer(GL_TEXTURE_BINDING_BUFFER)),
      copy_read_(gl.integer(GL_COPY_READ_BUFFER_BINDING)),
      copy_write_(gl.integer(GL_COPY_WRITE_BUFFER_BINDING)),
      uniform_buffer_(gl.integer(GL_UNIFORM_BUFFER_BINDING)) {
    gl.GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, GLOAM_PASS_BINDING, &pass_buffer_);
    gl.GetInteger64i_v(GL_UNIFORM_BUFFER_START, GLOAM_PASS_BINDING, &pass_start_);
    gl.GetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, GLOAM_PASS_BINDING, &pass_size_);
    for (GLuint unit = 0; unit < images_.size(); ++unit) {
        for (size_t i = 0; i < kImageState.size(); ++i) gl.GetIntegeri_v(kImageState[i], unit, &images_[unit][i]);
    }
}

SavedState::~SavedState() {
    for (GLuint unit = 0; unit < images_.size(); ++unit) {
        const auto [texture, level, layered, layer, access, format] = images_[unit];
        gl_.BindImageTexture(unit, texture, level, GLboolean(layered), layer, access, format);
    }
    if (pass_buffer_ != 0 && pass_size_ > 0) {
        gl_.BindBufferRange(GL_UNIFORM_BUFFER, GLOAM_PASS_BINDING, pass_buffer_, pass_start_, pass_size_);
    } else {
        gl_.BindBufferBase(GL_UNIFORM_BUFFER, GLOAM_PASS_BINDING, pass_buffer_);
    }
    gl_.BindBuffer(GL_UNIFORM_BUFFER, uniform_buffer_);
    gl_.BindTexture(GL_TEXTURE_BUFFER, buffer_texture_);
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, copy_write_);
    gl_.BindBuffer(GL_COPY_READ_BUFFER, copy_read_);
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.UseProgram(program_);
}

}  // namespace gloam
