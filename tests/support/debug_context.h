// The tests' OpenGL context. Any complaint from the driver fails the test that caused it.
#pragma once

#include <epoxy/gl.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "headless_gl.h"

namespace gloam::testing {

/// Makes it current. Returns false if there is no OpenGL 4.3, which is a failure if GLOAM_REQUIRE_GL is set.
inline bool use_debug_context() {
    try {
        static const HeadlessContext* const context = new HeadlessContext(true);  // Drivers clean up first at exit.
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr, GL_FALSE);
        glDebugMessageCallback(
            [](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* text, const void*) { ADD_FAILURE() << text; },
            nullptr);
        return context;
    } catch (const std::runtime_error& error) {
        if (std::getenv("GLOAM_REQUIRE_GL")) ADD_FAILURE() << error.what();
        return false;
    }
}

}  // namespace gloam::testing
