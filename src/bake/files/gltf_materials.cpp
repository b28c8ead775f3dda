#include "bake/files/gltf_materials.h"

#include "bake/files/images.h"

namespace gloam::bake {
namespace {

Wrap wrap_of(const Json& mode) {
    constexpr double kClampToEdge = 33071, kMirroredRepeat = 33648;
    return mode.number(0) == kClampToEdge      ? Wrap::clamp
           : mode.number(0) == kMirroredRepeat ? Wrap::mirror
                                               : Wrap::repeat;
}

gloam_bake_alpha alpha_mode_of(const Json& mode) {
    if (mode.text("OPAQUE") == "OPAQUE") return GLOAM_BAKE_OPAQUE;
    if (mode.text() != "MASK" && mode.text() != "BLEND") mode.reject("OPAQUE, MASK or BLEND");
    return mode.text() == "MASK" ? GLOAM_BAKE_MASK : GLOAM_BAKE_BLEND;
}

UvSource uv_source_of(const Json& texture_info) {
    const Json transform = texture_info["extensions"]["KHR_texture_transform"];
    const Json set = transform["texCoord"] ? transform["texCoord"] : texture_info["texCoord"];
    const auto offset = numbers<2>(transform["offset"], {0, 0}), scale = numbers<2>(transform["scale"], {1, 1});
    const auto cos = float(std::cos(transform["rotation"].number(0))),
               sin = float(std::sin(transform["rotation"].number(0)));
    return {set ? set.integer(0, 255) : 0,
            Float2{cos, -sin} * float(scale[0]),
            Float2{sin, cos} * float(scale[1]),
            {float(offset[0]), float(offset[1])}};
}

float share(double value) { return float(std::clamp(value, 0.0, 1.0)); }

}  // namespace

std::vector<UvSource> read_materials(const Gltf& gltf, Report& report, Model& model) {
    std::vector<std::shared_ptr<Texture>> images;
    images.reserve(gltf.images.size());
    for (uint32_t i = 0; i < gltf.images.size(); ++i) {
        images.push_back(std::make_shared<Texture>([&gltf, &report, i] {
            return decode_or_warn(gltf.image_bytes(i), io::joined(gltf.path(), ": image ", i), report);
        }));
    }

    std::vector<UvSource> uv_sources;
    for (const Json& json : gltf.materials) {
        const Json modern = json["pbrMetallicRoughness"],
                   glossy = json["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        const auto color = numbers<4>(glossy ? glossy["diffuseFactor"] : modern["baseColorFactor"], {1, 1, 1, 1});
        const Json texture_info = glossy ? glossy["diffuseTexture"] : modern["baseColorTexture"];
        uv_sources.push_back(uv_source_of(texture_info));

        Material& material = model.materials.emplace_back();
        material.alpha_mode = alpha_mode_of(json["alphaMode"]);
        material.alpha = share(color[3]);
        material.alpha_cutoff = float(json["alphaCutoff"].number(0.5));
        material.transmission = share(json["extensions"]["KHR_materials_transmission"]["transmissionFactor"].number(0));
        material.color = {share(color[0]), share(color[1]), share(color[2])};
        if (!texture_info) continue;

        const Json& texture = gltf.textures.item(texture_info["index"]);
        const Json source = texture["source"] ? texture["source"] : texture["extensions"]["EXT_texture_webp"]["source"];
        const Json sampler = texture["sampler"] ? gltf.samplers.item(texture["sampler"]) : Json();
        material.wraps = {wrap_of(sampler["wrapS"]), wrap_of(sampler["wrapT"])};
        if (source) material.texture = images[gltf.images.index(source)];
        if (material.alpha_mode == GLOAM_BAKE_OPAQUE) continue;
        if (source)
            material.texture->decode();
        else
            report.warn(io::joined(gltf.path(), ": material ", uv_sources.size() - 1,
                                   " has no PNG, JPEG or WebP texture, so its cut-outs cast as solid"));
    }
    return uv_sources;
}

}  // namespace gloam::bake
