#include "io/map/map.h"

namespace gloam::io {

const Property* find_custom(const Properties& properties, std::string_view name) {
    const auto found = std::find_if(properties.rbegin(), properties.rend(),
                                    [&](const Property& property) { return same_name(property.name, name); });
    return found == properties.rend() ? nullptr : &*found;
}

bool is_geometry(const gloam_property& property, gloam_kind kind) {
    const std::string_view name = property.name;
    const bool of_shape = name == "type" || name == "radius" || name == "size" || name == "image" || name == "frame" ||
                          name == "alpha_threshold" || name == "depth";
    return name == "name" || name == "parent" || name == "position" || name == "rotation" || name == "scale" ||
           name == "points" || (kind == GLOAM_KIND_OCCLUDER && of_shape);
}

std::string name_at(std::string_view kind, Vec2 position) {
    // Adding zero turns -0 into 0.
    return joined(kind, '@', std::round(position.x) + 0.0, ',', std::round(position.y) + 0.0);
}

Vec2 Shape::center() const {
    Box bounds = box;
    for (const Vec2 corner : points) bounds.add(corner);
    return pose(bounds.empty() ? Vec2{0, 0} : bounds.center());
}

bool Shape::is_degenerate() const {
    switch (kind) {
        case Kind::kPoint: return true;
        case Kind::kBox:
        case Kind::kEllipse: return box.low == box.high;
        case Kind::kPolygon:
        case Kind::kChain: return points.size() < 2;
        case Kind::kCell: return false;
    }
    return true;
}

void MapLayer::add_object(Part part, const Place& place) {
    placements.push_back({{0, 0}, uint32_t(things.size())});
    things.push_back({{std::move(part)}, place});
}

void Map::count_cells(int64_t width, int64_t height, const Place& place) {
    if (double(cell_count) + double(width) * double(height) > GLOAM_MAX_CELLS) {
        place.refuse(GLOAM_OVER_LIMIT, joined("a layer of ", width, " x ", height, " takes the map past the limit of ",
                                              GLOAM_MAX_CELLS, " cells"));
    }
    cell_count += size_t(width * height);
}

}  // namespace gloam::io
