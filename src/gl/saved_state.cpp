#include "gl/saved_state.h"

#include "api/validate.h"

namespace gloam {
namespace {

constexpr std::array<GLenum, 6> kImageState{GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
                                            GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};

bool uses_mipmaps(GLint filter) { return filter != GL_NEAREST && filter != GL_LINEAR; }

}  // namespace

SavedState::SavedState(const Gl& gl)
    : gl_(gl),
      program_(gl.integer(GL_CURRENT_PROGRAM)),
      texture_(gl.integer(GL_TEXTURE_BINDING_2D)),
      buffer_texture_(gl.integer(GL_TEXTURE_BINDING_BUFFER)),
      copy_read_(gl.integer(GL_COPY_READ_BUFFER_BINDING)),
      copy_write_(gl.integer(GL_COPY_WRITE_BUFFER_BINDING)) {
    for (GLuint unit = 0; unit < images_.size(); ++unit) {
        for (size_t i = 0; i < kImageState.size(); ++i) gl.GetIntegeri_v(kImageState[i], unit, &images_[unit][i]);
    }
}

SavedState::~SavedState() {
    for (GLuint unit = 0; unit < images_.size(); ++unit) {
        const auto [texture, level, layered, layer, access, format] = images_[unit];
        gl_.BindImageTexture(unit, texture, level, GLboolean(layered), layer, access, format);
    }
    gl_.BindTexture(GL_TEXTURE_BUFFER, buffer_texture_);
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, copy_write_);
    gl_.BindBuffer(GL_COPY_READ_BUFFER, copy_read_);
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.UseProgram(program_);
}

BoundTexture::BoundTexture(const Gl& gl, GLuint texture) : gl_(gl) {
    if (gl.IsTexture(texture)) gl.BindTexture(GL_TEXTURE_2D, texture);
    if (texture == 0 || GLuint(gl.integer(GL_TEXTURE_BINDING_2D)) != texture) {
        fail(GLOAM_BAD_ARGUMENT, "texture ", texture, " is not a 2D texture of the current context");
    }
    GLint internal = 0, base_level = 0;
    gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
    gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &internal);
    gl.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &base_level);
    gl.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter_);
    check_image_size("the texture", width, height);
    if (base_level != 0) fail(GLOAM_BAD_ARGUMENT, "the texture's base level must be 0");
    if (internal != GL_RGBA8 && internal != GL_RGBA16F && internal != GL_RGBA32F) {
        fail(GLOAM_BAD_ARGUMENT, "the texture's internal format must be GL_RGBA8, GL_RGBA16F or GL_RGBA32F, not 0x",
             std::hex, internal);
    }
    format = internal == GL_RGBA8     ? GLOAM_FORMAT_RGBA8
             : internal == GL_RGBA16F ? GLOAM_FORMAT_RGBA16F
                                      : GLOAM_FORMAT_RGBA32F;
    // A new texture asks for mipmaps that it lacks, and OpenGL silently drops what is stored in such a one.
    if (uses_mipmaps(filter_)) gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.BindImageTexture(GLOAM_LIGHT_MAP_UNIT, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, internal);
}

BoundTexture::~BoundTexture() {
    if (uses_mipmaps(filter_)) gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter_);
}

}  // namespace gloam
