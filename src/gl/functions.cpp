#include "gl/functions.h"

#include <array>

#include "scene/error.h"

namespace gloam {
namespace {

constexpr const char* kAdvice = ". Use the CPU renderer, gloam_renderer_create, and upload its image";

}  // namespace

Gl::Gl(gloam_gl_loader* loader) {
    if (!loader) fail(GLOAM_BAD_ARGUMENT, "the loader is null");
    const char* missing = nullptr;
#define GLOAM_LOAD(name)                                         \
    name = reinterpret_cast<decltype(name)>(loader("gl" #name)); \
    if (!(name)) missing = "gl" #name;
    GLOAM_GL_FUNCTIONS(GLOAM_LOAD)
#undef GLOAM_LOAD

    const char* version = GetString ? text(GL_VERSION) : nullptr;
    if (!version) fail(GLOAM_UNSUPPORTED, "no OpenGL context is current", kAdvice);
    int major = 0, minor = 0;  // They stay zero for OpenGL ES, whose version starts with its name.
    char point = 0;
    std::istringstream(version) >> major >> point >> minor;
    if (std::pair(major, minor) < std::pair(4, 3)) {
        fail(GLOAM_UNSUPPORTED, "compute shaders need OpenGL 4.3, but this context is ", version, kAdvice);
    }
    if (missing) fail(GLOAM_UNSUPPORTED, "the loader has no ", missing, kAdvice);
}

Program::Program(const Gl& gl, const char* source) : gl_(gl), name_(gl.CreateProgram()) {
    const GLuint shader = gl.CreateShader(GL_COMPUTE_SHADER);
    gl.ShaderSource(shader, 1, &source, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(name_, shader);
    gl.LinkProgram(name_);
    gl.DeleteShader(shader);
    GLint linked = 0;
    gl.GetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked) return;
    std::array<char, 768> log{};
    gl.GetProgramInfoLog(name_, GLsizei(log.size()), nullptr, log.data());
    gl.DeleteProgram(name_);
    fail(GLOAM_UNSUPPORTED, "the driver refused a shader", kAdvice, ". It said: ", log.data());
}

}  // namespace gloam
