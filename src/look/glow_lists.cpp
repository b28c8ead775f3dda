#include "look/glow_lists.h"

#include "look/glow_outline.h"

namespace gloam {
namespace {

/// In pixels: how far past its outline a filtered image can show.
constexpr double kImageFringe = 3;
/// Of a pixel. Less than this is what rounding leaves where edges cancel.
constexpr double kNoArea = 1e-5;

Quad heading_of(const Glow& glow, double scale, float count) {
    const gloam_color color = glow.def.color;
    scale *= glow.def.intensity;
    return {float(color.r * scale), float(color.g * scale), float(color.b * scale), count};
}

/// Cuts outlines at the borders of patches. A patch gets the pieces inside it, and the area that those to its left
/// give to each of its rows, so the inside of a shape costs the same however intricate its outline is.
class ShapeCutter {
public:
    explicit ShapeCutter(PatchLists::Region& region)
        : region_(region), corners_(region.scratch), pieces_(region.scratch) {}

    void add(const Glow& glow, const Affine& pixel_from_glow) {
        trace_outline(glow, pixel_from_glow, corners_);
        pieces_.clear();
        for (size_t i = 0; i < corners_.size(); ++i) cut({corners_[i ? i - 1 : corners_.size() - 1], corners_[i]});
        std::ranges::sort(pieces_, {}, [](const Piece& piece) { return std::pair(piece.row, piece.column); });
        for (auto next = pieces_.cbegin(); next != pieces_.cend();) sweep_row(glow, next);
    }

private:
    struct Piece {
        int column, row;  ///< Whatever is left of the region is in the column before its first.
        Quad edge;        ///< From its patch's corner.
    };
    using Backdrop = std::array<double, kPatchSide>;

    void cut(const Segment& edge) {
        const Box box = region_.box(), span = Box::spanning(edge.from, edge.to);
        if (span.high.y <= box.low.y || span.low.y >= box.high.y || span.low.x >= box.high.x) return;
        for (int row = region_.row_at(span.low.y); row <= region_.row_at(span.high.y); ++row) {
            const auto in_row = edge.clipped(&Vec2::y, row * kPatchSide, (row + 1) * kPatchSide);
            if (!in_row) continue;
            const auto [low, high] = std::minmax(in_row->from.x, in_row->to.x);
            if (low < box.low.x) keep(in_row->clipped(&Vec2::x, -kInfinity, box.low.x), region_.left - 1, row);
            for (int column = region_.column_at(low); column <= region_.column_at(high); ++column) {
                keep(in_row->clipped(&Vec2::x, column * kPatchSide, (column + 1) * kPatchSide), column, row);
            }
        }
    }

    void keep(const std::optional<Segment>& piece, int column, int row) {
        if (!piece) return;
        const Vec2 corner = patch_box(column, row).low, from = piece->from - corner, to = piece->to - corner;
        const Quad edge{float(from.x), float(from.y), float(to.x), float(to.y)};
        if (std::abs(edge.w - edge.y) > kNoArea / 10) pieces_.push_back({column, row, edge});
    }

    /// Takes all the pieces of the row that `next` is in.
    void sweep_row(const Glow& glow, ArenaVector<Piece>::const_iterator& next) {
        const int row = next->row;
        Backdrop backdrop{};
        for (int column = next->column; column < region_.right; ++column) {
            const auto first = next;
            while (next != pieces_.cend() && next->row == row && next->column == column) ++next;
            const std::span<const Piece> inside(first, next);
            const bool is_covered = std::ranges::any_of(backdrop, [](double area) { return std::abs(area) > kNoArea; });
            if (column >= region_.left && (is_covered || !inside.empty()))
                add_patch(glow, column, row, backdrop, inside);
            if (!is_covered && inside.empty() && (next == pieces_.cend() || next->row != row)) return;
            for (const Piece& piece : inside) {
                for (int y = 0; y < kPatchSide; ++y) {
                    backdrop[y] +=
                        std::clamp<double>(piece.edge.w, y, y + 1) - std::clamp<double>(piece.edge.y, y, y + 1);
                }
            }
        }
    }

