#include "bake/atlas.h"

#include "bake/packing.h"
#include "bake/vertex_table.h"

namespace gloam::bake {
namespace {

/// Whether the triangles do not overlap, and nearly all of the surface has texels. The small allowances are for the
/// few folded and collapsed faces that most hand-made layouts have.
bool is_sound(const Model& model, const Atlas& atlas) {
    if (atlas.coverage() > 1.001) return false;
    std::vector<bool> covered(size_t(atlas.size) * atlas.size);
    double texels = 0, overlaps = 0, area = 0, collapsed_area = 0;
    for (size_t i = 0; i < model.triangles.size(); ++i) {
        const Triangle2 flat = atlas.triangle(i);
        area += model.areas[i];
        if (std::abs(signed_area(flat)) < 1e-4F) collapsed_area += model.areas[i];
        for_each_texel_inside(flat, [&](int x, int y) {
            auto bit = covered[size_t(y) * atlas.size + x];
            ++(bit ? overlaps : texels);
            bit = true;
        });
    }
    return overlaps < 0.001 * texels && collapsed_area < 0.001 * area;
}

bool adopt_own_uvs(const Model& model, Atlas& atlas) {
    if (model.lightmap_uvs.size() != model.positions.size()) return false;
    for (uint32_t corner = 0; corner < 3 * model.triangles.size(); ++corner) {
        const Float2 uv = model.lightmap_uvs[model.vertex(corner)];
        const auto inside = [](float value) { return value > -1e-4F && value < 1 + 1e-4F; };
        if (!inside(uv.x) || !inside(uv.y)) return false;
        atlas.corners.push_back(Float2{std::clamp(uv.x, 0.0F, 1.0F), std::clamp(uv.y, 0.0F, 1.0F)} * float(atlas.size));
    }
    return is_sound(model, atlas);
}

void number_charts(const Model& model, Atlas& atlas) {
    atlas.charts.assign(model.triangles.size(), kNone);
    const auto joins = [&](uint32_t corner) { return !atlas.is_seam(corner); };
    for_each_patch(model, atlas.twins, joins, [&](std::span<const uint32_t> chart) {
        for (const uint32_t triangle : chart) atlas.charts[triangle] = atlas.chart_count;
        ++atlas.chart_count;
    });
}

}  // namespace

bool Atlas::is_seam(uint32_t corner) const {
    const uint32_t twin = twins[corner];
    const auto apart = [&](uint32_t a, uint32_t b) { return length(corners[a] - corners[b]) > 0.05F; };
    return twin != kNone && (apart(corner, next_corner(twin)) || apart(next_corner(corner), twin));
}

double Atlas::coverage() const {
    double texels = 0;
    for (size_t i = 0; i < corners.size() / 3; ++i) texels += std::abs(signed_area(triangle(i)));
    return texels / size / size;
}

Atlas lay_out(const Model& model, const gloam_bake_options& options, const Jobs& jobs) {
    Atlas atlas;
    atlas.size = int(options.size);
    atlas.twins = find_twins(model);
    atlas.unwrapped = options.always_unwrap || !adopt_own_uvs(model, atlas);
    if (atlas.unwrapped) {
        const Charts charts = cut_charts(model, atlas.twins, atlas.size);
        // With less than 8 x 8 texels for each chart, padding would take more than a fifth of the map.
        const bool crowded = 64 * charts.list.size() > size_t{options.size} * options.size;
        atlas.corners = pack_charts(charts, atlas.size, options.padding >= 0 ? options.padding : crowded ? 0 : 1, jobs);
    }
    number_charts(model, atlas);
    return atlas;
}

BakedMesh split_vertices(const Model& model, const Mesh& mesh, const Atlas& atlas) {
    VertexTable<Float2> copies(mesh.vertex_count);
    for (uint32_t source = 0; source < mesh.vertex_count && !atlas.unwrapped; ++source)
        copies.number(source, model.lightmap_uvs[mesh.first_vertex + source]);

    std::vector<uint32_t> indices;
    indices.reserve(size_t{3} * mesh.triangle_count);
    for (uint32_t triangle = mesh.first_triangle; triangle < mesh.first_triangle + mesh.triangle_count; ++triangle) {
        for (const uint32_t k : mesh.mirrored ? Triangle{0, 2, 1} : Triangle{0, 1, 2}) {
            const uint32_t source = model.triangles[triangle][k] - mesh.first_vertex;
            const Float2 uv = atlas.corners[3 * triangle + k] * (1 / float(atlas.size));
            indices.push_back(atlas.unwrapped ? copies.number(source, uv) : source);
        }
    }
    return {std::move(copies.sources), std::move(indices), std::move(copies.attributes)};
}

}  // namespace gloam::bake
