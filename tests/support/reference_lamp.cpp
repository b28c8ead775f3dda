#include "support/reference_lamp.h"

#include <algorithm>
#include <numbers>

namespace gloam::testing {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

}  // namespace

ReferenceLamp::ReferenceLamp(const gloam_scene* scene, gloam_id id) {
    gloam_light_get(scene, id, &def);
    gloam_world_transform(scene, id, &world_);
    const auto turned = [&](Point local) {
        return point_of(world_.x_axis) * local.real() + point_of(world_.y_axis) * local.imag();
    };
    const double scale = std::sqrt(std::abs(wedge(point_of(world_.x_axis), point_of(world_.y_axis))));
    center = point_of(world_.origin);
    heading_ = std::polar(1.0, std::arg(turned(std::polar(1.0, def.direction * kDegree))));
    range_ = def.range * scale;
    radius = is_sun() ? std::sin(def.spread / 2 * kDegree) : def.radius * scale;
    if (is_line()) {
        center += turned(point_of(def.points.data[0]) + point_of(def.points.data[1])) / 2.0;
        half_line_ = turned(point_of(def.points.data[1]) - point_of(def.points.data[0])) / 2.0;
        radius = std::abs(half_line_);
    }
    if (def.image) gloam_texture_get(scene, def.image, &image_);
}

double ReferenceLamp::strength(Point point) const {
    if (is_sun()) return 1;
    const double along = is_line() ? std::clamp(inner(point - center, half_line_) / (radius * radius), -1.0, 1.0) : 0;
    const double x = std::abs(point - center - half_line_ * along) / range_;
    if (x >= 1) return 0;
    const double smooth = (1 - x * x) * (1 - x * x);
    const double faded = std::array{smooth, 1 - x, (1 - x) * (1 - x), smooth / (1 + 25 * x * x), 1.0}[def.falloff];
    if (def.type != GLOAM_LIGHT_SPOT) return faded;
    const double width = 2 * std::abs(std::arg((point - center) / heading_)) / kDegree;
    if (width >= def.outer_angle || width <= def.inner_angle) return width < def.outer_angle ? faded : 0;
    const double share = (def.outer_angle - width) / (def.outer_angle - def.inner_angle);
    return faded * share * share * (3 - 2 * share);
}

Light3 ReferenceLamp::image_at(Point point) const {
    if (!image_.pixels) return {1, 1, 1};
    const Point x = point_of(world_.x_axis), y = point_of(world_.y_axis);
    Point local = Point(wedge(point - center, y), wedge(x, point - center)) / wedge(x, y);
    if (def.type == GLOAM_LIGHT_SPOT) local /= std::polar(1.0, def.direction * kDegree);
    const auto texel_place = [&](double offset, double size, int count) {
        return (offset / (size > 0 ? size : is_sun() ? count : 2 * def.range) + 0.5) * count;
    };
    const double u = texel_place(local.real(), def.image_size.x, image_.width);
    const double v = texel_place(local.imag(), def.image_size.y, image_.height);
    if (!is_sun() && (u < 0 || v < 0 || u > image_.width || v > image_.height)) return {};

    const auto index = [&](double place, int count) {
        return ptrdiff_t(is_sun() ? place - std::floor(place / count) * count : std::clamp(place, 0.0, count - 1.0));
    };
    std::array<double, 4> mean{};
    for (const double row : {std::floor(v - 0.5), std::floor(v + 0.5)}) {
        for (const double column : {std::floor(u - 0.5), std::floor(u + 0.5)}) {
            const uint8_t* texel = static_cast<const uint8_t*>(image_.pixels) +
                                   index(row, image_.height) * image_.stride + index(column, image_.width) * 4;
            const double share = (1 - std::abs(u - 0.5 - column)) * (1 - std::abs(v - 0.5 - row));
            for (size_t c = 0; c < 4; ++c) mean[c] += share * texel[c] / 255;
        }
    }
    const auto linear = [&](double value) {
        return mean[3] * (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
    };
    return {linear(mean[0]), linear(mean[1]), linear(mean[2])};
}

Light3 ReferenceLamp::shine(Point point) const {
    const double power = strength(point) * def.intensity;
    const Light3 image = image_at(point);
    return {def.color.r * power * image[0], def.color.g * power * image[1], def.color.b * power * image[2]};
}

Point ReferenceLamp::ray_start(Point point, double place, double far) const {
    if (is_line()) return center + half_line_ * place;
    const Point way = is_sun() ? -heading_ : center - point;
    const double sine = place * std::min(radius / std::max(std::abs(way), 1e-300), 1.0);
    const double cosine = std::sqrt(1 - sine * sine);
    return point + way * Point(cosine, sine) * (is_sun() ? far : cosine);
}

double ReferenceLamp::place_of(Point point, Point through) const {
    const Point ray = through - point;
    if (is_line()) return wedge(point - center, ray) / wedge(half_line_, ray);
    const Point way = is_sun() ? -heading_ : center - point;
    return wedge(way, ray) / std::abs(ray) / std::min(radius, std::abs(way));
}

bool ReferenceLamp::may_meet(Point point, Point disc_center, double disc_radius) const {
    const Point to_disc = disc_center - point;
    if (is_sun()) {
        return std::abs(wedge(heading_, to_disc)) * std::sqrt(1 - radius * radius) + inner(heading_, to_disc) * radius <
               disc_radius;
    }
    const Point way = center - point;
    const double along = std::clamp(inner(to_disc, way) / std::max(std::norm(way), 1e-300), 0.0, 1.0);
    return std::norm(way * along - to_disc) <= (disc_radius + radius) * (disc_radius + radius);
}

}  // namespace gloam::testing
