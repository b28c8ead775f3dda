#include "bake/atlas.h"

#include <numeric>

#include "bake/packing.h"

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
    if (atlas.unwrapped)
        atlas.corners = pack_charts(cut_charts(model, atlas.twins, atlas.size), atlas.size, int(options.padding), jobs);
    number_charts(model, atlas);
    return atlas;
}

BakedMesh split_vertices(const Model& model, const Mesh& mesh, const Atlas& atlas) {
    BakedMesh baked;
    if (!atlas.unwrapped) {
        const auto own_uvs = model.lightmap_uvs.begin() + mesh.first_vertex;
        baked.lightmap_uvs.assign(own_uvs, own_uvs + mesh.vertex_count);
        baked.source_vertices.resize(mesh.vertex_count);
        std::iota(baked.source_vertices.begin(), baked.source_vertices.end(), 0U);
    }
    // The copies of each vertex form a list, newest first. Searching only its head bounds the time at the hub of a fan.
    constexpr int kCopiesSearched = 16;
    std::vector<uint32_t> newest_copies(mesh.vertex_count, kNone), older_copies;
    const auto copy_with_uv = [&](uint32_t source, Float2 uv) {
        uint32_t copy = newest_copies[source];
        for (int i = 0; i < kCopiesSearched && copy != kNone; ++i, copy = older_copies[copy])
            if (baked.lightmap_uvs[copy] == uv) return copy;
        older_copies.push_back(newest_copies[source]);
        baked.source_vertices.push_back(source);
        baked.lightmap_uvs.push_back(uv);
        return newest_copies[source] = uint32_t(older_copies.size() - 1);
    };

    baked.indices.reserve(size_t{3} * mesh.triangle_count);
    for (uint32_t triangle = mesh.first_triangle; triangle < mesh.first_triangle + mesh.triangle_count; ++triangle) {
        for (const uint32_t k : mesh.mirrored ? Triangle{0, 2, 1} : Triangle{0, 1, 2}) {
            const uint32_t source = model.triangles[triangle][k] - mesh.first_vertex;
            const Float2 uv = atlas.corners[3 * triangle + k] * (1 / float(atlas.size));
            baked.indices.push_back(atlas.unwrapped ? copy_with_uv(source, uv) : source);
        }
    }
    return baked;
}

}  // namespace gloam::bake
