#include "support/random_scenes.h"

#include <numbers>

namespace gloam::testing {
namespace {

Points ragged_ring(Dice& dice, int count, double least, double most) {
    Points points;
    for (int i = 0; i < count; ++i) {
        const Point point = std::polar(dice(least, most), 2 * std::numbers::pi * (i + dice(0, 0.8)) / count);
        points.push_back({point.real(), point.imag()});
    }
    return points;
}

}  // namespace

std::vector<Disc> add_lights(Scene& scene, Dice& dice, int count, Point size, double range, double largest) {
    std::vector<Disc> sources;
    for (int i = 0; i < count; ++i) {
        const double radius = dice.below(4) == 0 ? 0 : largest * dice(0.1, 1) * dice(0.1, 1);
        gloam_light_def light = lamp(dice(0, size.real()), dice(0, size.imag()), range * dice(0.5, 1), radius);
        light.color = {1, float(dice(0, 1)), float(dice(0, 1))};
        scene.add(light);
        sources.push_back({{light.position.x, light.position.y}, radius});
    }
    return sources;
}

std::vector<Disc> add_line_light(Scene& scene, Point from, Point to, double range) {
    const Points ends{{from.real(), from.imag()}, {to.real(), to.imag()}};
    scene.add(gloam_line_light(ends.data(), range));
    std::vector<Disc> discs;
    for (int i = 0; i <= 100; ++i) discs.push_back({from + (to - from) * (i / 100.0), std::abs(to - from) / 100});
    return discs;
}

gloam_id add_shape(Scene& scene, Dice& dice, Disc room, const std::vector<Disc>& sources, double bleed) {
    for (const Disc& source : sources) {
        if (std::abs(source.center - room.center) < source.radius * 1.01 + room.radius + 0.1) return 0;
    }
    Points points = ragged_ring(dice, 3 + dice.below(6), room.radius * 0.3, room.radius);
    if (dice.below(5) == 0) std::swap(points[0], points[2]);
    const std::array shapes{gloam_circle(0, 0, room.radius), polygon(points), chain(points),
                            gloam_box(0, 0, room.radius * dice(0.1, 1.4), room.radius * 1.4)};
    gloam_occluder_def shape = bleeding(shapes[dice.below(4)], bleed);
    shape.position = {room.center.real(), room.center.imag()};
    shape.rotation = dice(0, 360);
    if (dice.below(6) == 0) shape.scale = {dice(-1, -0.3), 1};
    return scene.add(shape);
}

}  // namespace gloam::testing
