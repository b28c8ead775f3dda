#include "bake/model.h"

#include "scene/error.h"

namespace gloam::bake {
namespace {

Float2 pair_at(const float* values, size_t index) { return {values[2 * index], values[2 * index + 1]}; }

/// The unit vector, or zero, and the length.
std::pair<Float3, double> direction_and_length(const Double3& v) {
    const double size = std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    if (!(size > 0 && std::isfinite(size))) return {};
    return {{float(v[0] / size), float(v[1] / size), float(v[2] / size)}, size};
}

Double3 difference(Float3 a, Float3 b) { return {double(a.x) - b.x, double(a.y) - b.y, double(a.z) - b.z}; }

void check(const gloam_bake_mesh& mesh, const Transform& transform, const Model& model) {
    check_triangle_count(mesh.triangle_count);
    check_triangle_count(model.triangles.size() + mesh.triangle_count);
    constexpr size_t kMaxVertices = size_t{3} * GLOAM_BAKE_MAX_TRIANGLES;
    if (mesh.vertex_count > kMaxVertices - model.positions.size())
        fail(GLOAM_OVER_LIMIT, "the model has more than the limit of ", kMaxVertices, " vertices");
    if (mesh.material >= model.materials.size()) fail(GLOAM_BAD_ARGUMENT, "there is no material ", mesh.material);
    if (mesh.vertex_count > 0 && !mesh.positions) fail(GLOAM_BAD_ARGUMENT, "positions is null");
    for (size_t i = 0; i < 3 * mesh.triangle_count; ++i) {
        const size_t index = mesh.indices ? mesh.indices[i] : i;
        if (index >= mesh.vertex_count)
            fail(GLOAM_BAD_ARGUMENT, "triangle ", i / 3, " uses vertex ", index, ", but there are ", mesh.vertex_count);
    }
    for (size_t i = 0; i < mesh.vertex_count; ++i) {
        for (const double coordinate : transform.point(mesh.positions + 3 * i)) {
            if (!std::isfinite(coordinate)) fail(GLOAM_BAD_ARGUMENT, "the position of vertex ", i, " is not finite");
            if (std::abs(coordinate) > GLOAM_MAX_COORDINATE)
                fail(GLOAM_OVER_LIMIT, "vertex ", i, " lies beyond the limit of ", GLOAM_MAX_COORDINATE);
        }
    }
}

/// Makes room ahead of time, so that running out of memory cannot leave a mesh half added.
template <class... Vectors>
void make_room(size_t extra, Vectors&... vectors) {
    const auto grow = [extra](auto& vector) {
        if (vector.size() + extra > vector.capacity())
            vector.reserve(std::max(vector.size() + extra, 2 * vector.size()));
    };
    (grow(vectors), ...);
}

}  // namespace

void check_triangle_count(size_t count) {
    if (count > GLOAM_BAKE_MAX_TRIANGLES)
        fail(GLOAM_OVER_LIMIT, "the model has more than the limit of ", GLOAM_BAKE_MAX_TRIANGLES, " triangles");
}

void Model::add(const gloam_bake_mesh& mesh) {
    Transform transform;
    std::ranges::copy(mesh.transform, transform.m.begin());
    check(mesh, transform, *this);
    make_room(mesh.vertex_count, positions, normals, colors, uvs, lightmap_uvs);
    make_room(mesh.triangle_count, triangles, facets, areas, triangle_materials);
    const Mesh added =
        meshes.emplace_back(Mesh{uint32_t(positions.size()), uint32_t(mesh.vertex_count), uint32_t(triangles.size()),
                                 uint32_t(mesh.triangle_count), transform.mirrors()});

    if (positions.empty() && mesh.triangle_count > 0)
        origin = transform.point(mesh.positions + size_t{3} * (mesh.indices ? mesh.indices[0] : 0));
    const Transform normal_transform = transform.for_normals();
    for (size_t i = 0; i < mesh.vertex_count; ++i) {
        const Double3 world = transform.point(mesh.positions + 3 * i);
        positions.push_back({float(world[0] - origin[0]), float(world[1] - origin[1]), float(world[2] - origin[2])});
        normals.push_back(mesh.normals ? direction_and_length(normal_transform.point(mesh.normals + 3 * i)).first
                                       : Float3{});
        colors.push_back(mesh.colors ? Float3{mesh.colors[3 * i], mesh.colors[3 * i + 1], mesh.colors[3 * i + 2]}
                                     : Float3{1, 1, 1});
        uvs.push_back(mesh.uvs ? pair_at(mesh.uvs, i) : Float2{});
        if (mesh.lightmap_uvs) lightmap_uvs.push_back(pair_at(mesh.lightmap_uvs, i));
    }

    for (uint32_t i = 0; i < added.triangle_count; ++i) {
        Triangle& t = triangles.emplace_back();
        for (uint32_t k = 0; k < 3; ++k)
            t[k] = added.first_vertex + (mesh.indices ? mesh.indices[3 * i + k] : 3 * i + k);
        if (added.mirrored) std::swap(t[1], t[2]);
        const Float3 a = positions[t[0]], b = positions[t[1]], c = positions[t[2]];
        const auto [facet, twice_area] = direction_and_length(cross(difference(b, a), difference(c, a)));
        // Corners that lie in line but for rounding would give a normal that means nothing.
        const bool in_line = twice_area <= 1e-6 * std::max(dot(b - a, b - a), dot(c - a, c - a));
        facets.push_back(in_line ? Float3{} : facet);
        areas.push_back(in_line ? 0 : float(twice_area / 2));
        triangle_materials.push_back(mesh.material);
    }
}

}  // namespace gloam::bake
