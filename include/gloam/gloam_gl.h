/// gloam on the GPU: the same light map, drawn by OpenGL 4.3 compute shaders into a texture of yours.
///
/// Every call but gloam_gl_renderer_error needs the same context to be current. gloam links to no OpenGL
/// library; it uses the functions that your loader gives it.
#ifndef GLOAM_GLOAM_GL_H
#define GLOAM_GLOAM_GL_H

#include <gloam/gloam.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gloam_gl_renderer gloam_gl_renderer;

/// SDL_GL_GetProcAddress fits as it is; glfwGetProcAddress and eglGetProcAddress fit with a cast.
typedef void* gloam_gl_loader(const char* name);

/// `def` may be null; its threads do the coarse culling. Returns null only if memory ran out. If the context has no
/// compute shaders, or `def` is invalid, gloam_gl_renderer_error says so at once and every call fails likewise.
GLOAM_API gloam_gl_renderer* gloam_gl_renderer_create(gloam_gl_loader* loader, const gloam_renderer_def* def);
/// Accepts null.
GLOAM_API void gloam_gl_renderer_destroy(gloam_gl_renderer* renderer);
/// Why the latest failed call on this renderer failed; empty if none has. Valid until the next failure.
GLOAM_API const char* gloam_gl_renderer_error(const gloam_gl_renderer* renderer);

/// Draws the light map into level 0 of a 2D texture, whose size is the image's, and whose first row is its top.
/// GL_RGBA8 gets tone-mapped sRGB; GL_RGBA16F and GL_RGBA32F get linear light.
/// It does not wait for the GPU. Later commands see the result, and all the state that it changes is put back.
GLOAM_API gloam_status gloam_gl_render(gloam_gl_renderer* renderer, const gloam_scene* scene, const gloam_view* view,
                                       uint32_t texture);

/// gloam_render_relief with GL_RGBA8 textures, either of which may be zero.
GLOAM_API gloam_status gloam_gl_render_relief(gloam_gl_renderer* renderer, const gloam_scene* scene,
                                              const gloam_view* view, uint32_t texture, uint32_t normals,
                                              uint32_t directions);

/// As gloam_composite_def, with 2D textures. All but `light` are GL_RGBA8; optional ones are zero when absent.
typedef struct gloam_gl_composite_def {
    uint32_t struct_size;
    const gloam_scene* scene;
    uint32_t art, light, out, receivers, emissive, feet;
} gloam_gl_composite_def;

/// Lights `art` in place.
static inline gloam_gl_composite_def gloam_gl_composite_defaults(const gloam_scene* scene, uint32_t art,
                                                                 uint32_t light) {
    gloam_gl_composite_def composite = {sizeof(gloam_gl_composite_def), scene, art, light, art, 0, 0, 0};
    return composite;
}

/// gloam_composite on the GPU. Like gloam_gl_render, it does not wait, and puts back the state that it changes.
GLOAM_API gloam_status gloam_gl_composite(gloam_gl_renderer* renderer, const gloam_gl_composite_def* composite);

typedef struct gloam_gl_usage {
    size_t cpu_bytes, gpu_bytes;  ///< Working memory held.
    size_t uploaded_bytes;        ///< By the latest frame.
} gloam_gl_usage;

GLOAM_API gloam_gl_usage gloam_gl_renderer_usage(const gloam_gl_renderer* renderer);

#ifdef __cplusplus
}
#endif

#endif
