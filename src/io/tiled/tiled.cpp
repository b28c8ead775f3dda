// Tiled maps, after https://doc.mapeditor.org/en/stable/reference/tmx-map-format/ and its JSON twin.
#include <unordered_map>

#include "io/tiled/cells.h"
#include "io/tiled/tileset.h"

namespace gloam::io::tiled {
namespace {

/// What a layer takes from the groups that hold it, with its own added.
struct Inherited {
    std::vector<std::string> names;
    Traits traits;
    Vec2 offset{0, 0};
    std::array<double, 4> tint{1, 1, 1, 1};  ///< Alpha includes opacity.
    bool visible = true;
    Blend blend = Blend::kNormal;

    HexColor color(double opacity = 1) const {
        const auto byte = [](double share) { return uint8_t(std::lround(255 * std::clamp(share, 0.0, 1.0))); };
        return {byte(tint[0]), byte(tint[1]), byte(tint[2]), byte(tint[3] * opacity)};
    }
};

/// From a tile's own pixels to world units, for one that fills a box of `size` with its top left at the origin.
Affine tile_pose(const Tile& tile, uint32_t gid, Vec2 size, bool is_hexagonal) {
    if (tile.size.x * tile.size.y == 0) return {};
    Vec2 scale{size.x / tile.size.x, size.y / tile.size.y};
    if (tile.tileset.text("fillmode") == "preserve-aspect-fit") scale = Vec2{1, 1} * std::min(scale.x, scale.y);
    Vec2 center = size * 0.5 + Vec2{tile.offset.x * scale.x, tile.offset.y * scale.y};
    Affine flip = Affine::placed({0, 0}, 0, {gid & kFlipX ? -1.0 : 1.0, gid & kFlipY ? -1.0 : 1.0});
    if (is_hexagonal) {
        flip = Affine::placed({0, 0}, (gid & kFlipDiagonal ? 60 : 0) + (gid & kTurn120 ? 120 : 0), {1, 1}) * flip;
    } else if (gid & kFlipDiagonal) {
        // Width and height change places, and the bottom left corner stays.
        flip = flip * Affine{{0, 1}, {1, 0}, {0, 0}};
        center = center + Vec2{1, 1} * ((size.y - size.x) / 2);
    }
    Affine pose = flip * Affine::placed({0, 0}, 0, scale);
    pose.origin = center - pose.direction(tile.size * 0.5);
    return pose;
}

/// A tile's collision shapes if it has any that can cast, else `whole`.
std::vector<Part> parts_of(const Tile& tile, const Traits& object, const Affine& pose, const Shape& whole) {
    std::vector<Part> parts;
    const auto add = [&](const Part& own) -> Part& {
        Part& part = parts.emplace_back(Part{tile.traits, own.shape});
        extend(part.traits, own.traits);
        extend(part.traits, object);
        part.traits.id = object.id;
        return part;
    };
    bool can_cast = false;
    for (const Part& shape : tile.shapes) {
        Part& part = add(shape);
        part.shape.pose = pose * part.shape.pose;
        part.traits.is_collision_shape = true;
        can_cast = can_cast || !part.shape.is_degenerate();
    }
    if (!can_cast) add({{}, whole});
    return parts;
}

class MapReader {
public:
    MapReader(Map& map, const Element& root, Inputs& inputs)
        : map_(map),
          root_(root),
          inputs_(inputs),
          layout_(root),
          library_(map, inputs),
          tilesets_(library_.read_tilesets(root)),
          is_infinite_(root.flag("infinite", false)) {}

