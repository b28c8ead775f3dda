#include "cull/contour.h"

namespace gloam {

uint32_t sides_of_circle(double radius, double flatness) {
    const double sides = std::numbers::pi * std::sqrt(radius / (2 * flatness));
    return 4 * uint32_t(std::clamp(std::ceil(sides / 4), 2.0, 1024.0));
}

Contour::Contour(const Occluder& occluder, double flatness) : occluder_(occluder) {
    if (occluder.type != GLOAM_OCCLUDER_CIRCLE) return;
    const double radius = occluder.half_size.x * std::max(length(occluder.world.x_axis), length(occluder.world.y_axis));
    if (!occluder.world.keeps_circles()) flatness /= 32;  // A circle is only a polygon where it is welded.
    edge_count_ = sides_of_circle(radius, flatness);
}

Vec2 Contour::local_corner(uint32_t index) const {
    if (occluder_.outline) return occluder_.outline->corner(index);
    const Vec2 half = occluder_.half_size;
    if (occluder_.type == GLOAM_OCCLUDER_CIRCLE) return unit_from_degrees(360.0 * index / edge_count_) * half.x;
    return {(index + 1) & 2 ? half.x : -half.x, index & 2 ? half.y : -half.y};
}

int Contour::inner_side() const {
    const int turn = occluder_.outline && !occluder_.outline->is_traced() ? occluder_.outline->convex_turn() : 1;
    return occluder_.world.determinant() > 0 ? turn : -turn;
}

bool Contour::contains(Vec2 point) const {
    if (occluder_.type != GLOAM_OCCLUDER_CIRCLE) return occluder_.contains(point);
    const Vec2 local = occluder_.world.inverse().direction(point - occluder_.world.origin);
    const double turns = std::atan2(-local.y, -local.x) / (2 * std::numbers::pi) + 0.5;
    const auto edge = uint32_t(turns * edge_count_);
    return cross(local_corner(edge + 1) - local_corner(edge), local - local_corner(edge)) > 0;
}

}  // namespace gloam
