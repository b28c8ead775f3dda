/// gloam's 3D baker: meshes in, a two-part shadow map out. In C99, with the conventions of gloam.h.
///
/// Red is the share of the sun's disc that a surface sees. Green is the cosine-weighted share of the
/// hemisphere above it that is open. A game shades with
///     albedo * (sun_colour * max(0, N.L) * red + sky_colour * green)
/// Space is right-handed with y up, in any unit. Front faces wind anticlockwise. UV (0, 0) is an image's top left.
/// A baker serves one call at a time.
#ifndef GLOAM_GLOAM_BAKE_H
#define GLOAM_GLOAM_BAKE_H

#include <gloam/gloam.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GLOAM_BAKE_MAX_TRIANGLES 16777216  ///< In one baker, every instance counted.
#define GLOAM_BAKE_MAX_SAMPLES 4096

typedef struct gloam_vec3 {
    double x, y, z;
} gloam_vec3;

typedef struct gloam_baker gloam_baker;

/// An empty baker; null if memory ran out.
GLOAM_API gloam_baker* gloam_baker_create(void);
/// Accepts null.
GLOAM_API void gloam_baker_destroy(gloam_baker* baker);
/// Why the latest failed call on this baker failed. Never null; valid until the next failure.
GLOAM_API const char* gloam_baker_error(const gloam_baker* baker);

// ---- Meshes in

typedef enum gloam_bake_alpha {
    GLOAM_BAKE_OPAQUE = 0,
    GLOAM_BAKE_MASK,  ///< Casts where alpha is at least `alpha_cutoff`.
    GLOAM_BAKE_BLEND  ///< Lets (1 - alpha) of the light through.
} gloam_bake_alpha;

/// Only alpha affects the map; colour is for the preview. Both sides of every face cast.
typedef struct gloam_bake_material {
    uint32_t struct_size;
    gloam_bake_alpha alpha_mode;
    float alpha;  ///< Multiplies the texture's.
    float alpha_cutoff;
    gloam_color color;    ///< Multiplies the texture's.
    gloam_image texture;  ///< GLOAM_FORMAT_RGBA8, repeating, or null pixels for none. Copied.
} gloam_bake_material;

static inline gloam_bake_material gloam_bake_material_defaults(void) {
    gloam_bake_material material = {sizeof(gloam_bake_material),        GLOAM_BAKE_OPAQUE, 1, 0.5F, {1, 1, 1},
                                    {NULL, 0, 0, 0, GLOAM_FORMAT_RGBA8}};
    return material;
}

/// Adds a material and stores its number, for gloam_bake_mesh, in `*number`.
GLOAM_API gloam_status gloam_baker_add_material(gloam_baker* baker, const gloam_bake_material* material,
                                                uint32_t* number);

/// One instance of a mesh. The arrays are packed, and are copied.
typedef struct gloam_bake_mesh {
    uint32_t struct_size;
    uint32_t material;  ///< From gloam_baker_add_material, or 0 for opaque white.
    size_t vertex_count;
    const float* positions;     ///< Three a vertex.
    const float* normals;       ///< Three a vertex, or null for flat shading.
    const float* uvs;           ///< Two a vertex, for the material's texture, or null.
    const float* colors;        ///< Three a vertex, linear, for the preview, or null.
    const float* lightmap_uvs;  ///< Two a vertex, or null. See `always_unwrap`.
    size_t triangle_count;
    const uint32_t* indices;  ///< Three a triangle, or null to take the vertices in order.
    double transform[16];     ///< Into the world: affine, column by column. It may mirror.
} gloam_bake_mesh;

