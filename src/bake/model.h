// What is baked: every instance's triangles, in one space.
#pragma once

#include "bake/material.h"
#include "bake/transform.h"

namespace gloam::bake {

inline constexpr uint32_t kNone = ~0U;

struct Mesh {
    uint32_t first_vertex, vertex_count, first_triangle, triangle_count;
    bool mirrored;  ///< Its triangles' last two corners were exchanged, to keep their fronts in front.
};

using Triangle = std::array<uint32_t, 3>;

struct Model {
    /// Positions are relative to this world point, so that a model far from the world's origin keeps its precision.
    Double3 origin{};
    std::vector<Float3> positions;
    std::vector<Float3> normals;  ///< Unit, or zero for flat shading.
    std::vector<Float3> colors;
    std::vector<Float2> uvs;
    std::vector<Float2> lightmap_uvs;  ///< Shorter than `positions` if any mesh lacks them.

    std::vector<Triangle> triangles;
    std::vector<Float3> facets;  ///< Each triangle's unit normal; zero if it has no area.
    std::vector<float> areas;
    std::vector<uint32_t> triangle_materials;

    std::vector<Mesh> meshes;
    std::vector<Material> materials{1};

    /// Checks the mesh, and changes nothing if it throws.
    void add(const gloam_bake_mesh& mesh);

    /// Corner c is corner c % 3 of triangle c / 3.
    uint32_t vertex(uint32_t corner) const { return triangles[corner / 3][corner % 3]; }
    const Material& material(uint32_t triangle) const { return materials[triangle_materials[triangle]]; }

    template <class Value>
    Value blend(const std::vector<Value>& values, uint32_t triangle, Barycentric at) const {
        const Triangle& t = triangles[triangle];
        return at.blend(values[t[0]], values[t[1]], values[t[2]]);
    }

    /// The unit shading normal. One that is absent, or that disagrees with the winding, gives way to the facet's.
    Float3 normal(uint32_t triangle, Barycentric at) const {
        const Float3 smooth = normalized(blend(normals, triangle, at));
        return dot(smooth, facets[triangle]) > 0.05F ? smooth : facets[triangle];
    }

    /// How far above a triangle a ray must start to be clear of its rounding errors: some forty float steps.
    float clearance(uint32_t triangle) const {
        const Triangle& t = triangles[triangle];
        return 5e-6F * std::max({largest_magnitude(positions[t[0]]), largest_magnitude(positions[t[1]]),
                                 largest_magnitude(positions[t[2]])});
    }
};

/// The corner after this one in its triangle.
inline uint32_t next_corner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

/// The point that is `share` of the way along the edge from `corner` to the next.
inline Barycentric along_edge(uint32_t corner, float share) {
    return std::array<Barycentric, 3>{{{share, 0}, {1 - share, share}, {0, 1 - share}}}[corner % 3];
}

/// Refuses a total that is past the limit.
void check_triangle_count(size_t count);

}  // namespace gloam::bake
