// OpenGL without a window, for the command line, the benchmark and the tests.
#pragma once

#include <gloam/gloam_gl.h>

#include <string>

namespace gloam {

/// A context on the first device that has OpenGL 4.3, current on this thread. Its calls throw on failure.
class HeadlessContext {
public:
    /// A debug context reports its messages through KHR_debug, and is slower.
    explicit HeadlessContext(bool debug = false);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    static void* load(const char* name);
    static std::string device();

private:
    void *display_ = nullptr, *context_ = nullptr;
};

/// gloam's OpenGL renderer with a texture to draw into, in the current context. Its calls throw on failure.
class HeadlessRenderer {
public:
    explicit HeadlessRenderer(const gloam_renderer_def* def);
    HeadlessRenderer(const HeadlessRenderer&) = delete;
    HeadlessRenderer& operator=(const HeadlessRenderer&) = delete;
    ~HeadlessRenderer();

    /// Waits until the GPU has finished.
    void draw(const gloam_scene* scene, const gloam_view* view, int32_t width, int32_t height, gloam_format format);
    /// Draws and reads back, as gloam_render_relief would. The two further images must have packed rows.
    void render(const gloam_scene* scene, const gloam_view* view, const gloam_image& image,
                const gloam_image* normals = nullptr, const gloam_image* directions = nullptr);
    gloam_gl_usage usage() const { return gloam_gl_renderer_usage(renderer_); }

private:
    gloam_gl_renderer* renderer_;
    uint32_t texture_ = 0, normals_ = 0, directions_ = 0;
    gloam_image shape_{};  ///< The texture's size and format.
};

}  // namespace gloam
