// The OpenGL functions that gloam uses, as the host's loader gives them.
#pragma once

#define GL_GLEXT_PROTOTYPES  // For their types alone.
#include <GL/glcorearb.h>
#include <gloam/gloam_gl.h>

#include "kernels/look_records.h"
#include "kernels/records.h"
// After the records, which they build on.
#include "gl/layout.h"
#include "gl/look_layout.h"

#undef MemoryBarrier  // A macro of Windows.

namespace gloam {

// clang-format off
#define GLOAM_GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindImageTexture) X(BindTexture) \
    X(BufferData) X(ClientWaitSync) X(CompileShader) X(CopyBufferSubData) \
    X(CreateProgram) X(CreateShader) X(DeleteBuffers) X(DeleteProgram) \
    X(DeleteShader) X(DeleteSync) X(DeleteTextures) X(DispatchCompute) \
    X(FenceSync) X(GenBuffers) X(GenTextures) X(GetBufferParameteri64v) \
    X(GetIntegeri_v) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) \
    X(GetString) X(GetTexLevelParameteriv) X(GetTexParameteriv) X(IsTexture) \
    X(LinkProgram) X(MapBufferRange) X(MemoryBarrier) X(ProgramUniform1i) \
    X(ProgramUniform3f) X(ShaderSource) X(TexBuffer) X(TexParameteri) \
    X(UnmapBuffer) X(UseProgram) X(BindBufferBase) X(BindBufferRange) \
    X(BufferSubData) X(CopyImageSubData) X(GetInteger64i_v) X(TexStorage2D) \
    X(ProgramUniform4f)
// clang-format on

struct Gl {
    /// Throws unless the current context has compute shaders.
    explicit Gl(gloam_gl_loader* loader);

#define GLOAM_DECLARE(name) decltype(&gl##name) name;  // NOLINT(bugprone-macro-parentheses)
    GLOAM_GL_FUNCTIONS(GLOAM_DECLARE)
#undef GLOAM_DECLARE

    GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }
    const char* text(GLenum name) const { return reinterpret_cast<const char*>(GetString(name)); }
};

/// A linked compute shader.
class Program {
public:
    Program(const Gl& gl, const char* source);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { gl_.DeleteProgram(name_); }

    operator GLuint() const { return name_; }

private:
    const Gl& gl_;
    GLuint name_;
};

}  // namespace gloam