    void read() {
        map_.tile_size = std::sqrt(layout_.tile_size().x * layout_.tile_size().y);
        map_.properties = root_.properties();
        const HexColor background = root_.color("backgroundcolor").value_or(HexColor());
        if (background.a != 0) map_.art.background = {background.r, background.g, background.b, 255};
        read_layers(root_, {});

        if (!is_infinite_) {
            const auto side = [&](const char* name) { return double(root_.integer(name, 0, GLOAM_MAX_CELLS)); };
            used_cells_ = {{0, 0}, {side("width"), side("height")}};
        }
        const Box grid = layout_.bounds(used_cells_.empty() ? Box{{0, 0}, {1, 1}} : used_cells_);
        // Like Tiled's own export, the picture grows to hold the layers that are offset.
        const Vec2 low = grid.low + offsets_.low, high = grid.high + offsets_.high;
        map_.art.bounds = {{std::floor(low.x), std::floor(low.y)}, {std::ceil(high.x), std::ceil(high.y)}};
    }

private:
    void read_layers(const Element& owner, const Inherited& above) {
        for (const Element& layer : owner.children("layer objectgroup imagelayer group", "layers")) {
            const Inherited state = inherit(layer, above);
            const std::string_view kind = layer.is_xml() ? layer.xml().name() : layer.text("type");
            if (kind == "group") {
                read_layers(layer, state);
                continue;
            }
            offsets_.add(state.offset);
            MapLayer things{state.names, state.traits, {}, {}, layout_.lattice(state.offset)};
            ArtLayer art{{}, {}, state.blend};
            if (kind == "layer" || kind == "tilelayer") {
                read_tile_layer(layer, state, things, art);
            } else if (kind == "objectgroup") {
                read_object_layer(layer, state, things, art);
            } else if (kind == "imagelayer") {
                read_image_layer(layer, state, art);
            } else {
                layer.place().fail("unknown type of layer ", in_quotes(kind));
            }
            map_.layers.push_back(std::move(things));
            if (is_drawn(state)) map_.art.layers.push_back(std::move(art));
        }
    }

    bool is_drawn(const Inherited& state) const { return state.visible && inputs_.decode_pictures; }

    Inherited inherit(const Element& layer, Inherited state) {
        state.names.emplace(state.names.begin(), layer.text("name"));
        Traits own;
        if (!layer.text("class").empty()) own.classes.emplace_back(layer.text("class"));
        own.properties = layer.properties();
        extend(state.traits, own);
        state.offset = state.offset + Vec2{layer.number("offsetx"), layer.number("offsety")};
        state.visible = state.visible && layer.flag("visible", true);
        // Tiled shows no tint for a colour without its '#'.
        const HexColor tint = layer.text("tintcolor").starts_with('#') ? *layer.color("tintcolor") : HexColor();
        const std::array<double, 4> factors{double(tint.r), double(tint.g), double(tint.b),
                                            tint.a * layer.number("opacity", 1)};
        for (size_t channel = 0; channel < factors.size(); ++channel) state.tint[channel] *= factors[channel] / 255;

        constexpr std::array<std::string_view, 6> kModes{"normal", "add", "multiply", "screen", "darken", "lighten"};
        const auto* const mode = std::find(kModes.begin(), kModes.end(), layer.text("mode", "normal"));
        if (mode == kModes.end())
            inputs_.warn(joined("the blend mode ", in_quotes(layer.text("mode")), " is drawn as normal"));
        if (mode != kModes.end() && mode != kModes.begin()) state.blend = Blend(mode - kModes.begin());
        return state;
    }

    void read_tile_layer(const Element& layer, const Inherited& state, MapLayer& things, ArtLayer& art) {
        std::vector<Cell> cells = read_cells(layer, map_, is_infinite_);
        layout_.sort(cells);
        std::unordered_map<uint32_t, uint32_t> known;
        things.placements.reserve(cells.size());
        Box used;
        for (const Cell& cell : cells) {
            if ((cell.gid & kTileBits) == 0) continue;
            const auto [entry, is_new] = known.try_emplace(cell.gid, uint32_t(known.size()));
            if (is_new) {
                const Tile& tile = library_.read_tile(tilesets_, cell.gid, layer.place());
                const Vec2 size = tile.tileset.text("tilerendersize") == "grid" ? layout_.tile_size() : tile.size;
                const Affine pose =
                    Affine::placed({0, -size.y}, 0, {1, 1}) * tile_pose(tile, cell.gid, size, layout_.is_hexagonal());
                art.stamps.push_back({tile.stamp.picture, tile.stamp.source, pose, state.color()});
                things.things.push_back(
                    {parts_of(tile, {}, pose, layout_.cell_shape()), layer.place(), true, art.stamps.back()});
            }
            things.placements.push_back({state.offset + layout_.foot(cell.x, cell.y), entry->second});
            used.add(Vec2{double(cell.x), double(cell.y)});
        }
        if (is_drawn(state)) art.placements = things.placements;
        if (used.empty()) return;
        // An infinite map is as large as the blocks of 16 x 16 cells in which Tiled keeps it.
        const auto block = [](Vec2 cell) { return Vec2{std::floor(cell.x / 16), std::floor(cell.y / 16)} * 16; };
        used_cells_.add(Box{block(used.low), block(used.high) + Vec2{16, 16}});
    }

