// Seeded lights and shapes that never touch a source.
#pragma once

#include "support/rendering.h"

namespace gloam::testing {

struct Disc {
    Point center;
    double radius;
};

/// Point lights. Returns their sources.
std::vector<Disc> add_lights(Scene& scene, Dice& dice, int count, Point size, double range, double largest);
/// A line light, whose source is returned as a row of discs.
std::vector<Disc> add_line_light(Scene& scene, Point from, Point to, double range);
/// Any kind of shape that fits the disc, unless that would touch a source: then it returns zero.
gloam_id add_shape(Scene& scene, Dice& dice, Disc room, const std::vector<Disc>& sources, double bleed = 0);

}  // namespace gloam::testing
