// Finding the parts that matter to a sun, which shines from any distance.
#pragma once

#include "cull/surroundings.h"

namespace gloam {

/// The box in the world that a sun must light, with axes along the light and across it, in pixels.
class SunlitArea {
public:
    SunlitArea(const Source& sun, const Box& world, double zoom);

    /// x is zero where the light comes into the area.
    Vec2 operator()(Vec2 world) const { return local_from_world_(world); }
    Box operator()(const Box& world) const { return local_from_world_(world); }
    Vec2 size() const { return size_; }
    /// Whether the part, and the light that bleeds into it, end before the area begins. Such a part stands in
    /// for all that is behind it as seen from the area, so it must block on its own.
    bool is_upstream(const Boundary& boundary) const;

private:
    Affine local_from_world_;
    double zoom_;
    Vec2 size_;
};

/// The parts that may shade the area, as seen along one quarter of the sun's rays. They are in no order.
ArenaVector<Part> find_sunlit(const Surroundings& surroundings, const Source& sun, const SunlitArea& area, double zoom,
                              size_t quarter);

}  // namespace gloam
