// The C boundary of the baker.
#include <gloam/gloam_bake.h>

#include "api/boundary.h"
#include "api/validate.h"
#include "bake/files/save.h"
#include "bake/preview.h"
#include "cpu/pixel_format.h"
#include "io/picture.h"

using namespace gloam;

struct gloam_baker {
    std::unique_ptr<bake::ModelFile> file;  ///< Where the first meshes of the model came from, or null.
    bake::Model model;
    std::optional<bake::Baked> baked;
    mutable LastError error;
};

namespace {

void check_range(const char* name, double value, double min, double max) {
    if (!(value >= min && value <= max))
        fail(GLOAM_BAD_ARGUMENT, name, " must be from ", min, " to ", max, ", not ", value);
}

gloam_bake_options checked_options(const gloam_bake_options* given) {
    if (!given) return gloam_bake_options_defaults();
    const gloam_bake_options options = completed(given, gloam_bake_options_defaults(), "options");
    check_range("size", options.size, 4, GLOAM_MAX_IMAGE_SIDE);
    check_range("samples", options.samples, 1, GLOAM_BAKE_MAX_SAMPLES);
    check_range("padding", std::max(options.padding, 0), 0, 64);
    check_range("sun_angle", options.sun_angle, 0, 90);
    check_range("sky_distance", options.sky_distance, 0, GLOAM_MAX_COORDINATE);
    check_range("threads", options.threads, 0, GLOAM_MAX_THREADS);
    const double sun_length = std::hypot(options.sun.x, options.sun.y, options.sun.z);
    if (!std::isnormal(sun_length)) fail(GLOAM_BAD_ARGUMENT, "sun must be a direction: finite, and not zero");
    return options;
}

gloam_image checked_rgba8(const gloam_image* image, const char* name) {
    if (enum_bits(required(image, name).format) != GLOAM_FORMAT_RGBA8)
        fail(GLOAM_BAD_ARGUMENT, name, " must be GLOAM_FORMAT_RGBA8");
    return io::checked_image(image);
}

bake::Material material_of(const gloam_bake_material& given) {
    if (enum_bits(given.alpha_mode) > GLOAM_BAKE_BLEND) fail(GLOAM_BAD_ARGUMENT, "alpha_mode is unknown");
    check_range("alpha", given.alpha, 0, 1);
    check_range("alpha_cutoff", given.alpha_cutoff, 0, 1);
    for (const float channel : {given.color.r, given.color.g, given.color.b}) check_range("color", channel, 0, 1);
    bake::Material material{
        given.alpha_mode, given.alpha, given.alpha_cutoff, 0, {given.color.r, given.color.g, given.color.b}, nullptr};
    if (!given.texture.pixels) return material;

    const gloam_image image = checked_rgba8(&given.texture, "texture");
    bake::Bitmap bitmap{image.width, image.height, std::vector<bake::Rgba8>(size_t(image.width) * image.height)};
    for (int y = 0; y < image.height; ++y)
        std::memcpy(pixel_address(bitmap.image(), 0, y), pixel_address(image, 0, y), image.width * sizeof(bake::Rgba8));
    material.texture = std::make_shared<bake::Texture>([&] { return std::move(bitmap); });
    material.texture->decode();
    return material;
}

const bake::Baked& baked_of(const gloam_baker* baker) {
    if (!baker->baked) fail(GLOAM_BAD_ARGUMENT, "there is no result yet: call gloam_bake first");
    return *baker->baked;
}

bake::Outputs outputs_of(const gloam_baker* baker, const char* glb_path, const char* preview_path) {
    if (!baker->file) fail(GLOAM_BAD_ARGUMENT, "only a model from gloam_baker_load can be saved");
    return {*baker->file, &required(glb_path, "glb_path"), preview_path};
}

const char* text_at(const std::vector<std::string>& texts, size_t index) {
    return index < texts.size() ? texts[index].c_str() : nullptr;
}

}  // namespace