    void add_patch(const Glow& glow, int column, int row, const Backdrop& backdrop, std::span<const Piece> inside) {
        region_.add(column, row, heading_of(glow, 1, float(inside.size())));
        const auto area = [&](int y) { return std::abs(backdrop[y]) > kNoArea ? float(backdrop[y]) : 0; };
        for (int y = 0; y < kPatchSide; y += 4)
            region_.add(column, row, {area(y), area(y + 1), area(y + 2), area(y + 3)});
        for (const Piece& piece : inside) region_.add(column, row, piece.edge);
    }

    PatchLists::Region& region_;
    ArenaVector<Vec2> corners_;
    ArenaVector<Piece> pieces_;
};

void add_image(PatchLists::Region& region, const Glow& glow, const Affine& pixel_from_glow, GlowTextures::Level level) {
    const Vec2 size = glow.extent.half_size() * 2;
    Affine pixel_from_texel =
        pixel_from_glow * Affine::placed(glow.extent.low, 0, {size.x / (level.width - 2), size.y / (level.height - 2)});
    if (!std::isnormal(pixel_from_texel.determinant())) return;
    const auto footprint = [&] {  // Of a pixel, in texels.
        const Affine inverse = pixel_from_texel.inverse();
        return Vec2{length({inverse.x_axis.x, inverse.y_axis.x}), length({inverse.x_axis.y, inverse.y_axis.y})};
    };
    double scale = 1;
    while (std::max(footprint().x, footprint().y) > std::numbers::sqrt2) {
        pixel_from_texel = pixel_from_texel * Affine::placed({0, 0}, 0, {2, 2});
        // Past the last level, its one texel only gets dimmer.
        if (level.is_last()) scale /= 4;
        if (!level.is_last()) level = level.smaller();
    }
    const Affine texel = pixel_from_texel.inverse();
    const Vec2 sharpness{1 / std::min(footprint().x, 1.0), 1 / std::min(footprint().y, 1.0)};
    const size_t start = level.first / kGlowTexelAlignment;
    region.each_patch(pixel_from_glow(glow.extent).grown(kImageFringe), [&](int column, int row) {
        // From corners to centres, both of pixels and of texels, and past the border.
        const Vec2 first = texel(patch_box(column, row).low + Vec2{0.5, 0.5}) + Vec2{0.5, 0.5};
        region.add(column, row, heading_of(glow, scale, kImageGlow));
        region.add(column, row, {float(texel.x_axis.x), float(texel.y_axis.x), float(first.x), float(sharpness.x)});
        region.add(column, row, {float(texel.x_axis.y), float(texel.y_axis.y), float(first.y), float(sharpness.y)});
        region.add(column, row, {float(level.width), float(level.height), float(start), 0});
    });
}

}  // namespace

void list_glows(const Scene& scene, const Grid& grid, GlowTextures& textures, Workers& workers, PatchLists& lists) {
    const Affine world_from_pixel = grid.world_from_grid(), pixel_from_world = world_from_pixel.inverse();
    const Box whole{{0, 0}, {double(grid.width), double(grid.height)}};
    const Box seen = world_from_pixel(whole.grown(kPatchSide + 2 * kImageFringe));
    if (scene.glow_tree().query_while(seen, [&](uint32_t index) { return !scene.glows()[index].active; }))
        return lists.clear();
    textures.prepare(scene, seen, workers);
    lists.build(workers, grid.width, grid.height, [&](PatchLists::Region& region) {
        ShapeCutter shapes(region);
        scene.glow_tree().query(world_from_pixel(region.box().grown(kImageFringe)).clipped(seen), [&](uint32_t index) {
            const Glow& glow = scene.glows()[index];
            if (!glow.active || glow.def.intensity == 0) return;
            if (glow.def.type != GLOAM_GLOW_IMAGE) {
                shapes.add(glow, pixel_from_world * glow.world);
            } else if (scene.texture(glow.def.image)) {
                add_image(region, glow, pixel_from_world * glow.world, textures.level_of(glow.def.image));
            }
        });
    });
}

}  // namespace gloam
