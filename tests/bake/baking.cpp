#include "baking.h"

#include <stdexcept>

namespace gloam::testing {

Soup& Soup::quad(Float3 corner, Float3 a, Float3 b) {
    positions.insert(positions.end(), {corner, corner + a, corner + a + b, corner, corner + a + b, corner + b});
    uvs.insert(uvs.end(), {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}});
    normals.resize(positions.size());
    return *this;
}

Soup& Soup::floor(float half_side, float height) {
    return quad({-half_side, height, -half_side}, {0, 0, 2 * half_side}, {2 * half_side, 0, 0});
}

Soup& Soup::box(Float3 low, Float3 high, bool inward) {
    const Float3 size = high - low;
    const std::array<Float3, 3> sides{{{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}};
    for (size_t k = 0; k < 3; ++k) {
        const Float3 a = sides[(k + (inward ? 2 : 1)) % 3], b = sides[(k + (inward ? 1 : 2)) % 3];
        quad(low, b, a).quad(low + sides[k], a, b);
    }
    return *this;
}

Soup& Soup::cylinder(float radius, float height, int facets) {
    const auto outward = [&](int i) {
        const float angle = bake::kTau * float(i % facets) / float(facets);
        return Float3{std::sin(angle), 0, std::cos(angle)};
    };
    for (int i = 0; i < facets; ++i) {
        const Float3 a = outward(i), b = outward(i + 1);
        quad(a * radius, (b - a) * radius, {0, height, 0});
        std::ranges::copy(std::array{a, b, b, a, b, a}, normals.end() - 6);
    }
    return *this;
}

Soup& Soup::terrain(float height) {
    const auto point = [&](int i, int j) {
        return Float3{float(i), height * std::sin(float(i) / 3) * std::cos(float(j) / 3), float(j)};
    };
    for (int i = 0; i < 40; ++i)
        for (int j = 0; j < 40; ++j)
            positions.insert(positions.end(), {point(i, j), point(i, j + 1), point(i + 1, j + 1), point(i, j),
                                               point(i + 1, j + 1), point(i + 1, j)});
    return *this;
}

gloam_bake_mesh Soup::mesh() const {
    gloam_bake_mesh mesh = gloam_bake_mesh_defaults();
    mesh.vertex_count = positions.size();
    mesh.triangle_count = triangle_count();
    mesh.positions = reinterpret_cast<const float*>(positions.data());
    mesh.normals = reinterpret_cast<const float*>(normals.size() == positions.size() ? normals.data() : nullptr);
    mesh.uvs = reinterpret_cast<const float*>(uvs.size() == positions.size() ? uvs.data() : nullptr);
    mesh.lightmap_uvs = reinterpret_cast<const float*>(lightmap_uvs.empty() ? nullptr : lightmap_uvs.data());
    return mesh;
}

Baker make_baker() { return {gloam_baker_create(), gloam_baker_destroy}; }

gloam_bake_options quick_options(uint32_t size) {
    gloam_bake_options options = gloam_bake_options_defaults();
    options.size = size;
    options.sun_angle = 0;
    return options;
}

void Bake::check(gloam_status status) const {
    if (status != GLOAM_OK) throw std::runtime_error(gloam_baker_error(baker()));
}

Bake& Bake::add(const Soup& soup, const gloam_bake_material* material) {
    gloam_bake_mesh mesh = soup.mesh();
    if (material) check(gloam_baker_add_material(baker(), material, &mesh.material));
    check(gloam_baker_add_mesh(baker(), &mesh));
    positions_.insert(positions_.end(), soup.positions.begin(), soup.positions.end());
    return *this;
}

Bake& Bake::run(const gloam_bake_options& options) {
    check(gloam_bake(baker(), &options));
    check(gloam_baker_result(baker(), &result_));
    lightmap_uvs_.clear();
    for (size_t number = 0; number < result_.mesh_count; ++number) {
        gloam_baked_mesh mesh = gloam_baked_mesh_defaults();
        check(gloam_baker_mesh(baker(), number, &mesh));
        for (size_t corner = 0; corner < 3 * mesh.triangle_count; ++corner) {
            const size_t vertex = mesh.indices[corner];
            if (mesh.source_vertices[vertex] != corner) throw std::logic_error("a corner changed its vertex");
            lightmap_uvs_.push_back({mesh.lightmap_uvs[2 * vertex], mesh.lightmap_uvs[2 * vertex + 1]});
        }
    }
    return *this;
}

std::vector<uint8_t> Bake::map_bytes() const {
    const auto* bytes = static_cast<const uint8_t*>(result_.map.pixels);
    return {bytes, bytes + size_t{4} * result_.map.width * result_.map.height};
}

Light Bake::at(Float3 point, Float3 facing) const {
    for (size_t i = 0; i < positions_.size(); i += 3) {
        const Float3 a = positions_[i + 1] - positions_[i], b = positions_[i + 2] - positions_[i];
        const Float3 normal = cross(a, b), offset = point - positions_[i];
        const float u = dot(cross(offset, b), normal) / dot(normal, normal),
                    v = dot(cross(a, offset), normal) / dot(normal, normal);
        const bool holds = std::abs(dot(offset, normalized(normal))) < 1e-4F * length(a) && u > -1e-5F && v > -1e-5F &&
                           u + v < 1 + 1e-5F;
        if (holds && dot(normalized(normal), facing) > 0.7F) return on(i / 3, {u, v});
    }
    throw std::logic_error("no surface holds the point");
}

Light Bake::on(size_t triangle, bake::Barycentric at) const {
    const Float2* uvs = &lightmap_uvs_[3 * triangle];
    return read_map(result_.map, at.blend(uvs[0], uvs[1], uvs[2]));
}

Light read_map(const gloam_image& map, Float2 uv) {
    const float x = uv.x * float(map.width) - 0.5F, y = uv.y * float(map.height) - 0.5F;
    const auto channel = [&](int number) {
        const auto texel = [&](float column, float row) {
            const int index =
                std::clamp(int(row), 0, map.height - 1) * map.width + std::clamp(int(column), 0, map.width - 1);
            return float(static_cast<const uint8_t*>(map.pixels)[4 * index + number]) / 255;
        };
        const float left = std::floor(x), top = std::floor(y);
        return std::lerp(std::lerp(texel(left, top), texel(left + 1, top), x - left),
                         std::lerp(texel(left, top + 1), texel(left + 1, top + 1), x - left), y - top);
    };
    return {channel(0), channel(1)};
}

}  // namespace gloam::testing