static inline gloam_bake_mesh gloam_bake_mesh_defaults(void) {
    gloam_bake_mesh mesh = {sizeof(gloam_bake_mesh),
                            0,
                            0,
                            NULL,
                            NULL,
                            NULL,
                            NULL,
                            NULL,
                            0,
                            NULL,
                            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    return mesh;
}

/// Adds a mesh, which gets its own room in the map, and discards the latest bake.
/// Meshes are numbered from 0 in the order added. Degenerate and non-manifold faces are welcome.
GLOAM_API gloam_status gloam_baker_add_mesh(gloam_baker* baker, const gloam_bake_mesh* mesh);

// ---- Baking

/// `done` rises from 0 to 1. Called only on the thread that called gloam_bake; it must not call the baker.
typedef void gloam_bake_progress(void* context, const char* stage, double done);

typedef struct gloam_bake_options {
    uint32_t struct_size;
    uint32_t size;     ///< Texels along each side of the map, from 4 to GLOAM_MAX_IMAGE_SIDE.
    uint32_t samples;  ///< Sky directions for a texel, rounded up to a multiple of 4. Plain areas share theirs.
    /// Texels between charts, beyond those that bilinear filtering reads; up to 64. Negative gives 1, or 0 if crowded.
    int32_t padding;
    gloam_vec3 sun;          ///< Towards the sun; any length but zero.
    double sun_angle;        ///< The full width of the sun's disc, from 0 to 90 degrees.
    double sky_distance;     ///< Anything farther does not hide the sky: set it for interiors. 0 for no limit.
    bool sky_above_horizon;  ///< Directions that point down count as closed, as over endless ground.
    bool always_unwrap;      ///< Otherwise `lightmap_uvs` are kept, if every mesh has them and together they are sound.
    uint32_t threads;        ///< The caller's included; 0 for one a core. Changes no bit of the result.
    gloam_bake_progress* progress;  ///< Or null.
    void* progress_context;
} gloam_bake_options;

static inline gloam_bake_options gloam_bake_options_defaults(void) {
    gloam_bake_options options = {
        sizeof(gloam_bake_options), 1024, 64, -1, {0.4, 0.8, 0.3}, 0.53, 0, false, false, 0, NULL, NULL};
    return options;
}

/// Lays out the map and traces it. `options` may be null. It can be called again with other options.
/// Returns GLOAM_OVER_LIMIT, and names a size that is enough, if the charts cannot fit.
GLOAM_API gloam_status gloam_bake(gloam_baker* baker, const gloam_bake_options* options);

// ---- Map out. What these return is the baker's, and is valid until it next bakes or gains a mesh.

typedef struct gloam_bake_result {
    uint32_t struct_size;
    uint32_t chart_count;
    gloam_image map;  ///< Packed GLOAM_FORMAT_RGBA8, but linear: red is sun, green is sky, blue 0 and alpha 255.
    size_t mesh_count, triangle_count;
    double coverage;  ///< The share of the map that triangles cover.
    bool unwrapped;   ///< False if the meshes' own `lightmap_uvs` were kept.
} gloam_bake_result;

static inline gloam_bake_result gloam_bake_result_defaults(void) {
    gloam_bake_result result = {sizeof(gloam_bake_result), 0, {NULL, 0, 0, 0, GLOAM_FORMAT_RGBA8}, 0, 0, 0, false};
    return result;
}

GLOAM_API gloam_status gloam_baker_result(const gloam_baker* baker, gloam_bake_result* result);

/// A mesh with its vertices split along the borders of charts. Its triangles keep their order and winding.
typedef struct gloam_baked_mesh {
    uint32_t struct_size;
    size_t vertex_count;
    const uint32_t* source_vertices;  ///< For each vertex, the one of the original mesh that it copies.
    const float* lightmap_uvs;        ///< Two a vertex.
    size_t triangle_count;
    const uint32_t* indices;  ///< Three a triangle.
} gloam_baked_mesh;

static inline gloam_baked_mesh gloam_baked_mesh_defaults(void) {
    gloam_baked_mesh mesh = {sizeof(gloam_baked_mesh), 0, NULL, NULL, 0, NULL};
    return mesh;
}

GLOAM_API gloam_status gloam_baker_mesh(const gloam_baker* baker, size_t number, gloam_baked_mesh* mesh);

/// Draws a contact sheet, three panels by two, that fills `sheet` (GLOAM_FORMAT_RGBA8, at least 96 x 64):
/// sun shadow, sky occlusion, total lighting, colour map, final image and the map itself.
GLOAM_API gloam_status gloam_baker_preview(gloam_baker* baker, const gloam_image* sheet);

// ---- Model files

/// Fills an empty baker with the default scene of a glTF, GLB or OBJ file. `path` is UTF-8.
GLOAM_API gloam_status gloam_baker_load(gloam_baker* baker, const char* path);
/// The files that loading read, the model first; null past the last.
GLOAM_API const char* gloam_baker_input(const gloam_baker* baker, size_t index);
/// What the user should know about the model, such as a missing texture; null past the last.
GLOAM_API const char* gloam_baker_warning(const gloam_baker* baker, size_t index);

/// Writes the loaded model to NAME.glb, with TEXCOORD_1 and the sky part as its occlusion texture, the map to NAME.png
/// and, unless `preview_path` is null, a contact sheet to that .png. No file is replaced until all are complete, and
/// none ever replaces an input.
GLOAM_API gloam_status gloam_baker_save(gloam_baker* baker, const char* glb_path, const char* preview_path);
/// Only checks that those files could be written: call it before a long bake.
GLOAM_API gloam_status gloam_baker_check_paths(const gloam_baker* baker, const char* glb_path,
                                               const char* preview_path);

#ifdef __cplusplus
}
#endif

#endif