    void read_object_layer(const Element& layer, const Inherited& state, MapLayer& things, ArtLayer& art) {
        const Affine projection = layout_.world_from_object();
        std::vector<double> depths;
        for (const Element& element : layer.children("object", "objects")) {
            Object object = library_.read_object(element, &tilesets_);
            const Vec2 position = state.offset + projection(object.position);
            const Affine turn = Affine::placed({0, 0}, object.rotation, {1, 1});
            things.placements.push_back({position, uint32_t(things.things.size())});
            if ((object.gid & kTileBits) == 0) {
                object.shape.pose = turn * Affine{projection.x_axis, projection.y_axis, {0, 0}};
                things.things.push_back({{{std::move(object.traits), std::move(object.shape)}}, object.place});
                continue;
            }

            const Tile& tile = library_.read_tile(*object.tilesets, object.gid, object.place);
            const Vec2 size{object.size.x != 0 ? object.size.x : tile.size.x,
                            object.size.y != 0 ? object.size.y : tile.size.y};
            const Vec2 anchor = anchor_of(tile.tileset);
            const Affine pose = turn * Affine::placed({-anchor.x * size.x, -anchor.y * size.y}, 0, {1, 1}) *
                                tile_pose(tile, object.gid, size, layout_.is_hexagonal());
            const Shape whole{Shape::Kind::kBox, {{0, 0}, tile.size}, {}, pose};
            things.things.push_back({parts_of(tile, object.traits, pose, whole), object.place, false,
                                     Stamp{tile.stamp.picture, tile.stamp.source, pose, {}}});
            if (!object.visible) continue;
            art.placements.push_back({position, uint32_t(art.stamps.size())});
            art.stamps.push_back({tile.stamp.picture, tile.stamp.source, pose, state.color(object.opacity)});
            // Tiled moves an upright tile to the nearest pixel, but leaves a flipped one between pixels.
            const Vec2 corner = position + pose.origin;
            const bool is_between = corner.x != std::floor(corner.x) || corner.y != std::floor(corner.y);
            art.stamps.back().smooth = is_between && (pose.x_axis.x != 1 || pose.y_axis.y != 1);
            depths.push_back(object.position.y);
        }
        if (layer.text("draworder") == "index") return;
        std::sort(art.placements.begin(), art.placements.end(), [&](const Placement& a, const Placement& b) {
            return std::pair(depths[a.index], a.index) < std::pair(depths[b.index], b.index);
        });
    }

    /// The point of a tile object that its position gives, as shares of its width and height.
    Vec2 anchor_of(const Element& tileset) const {
        const size_t index =
            tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                               "bottomleft", "bottom", "bottomright"});
        if (index == 0) return {layout_.is_isometric() ? 0.5 : 0, 1};
        const size_t row = (index - 1) / 3, column = (index - 1) % 3;
        return Vec2{double(column), double(row)} * 0.5;
    }

    void read_image_layer(const Element& layer, const Inherited& state, ArtLayer& art) {
        library_.note_image(layer);
        if (!is_drawn(state)) return;
        Stamp stamp = Stamp::of(library_.read_image(layer));
        stamp.tint = state.color();
        stamp.repeat_x = layer.flag("repeatx", false);
        stamp.repeat_y = layer.flag("repeaty", false);
        art.stamps.push_back(stamp);
        // Before 0.15, x and y were what the offset is now.
        art.placements.push_back({state.offset + Vec2{layer.number("x"), layer.number("y")}, 0});
    }

    Map& map_;
    Element root_;
    Inputs& inputs_;
    Layout layout_;
    Library library_;
    Tilesets tilesets_;
    bool is_infinite_;
    Box used_cells_, offsets_{{0, 0}, {0, 0}};
};

}  // namespace
}  // namespace gloam::io::tiled

void gloam::io::read_tiled(Map& map, const Source& source, Inputs& inputs) {
    const tiled::Document document(source, "map");
    tiled::MapReader(map, document.root(), inputs).read();
}
