#include "bake/bake.h"

#include "bake/borders.h"
#include "bake/light.h"
#include "bake/links.h"
#include "scene/error.h"

namespace gloam::bake {

Baked bake(const Model& model, const gloam_bake_options& options) {
    if (std::ranges::none_of(model.areas, [](float area) { return area > 0; }))
        fail(GLOAM_BAD_ARGUMENT, "there is nothing to bake: no triangle has any area");
    Jobs jobs(options);

    jobs.begin_stage("unwrap", 0.12);
    Baked baked{options, lay_out(model, options, jobs), {}, {}};
    for (const Mesh& mesh : model.meshes) baked.meshes.push_back(split_vertices(model, mesh, baked.atlas));

    jobs.begin_stage("texels", 0.15);
    const Tracer tracer(model, jobs.threads());
    Texels texels(model, baked.atlas, jobs);
    jobs.begin_stage("contacts", 0.25);
    link_texels(texels, tracer, jobs);

    Plane<float> sky = trace_sky(texels, tracer, options, jobs);
    Plane<float> sun = trace_sun(texels, tracer, options, jobs);

    jobs.begin_stage("borders", 1);
    stitch_seams(texels, tracer, sun, sky);
    baked.map = {texels.size, texels.size, Plane<Rgba8>(sky.size())};
    const auto byte = [](float share) { return uint8_t((int(510 * share) + 1) / 2); };
    texels.for_each_used(
        jobs, [&](uint32_t texel) { baked.map.pixels[texel] = {byte(sun[texel]), byte(sky[texel]), 0, 255}; });
    fill_gutters(texels, baked.map.pixels);
    jobs.begin_stage("done", 1);
    return baked;
}

}  // namespace gloam::bake