gloam_baker* gloam_baker_create(void) { return create_handle<gloam_baker>(); }

void gloam_baker_destroy(gloam_baker* baker) { delete baker; }

const char* gloam_baker_error(const gloam_baker* baker) { return baker ? baker->error.text() : "the baker is null"; }

gloam_status gloam_baker_add_material(gloam_baker* baker, const gloam_bake_material* material, uint32_t* number) {
    return guarded(baker, [&] {
        uint32_t& result = required(number, "number");
        baker->model.materials.push_back(material_of(completed(material, gloam_bake_material_defaults(), "material")));
        result = uint32_t(baker->model.materials.size() - 1);
    });
}

gloam_status gloam_baker_add_mesh(gloam_baker* baker, const gloam_bake_mesh* mesh) {
    return guarded(baker, [&] {
        baker->model.add(completed(mesh, gloam_bake_mesh_defaults(), "mesh"));
        baker->baked.reset();
    });
}

gloam_status gloam_bake(gloam_baker* baker, const gloam_bake_options* options) {
    return guarded(baker, [&] { baker->baked = bake::bake(baker->model, checked_options(options)); });
}

gloam_status gloam_baker_result(const gloam_baker* baker, gloam_bake_result* result) {
    return guarded(baker, [&] {
        const bake::Baked& baked = baked_of(baker);
        hand_back({0, baked.atlas.chart_count, baked.map.image(), baked.meshes.size(), baker->model.triangles.size(),
                   baked.atlas.coverage(), baked.atlas.unwrapped},
                  result, "result");
    });
}

gloam_status gloam_baker_mesh(const gloam_baker* baker, size_t number, gloam_baked_mesh* mesh) {
    return guarded(baker, [&] {
        if (number >= baked_of(baker).meshes.size()) fail(GLOAM_BAD_ARGUMENT, "there is no mesh ", number);
        const bake::BakedMesh& baked = baked_of(baker).meshes[number];
        hand_back(
            {0, baked.source_vertices.size(), baked.source_vertices.data(),
             reinterpret_cast<const float*>(baked.lightmap_uvs.data()), baked.indices.size() / 3, baked.indices.data()},
            mesh, "mesh");
    });
}

gloam_status gloam_baker_preview(gloam_baker* baker, const gloam_image* sheet) {
    return guarded(baker, [&] {
        const gloam_image image = checked_rgba8(sheet, "sheet");
        if (image.width < 96 || image.height < 64) fail(GLOAM_BAD_ARGUMENT, "sheet must be at least 96 x 64");
        bake::draw_preview(baker->model, baked_of(baker), image);
    });
}

gloam_status gloam_baker_load(gloam_baker* baker, const char* path) {
    return guarded(baker, [&] {
        if (!baker->model.meshes.empty() || baker->model.materials.size() > 1)
            fail(GLOAM_BAD_ARGUMENT, "only an empty baker can load a model");
        bake::Model model;
        baker->file = std::make_unique<bake::ModelFile>(&required(path, "path"), model);
        baker->model = std::move(model);
    });
}

const char* gloam_baker_input(const gloam_baker* baker, size_t index) {
    return baker && baker->file ? text_at(baker->file->report.inputs, index) : nullptr;
}

const char* gloam_baker_warning(const gloam_baker* baker, size_t index) {
    return baker && baker->file ? text_at(baker->file->report.warnings, index) : nullptr;
}

gloam_status gloam_baker_check_paths(const gloam_baker* baker, const char* glb_path, const char* preview_path) {
    return guarded(baker, [&] { outputs_of(baker, glb_path, preview_path); });
}

gloam_status gloam_baker_save(gloam_baker* baker, const char* glb_path, const char* preview_path) {
    return guarded(baker, [&] { outputs_of(baker, glb_path, preview_path).save(baker->model, baked_of(baker)); });
}
