#include "sky/skyline.h"

#include "cull/boundary.h"

namespace gloam {
namespace {

/// In pixels. It hides all the sky from any distance, and leaves room in a float for the steepest slope.
constexpr double kTallest = 1e15;
/// In pixels. Floats square it.
constexpr double kFarthest = 1e9;

const Box kSampled = Box{{0, 0}, {kTileSide, kTileSide}}.grown(kSkyMargin);

float top_of(const Occluder& occluder, double zoom) {
    return float(occluder.height == GLOAM_UNLIMITED ? kTallest : std::min(occluder.height * zoom, kTallest));
}

/// Adds the side that is seen by those for whom `from` to `to` runs from +x towards +y.
void add_face(Skyline& skyline, Vec2 from, Vec2 to, float height, uint32_t spared) {
    const Vec2 along = normalized(to - from), normal = -perp(along);
    const double offset = dot(normal, from);
    const double half_depth = kSampled.half_size().x * (std::abs(normal.x) + std::abs(normal.y));
    const double depth = offset - dot(normal, kSampled.center());
    if (depth < -half_depth || depth > skyline.distance + half_depth) return;
    skyline.faces.push_back({float(normal.x), float(normal.y), float(offset), float(dot(along, from)),
                             float(dot(along, to)), float(std::atan2(normal.y, normal.x) / (2 * std::numbers::pi)),
                             height, spared});
}

void add_faces(Skyline& skyline, std::span<const Corner> corners, const Affine& tile_from_world, float height,
               uint32_t spared) {
    const Box reach = kSampled.grown(skyline.distance);
    for (size_t i = 1; i < corners.size(); ++i) {
        const Vec2 from = tile_from_world(corners[i - 1].point), to = tile_from_world(corners[i].point);
        if (length_sq(to - from) == 0 || !Box::spanning(from, to).overlaps(reach)) continue;
        if (corners[i - 1].exposure & kOpenOnPerp) add_face(skyline, from, to, height, spared);
        if (corners[i - 1].exposure & kOpenOpposite) add_face(skyline, to, from, height, spared);
    }
}

}  // namespace

Skyline::Skyline(const Scene& scene, const Viewport& viewport, Square tile, double sky_distance, Arena& scratch)
    : world_from_tile(viewport.world_from_pixel * Affine::placed(tile.box().low, 0, {1, 1})),
      distance(float(std::min(sky_distance * viewport.zoom, kFarthest))),
      faces(scratch),
      towers(scratch),
      solids(scratch) {
    const Affine tile_from_world = world_from_tile.inverse();
    const Box reach = world_from_tile(kSampled).grown(sky_distance);
    const Bvh& tree = scene.tree();
    tree.query(reach, [&](uint32_t index) {
        const Occluder& occluder = scene.occluders()[index];
        const bool has_top = occluder.self_shadow && (!occluder.is_glass() || occluder.height < GLOAM_UNLIMITED);
        if (occluder.layers == 0 || (occluder.is_glass() && !has_top)) return;
        const float top = top_of(occluder, viewport.zoom);

        uint32_t spared = kNone;
        const Box bounds = occluder.bounds(tile_from_world * occluder.world);
        if (occluder.is_solid() && bounds.overlaps(kSampled)) {
            if (!has_top) spared = uint32_t(solids.size());
            solids.push_back({&occluder, bounds, has_top ? top : 0});
        }

        // Glass hides nothing, but its outline is where the ground steps up.
        const float height = occluder.is_glass() ? 0 : top;
        const auto add_run = [&](uint32_t run) {
            const Boundary boundary = weld(scene, tree, {index, run}, {1 / viewport.zoom}, kNone, scratch);
            if (!boundary.is_circle()) return add_faces(*this, boundary.corners, tile_from_world, height, spared);
            const Vec2 center = tile_from_world(boundary.corners[0].point);
            const auto radius = float(boundary.radius * viewport.zoom);
            if (radius > 0) towers.push_back({float(center.x), float(center.y), radius, height, spared});
        };
        if (occluder.outline && occluder.outline->runs()) {
            occluder.outline->runs()->query(occluder.world.inverse()(reach), add_run);
        } else {
            add_run(0);
        }
    });
}

}  // namespace gloam
