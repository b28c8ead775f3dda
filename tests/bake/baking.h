// Scenes for the baker's tests, and a bake that can be read as a game would read it.
#pragma once

#include <gloam/gloam_bake.h>

#include <array>
#include <memory>
#include <vector>

#include "bake/vectors.h"

namespace gloam::testing {

using bake::Float2;
using bake::Float3;

/// Triangles, corner by corner. The other lists are empty or as long as `positions`.
struct Soup {
    std::vector<Float3> positions, normals;
    std::vector<Float2> uvs, lightmap_uvs;

    /// The parallelogram from `corner` along `a` and `b`, which faces a x b.
    Soup& quad(Float3 corner, Float3 a, Float3 b);
    /// A level square round the y axis, facing up.
    Soup& floor(float half_side, float height = 0);
    /// Facing outward, or inward as a room does.
    Soup& box(Float3 low, Float3 high, bool inward = false);
    /// The side of an upright cylinder round the y axis, with smooth normals.
    Soup& cylinder(float radius, float height, int facets);
    /// Rolling ground of 40 x 40 cells, whose steepest slope is a third of `height`.
    Soup& terrain(float height);

    size_t triangle_count() const { return positions.size() / 3; }
    gloam_bake_mesh mesh() const;
};

struct Light {
    float sun = 0, sky = 0;
};

using Baker = std::unique_ptr<gloam_baker, void (*)(gloam_baker*)>;
Baker make_baker();

/// A small map and a hard sun.
gloam_bake_options quick_options(uint32_t size = 128);

/// Calls on it throw if the baker fails.
class Bake {
public:
    Bake() = default;
    Bake(const Soup& soup, const gloam_bake_options& options) { add(soup).run(options); }

    Bake& add(const Soup& soup, const gloam_bake_material* material = nullptr);
    Bake& run(const gloam_bake_options& options);

    gloam_baker* baker() const { return baker_.get(); }
    const gloam_bake_result& result() const { return result_; }
    /// Of all the soups, corner by corner.
    const std::vector<Float3>& positions() const { return positions_; }
    const std::vector<Float2>& lightmap_uvs() const { return lightmap_uvs_; }
    std::vector<uint8_t> map_bytes() const;

    /// With bilinear filtering, at the point of the first surface that holds `point` and faces about that way.
    Light at(Float3 point, Float3 facing = {0, 1, 0}) const;
    /// At the point of a triangle that has these weights of its second and third corners.
    Light on(size_t triangle, bake::Barycentric at) const;

private:
    void check(gloam_status status) const;

    Baker baker_ = make_baker();
    gloam_bake_result result_ = gloam_bake_result_defaults();
    std::vector<Float3> positions_;
    std::vector<Float2> lightmap_uvs_;
};

Light read_map(const gloam_image& map, Float2 uv);

}  // namespace gloam::testing
