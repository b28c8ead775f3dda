#include "cull/floors.h"

#include <bit>
#include <utility>

#include "cull/contour.h"

namespace gloam {
namespace {

/// As many as a float holds exactly. Past that many overlaps, bodies share one.
constexpr int kMarks = 24;

/// A bit for each pixel of a tile whose centre is inside something.
using Rows = std::array<uint64_t, kTileSide>;

int first_center_from(double place) { return int(std::clamp(std::ceil(place - 0.5), 0.0, double{kTileSide})); }
uint64_t columns_from(double x) { return first_center_from(x) == kTileSide ? 0 : ~uint64_t{0} << first_center_from(x); }

Rows inside_circle(Vec2 center, double radius) {
    Rows rows{};
    for (int y = first_center_from(center.y - radius); y < first_center_from(center.y + radius); ++y) {
        const double half = std::sqrt(std::max(square(radius) - square(y + 0.5 - center.y), 0.0));
        rows[y] = columns_from(center.x - half) & ~columns_from(center.x + half);
    }
    return rows;
}

Rows inside(const Occluder& occluder, const Affine& tile_from_world, double zoom) {
    if (occluder.type == GLOAM_OCCLUDER_CIRCLE && occluder.world.keeps_circles()) {
        return inside_circle(tile_from_world(occluder.world.origin),
                             occluder.half_size.x * occluder.world.mean_scale() * zoom);
    }
    // Each pixel's winding number, one binary digit to a word.
    std::array<std::array<uint64_t, 6>, kTileSide> windings{};
    const Contour contour(occluder, 0.5 / zoom);
    const double leftmost = tile_from_world(occluder.bounds(occluder.world)).low.x;
    contour.edges_near(
        tile_from_world.inverse()(Box{{std::min(leftmost, 0.0), 0}, {kTileSide, kTileSide}}), [&](uint32_t edge) {
            const Vec2 from = tile_from_world(contour.corner(edge)), to = tile_from_world(contour.corner(edge + 1));
            const uint64_t borrows = to.y > from.y ? 0 : ~uint64_t{0};
            const double slope = (to.x - from.x) / (to.y - from.y);
            for (int y = first_center_from(std::min(from.y, to.y)); y < first_center_from(std::max(from.y, to.y));
                 ++y) {
                uint64_t carry = columns_from(from.x + (y + 0.5 - from.y) * slope);
                for (uint64_t& digit : windings[y]) {
                    const uint64_t next = (digit ^ borrows) & carry;
                    digit ^= carry;
                    carry = next;
                }
            }
        });
    Rows rows{};
    for (int y = 0; y < kTileSide; ++y) {
        for (const uint64_t digit : windings[y]) rows[y] |= digit;
    }
    return rows;
}

/// Calls `change(value)` for each of the pixels.
template <class Change>
void paint(const Rows& rows, float (&plane)[16][16][16], Change&& change) {
    for (int y = 0; y < kTileSide; ++y) {
        for (uint64_t rest = rows[y]; rest;) {
            const int x = std::countr_zero(rest) & ~3;
            float* four = &plane[y / kPatchSide * 4 + x / kPatchSide][y / 4 % 4 * 4 + x / 4 % 4][ptrdiff_t{y % 4} * 4];
            const auto bits = uint32_t(rest >> x);
            for (int i = 0; i < 4; ++i) four[i] = bits & 1U << i ? change(four[i]) : four[i];
            rest &= ~(uint64_t{15} << x);
        }
    }
}

bool is_floor(const Occluder& occluder) {
    return occluder.is_solid() && occluder.self_shadow && occluder.height < GLOAM_UNLIMITED && occluder.layers != 0;
}

}  // namespace

Box pixels_round(const Occluder& occluder, const Viewport& viewport) {
    return occluder.bounds(viewport.pixel_from_world * occluder.world).grown(0.01);
}

bool needs_mark(const Occluder& occluder) {
    if (!occluder.is_solid()) return false;
    return occluder.self_shadow ? occluder.is_glass() : occluder.outline && occluder.outline->convex_turn() == 0;
}

Floors::Floors(const Scene& scene, const Viewport& viewport, SharedArena& memory)
    : scene_(scene), tree_(scene.tree()), viewport_(viewport) {
    if (scene.census().unusual == 0) return;
    const auto each_to_mark = [&](const Box& world, auto&& visit) {
        return tree_.query_while(world,
                                 [&](uint32_t index) { return !needs_mark(scene.occluders()[index]) || visit(index); });
    };
    size_t count = 0;
    const Box seen = viewport.world_from_pixel(viewport.tiled());
    each_to_mark(seen, [&](uint32_t) { return ++count; });
    if (count == 0) return;
    marked_ = memory.allocate<Marked>(std::exchange(count, 0));
    each_to_mark(seen, [&](uint32_t index) { return marked_[count++] = {index, 0}, true; });
    std::ranges::sort(marked_, {}, &Marked::occluder);
    for (Marked& marked : marked_) {
        const Occluder& occluder = scene.occluders()[marked.occluder];
        const Box near = pixels_round(occluder, viewport);
        uint32_t taken = 0;
        each_to_mark(viewport.world_from_pixel(near), [&](uint32_t other) {
            taken |= uint32_t(mark_of(other));
            return taken != (1U << kMarks) - 1;
        });
        marked.mark = float(1U << std::countr_one(taken) % kMarks);
    }
}

float Floors::mark_of(uint32_t occluder) const {
    const auto found = std::ranges::lower_bound(marked_, occluder, {}, &Marked::occluder);
    return found != marked_.end() && found->occluder == occluder ? found->mark : 0;
}

float Floors::mark_scale(uint32_t occluder) const {
    const float mark = mark_of(occluder);
    return mark > 0 ? 0.5F / mark : 0;
}

const TileFloor* Floors::draw(Square tile, Arena& memory) const {
    Affine tile_from_world = viewport_.pixel_from_world;
    tile_from_world.origin = tile_from_world.origin - tile.box().low;
    TileFloor* floor = nullptr;
    tree_.query(viewport_.world_from_pixel(tile.box().grown(-0.25)), [&](uint32_t index) {
        const Occluder& occluder = scene_.occluders()[index];
        const auto mark = needs_mark(occluder) ? uint32_t(mark_of(index)) : 0;
        if (!is_floor(occluder) && !mark) return;
        const Rows rows = inside(occluder, tile_from_world, viewport_.zoom);
        if (std::ranges::max(rows) == 0) return;
        if (!floor) floor = std::construct_at(memory.allocate<TileFloor>(1).data());
        const auto height = float(occluder.height * viewport_.zoom);
        if (is_floor(occluder)) paint(rows, floor->heights, [&](float below) { return std::max(below, height); });
        if (mark) paint(rows, floor->marks, [&](float marks) { return float(int32_t(marks) | int32_t(mark)); });
    });
    for (int patch = 0; floor && patch < 16; ++patch) {
        for (int block = 0; block < 16; ++block) {
            // Heights are never negative, so their bits are in order, and compilers vectorise that maximum.
            const auto bits = std::bit_cast<std::array<int32_t, 16>>(floor->heights[patch][block]);
            floor->highest_in_block[patch][block] = std::bit_cast<float>(std::ranges::max(bits));
        }
        floor->highest_in_patch[patch] = std::ranges::max(floor->highest_in_block[patch]);
    }
    return floor;
}

}  // namespace gloam
