// The 2D textures that passes read and write: the host's, and our own. Both need a SavedState round their use.
#pragma once

#include "gl/functions.h"

namespace gloam {

/// The part of a texture that is in use, from its first texel.
struct GlImage {
    GLuint texture = 0;
    int width = 0, height = 0;
    gloam_format format = GLOAM_FORMAT_RGBA8;
};

void bind(const Gl& gl, const GlImage& image, GLuint unit, GLenum access);
/// They are of one size and format.
void copy(const Gl& gl, const GlImage& from, const GlImage& to);

/// A texture of the host's, made fit for use for as long as this lives.
class HostImage : public GlImage {
public:
    /// Throws, with `name`, if it cannot be used.
    HostImage(const Gl& gl, GLuint host_texture, const char* name);
    HostImage(const HostImage&) = delete;
    HostImage& operator=(const HostImage&) = delete;
    ~HostImage();

private:
    const Gl& gl_;
    GLint filter_ = GL_NEAREST;
};

/// A texture of ours, which grows as needed.
class ImageMemory {
public:
    explicit ImageMemory(const Gl& gl) : gl_(gl) {}
    ImageMemory(const ImageMemory&) = delete;
    ImageMemory& operator=(const ImageMemory&) = delete;
    ~ImageMemory() { release(); }

    /// The contents are kept, unless it has to grow or change its format.
    GlImage image_for(int width, int height, gloam_format format);
    void release();
    size_t bytes() const;

private:
    const Gl& gl_;
    GlImage whole_;
};

}  // namespace gloam
