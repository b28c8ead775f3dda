#include "scene/objects.h"

namespace gloam {

Box Occluder::bounds(const Affine& placement) const {
    if (type == GLOAM_OCCLUDER_BOX) return placement(Box::around({0, 0}, half_size));
    if (type == GLOAM_OCCLUDER_CIRCLE) {
        const Vec2 reach{length({placement.x_axis.x, placement.y_axis.x}),
                         length({placement.x_axis.y, placement.y_axis.y})};
        return Box::around(placement.origin, reach * half_size.x);
    }
    if (outline->runs()) return placement(outline->bounds());
    Box box;
    for (const Vec2 point : outline->points()) box.add(placement(point));
    return box;
}

bool Occluder::contains(Vec2 point) const {
    const Vec2 local = world.inverse().direction(point - world.origin);
    if (type == GLOAM_OCCLUDER_BOX) return std::abs(local.x) < half_size.x && std::abs(local.y) < half_size.y;
    if (type == GLOAM_OCCLUDER_CIRCLE) return length_sq(local) < square(half_size.x);
    return outline->contains(local);
}

}  // namespace gloam
