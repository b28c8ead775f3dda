#include "headless_gl.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <array>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace gloam {
namespace {

struct Format {
    GLenum internal, order, type;
    size_t bytes;
};

/// In the order of gloam_format.
constexpr std::array<Format, 4> kFormats{{{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
                                          {GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE, 4},
                                          {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8},
                                          {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16}}};

/// Replaces the texture with a copy of the image, or with none.
void replace_texture(GLuint& texture, const gloam_image* image) {
    glDeleteTextures(1, &texture);
    texture = 0;
    if (!image) return;
    const Format& format = kFormats.at(image->format);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(format.internal), image->width, image->height, 0, format.order, format.type,
                 image->pixels);
}

void read_back(GLuint texture, const gloam_image& image) {
    const Format& format = kFormats.at(image.format);
    const size_t row_bytes = format.bytes * image.width;
    std::vector<char> packed(image.stride ? row_bytes * image.height : 0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexImage(GL_TEXTURE_2D, 0, format.order, format.type, image.stride ? packed.data() : image.pixels);
    for (int y = 0; image.stride && y < image.height; ++y) {
        std::memcpy(static_cast<char*>(image.pixels) + y * image.stride, &packed[y * row_bytes], row_bytes);
    }
}

}  // namespace

HeadlessContext::HeadlessContext(bool debug) {
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        eglQueryDevicesEXT(EGLint(devices.size()), devices.data(), &count);
    }
    const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_CONTEXT_OPENGL_DEBUG,
                                           debug,
                                           EGL_NONE};
    for (EGLint i = 0; i < count; ++i) {
        display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (context_ && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) return;
        eglTerminate(display_);
    }
    throw std::runtime_error("EGL offers no device with OpenGL 4.3; use the CPU back end");
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

void* HeadlessContext::load(const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); }

std::string HeadlessContext::device() { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

HeadlessRenderer::HeadlessRenderer(const gloam_renderer_def* def)
    : renderer_(gloam_gl_renderer_create(HeadlessContext::load, def)) {
    if (!renderer_) throw std::bad_alloc();
}

HeadlessRenderer::~HeadlessRenderer() {
    gloam_gl_renderer_destroy(renderer_);
    for (const GLuint texture : {texture_, normals_, directions_}) glDeleteTextures(1, &texture);
}

void HeadlessRenderer::draw(const gloam_scene* scene, const gloam_view* view, int32_t width, int32_t height,
                            gloam_format format) {
    if (width != shape_.width || height != shape_.height || format != shape_.format) {
        glDeleteTextures(1, &texture_);
        glGenTextures(1, &texture_);
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexStorage2D(GL_TEXTURE_2D, 1, kFormats.at(format).internal, width, height);
        shape_ = gloam_image_packed(nullptr, width, height, format);
    }
    if (gloam_gl_render_relief(renderer_, scene, view, texture_, normals_, directions_) != GLOAM_OK)
        throw std::runtime_error(gloam_gl_renderer_error(renderer_));
    glFinish();
}

void HeadlessRenderer::render(const gloam_scene* scene, const gloam_view* view, const gloam_image& image,
                              const gloam_image* normals, const gloam_image* directions) {
    replace_texture(normals_, normals);
    replace_texture(directions_, directions);
    draw(scene, view, image.width, image.height, image.format);
    read_back(texture_, image);
    if (directions) read_back(directions_, *directions);
    replace_texture(normals_, nullptr);
    replace_texture(directions_, nullptr);
}

}  // namespace gloam
