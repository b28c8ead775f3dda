#include "gl/images.h"

#include "api/validate.h"
#include "cpu/pixel_format.h"

namespace gloam {
namespace {

bool uses_mipmaps(GLint filter) { return filter != GL_NEAREST && filter != GL_LINEAR; }

GLenum internal_format(gloam_format format) {
    return format == GLOAM_FORMAT_RGBA32F ? GL_RGBA32F : format == GLOAM_FORMAT_RGBA16F ? GL_RGBA16F : GL_RGBA8;
}

GLint level_parameter(const Gl& gl, GLenum name) {
    GLint value = 0;
    gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, name, &value);
    return value;
}

}  // namespace

void bind(const Gl& gl, const GlImage& image, GLuint unit, GLenum access) {
    gl.BindImageTexture(unit, image.texture, 0, GL_FALSE, 0, access, internal_format(image.format));
}

void copy(const Gl& gl, const GlImage& from, const GlImage& to) {
    gl.CopyImageSubData(from.texture, GL_TEXTURE_2D, 0, 0, 0, 0, to.texture, GL_TEXTURE_2D, 0, 0, 0, 0, to.width,
                        to.height, 1);
}

HostImage::HostImage(const Gl& gl, GLuint host_texture, const char* name) : GlImage{host_texture}, gl_(gl) {
    if (gl.IsTexture(texture)) gl.BindTexture(GL_TEXTURE_2D, texture);
    if (texture == 0 || GLuint(gl.integer(GL_TEXTURE_BINDING_2D)) != texture) {
        fail(GLOAM_BAD_ARGUMENT, name, " ", texture, " is not a 2D texture of the current context");
    }
    width = level_parameter(gl, GL_TEXTURE_WIDTH);
    height = level_parameter(gl, GL_TEXTURE_HEIGHT);
    check_image_size(name, width, height);
    GLint base_level = 0;
    gl.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &base_level);
    if (base_level != 0) fail(GLOAM_BAD_ARGUMENT, name, "'s base level must be 0");
    const auto internal = GLenum(level_parameter(gl, GL_TEXTURE_INTERNAL_FORMAT));
    format = internal == GL_RGBA32F   ? GLOAM_FORMAT_RGBA32F
             : internal == GL_RGBA16F ? GLOAM_FORMAT_RGBA16F
                                      : GLOAM_FORMAT_RGBA8;
    if (internal != internal_format(format)) {
        fail(GLOAM_BAD_ARGUMENT, name, "'s internal format must be GL_RGBA8, GL_RGBA16F or GL_RGBA32F, not 0x",
             std::hex, internal);
    }
    // A new texture asks for mipmaps that it lacks, and OpenGL silently drops what is stored in such a one.
    gl.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter_);
    if (uses_mipmaps(filter_)) gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

HostImage::~HostImage() {
    if (!uses_mipmaps(filter_)) return;
    gl_.BindTexture(GL_TEXTURE_2D, texture);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter_);
}

GlImage ImageMemory::image_for(int width, int height, gloam_format format) {
    if (width > whole_.width || height > whole_.height || format != whole_.format) {
        if (const GLint limit = gl_.integer(GL_MAX_TEXTURE_SIZE); std::max(width, height) > limit) {
            fail(GLOAM_OVER_LIMIT, "the look needs a texture of ", width, " x ", height,
                 " pixels, but this driver's limit is ", limit, " a side");
        }
        GlImage grown{0, std::max(width, whole_.width), std::max(height, whole_.height), format};
        release();
        gl_.GenTextures(1, &whole_.texture);
        gl_.BindTexture(GL_TEXTURE_2D, grown.texture = whole_.texture);
        gl_.TexStorage2D(GL_TEXTURE_2D, 1, internal_format(format), grown.width, grown.height);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        if (level_parameter(gl_, GL_TEXTURE_WIDTH) != grown.width) {
            fail(GLOAM_OUT_OF_MEMORY, "the driver refused a texture of ", grown.width, " x ", grown.height, " pixels");
        }
        whole_ = grown;
    }
    return {whole_.texture, width, height, format};
}

void ImageMemory::release() {
    if (whole_.texture) gl_.DeleteTextures(1, &whole_.texture);
    whole_ = {};
}

size_t ImageMemory::bytes() const { return size_t(bytes_per_pixel(whole_.format)) * whole_.width * whole_.height; }

}  // namespace gloam
