#include "pixels/ray_march.h"

#include <numbers>

namespace gloam::testing {
namespace {

constexpr int kRays = 24;
constexpr double kSunDistance = 1000, kStepsInTexel = 4;

Point point_at(gloam_vec2 vector) { return {vector.x, vector.y}; }

double through_mask(const gloam_scene* scene, gloam_id id, const gloam_occluder_def& mask, Point from, Point to) {
    gloam_image image{};
    gloam_transform world{};
    gloam_texture_get(scene, mask.image, &image);
    gloam_world_transform(scene, id, &world);
    const auto texel_of = [&](Point point) {
        const auto cross = [](Point a, Point b) { return (std::conj(a) * b).imag(); };
        const Point offset = point - point_at(world.origin), x = point_at(world.x_axis), y = point_at(world.y_axis);
        return Point(cross(offset, y), cross(x, offset)) / cross(x, y) + Point(image.width, image.height) / 2.0;
    };
    const Point first = texel_of(from), last = texel_of(to);
    const int steps = int(std::abs(last - first) * kStepsInTexel) + 1;
    const double step = std::abs(to - from) / steps;
    double haze = 0, sunk = -1;
    for (int i = 0; i < steps; ++i) {
        const Point texel = first + (last - first) * ((i + 0.5) / steps);
        const bool inside =
            texel.real() >= 0 && texel.imag() >= 0 && texel.real() < image.width && texel.imag() < image.height;
        const auto* pixels = static_cast<const uint32_t*>(image.pixels);
        const uint32_t alpha = inside ? pixels[int(texel.imag()) * image.width + int(texel.real())] >> 24 : 0;
        if (alpha == 255) {
            sunk = std::max(sunk, 0.0) + step;
            if (sunk >= mask.bleed) return 0;
        } else if (sunk >= 0) {
            return 0;
        } else if (alpha > 0) {
            haze += std::log(1 - alpha / 255.0);
        }
    }
    const double faded = sunk < 0 ? 0 : sunk / mask.bleed;
    return std::exp(haze * step / mask.depth) * (1 - faded * faded * (3 - 2 * faded));
}

/// Where the ray that is `share` of the way across the source, from -1 to 1, starts.
Point start_of_ray(const gloam_light_def& light, Point point, double share) {
    const Point center = point_at(light.position);
    if (light.type == GLOAM_LIGHT_LINE) {
        return center +
               (point_at(light.points.data[0]) * (1 - share) + point_at(light.points.data[1]) * (1 + share)) / 2.0;
    }
    if (light.type == GLOAM_LIGHT_DIRECTIONAL) {
        const double turn = std::asin(share * std::sin(light.spread * std::numbers::pi / 360));
        return point - std::polar(kSunDistance, light.direction * std::numbers::pi / 180 + turn);
    }
    const double turn = std::asin(share * std::min(light.radius / std::abs(center - point), 1.0));
    return point + (center - point) * std::polar(std::cos(turn), turn);
}

}  // namespace

double marched(const gloam_scene* scene, const gloam_light_def& light, Point point) {
    std::vector<gloam_id> ids(gloam_occluder_list(scene, nullptr, 0));
    gloam_occluder_list(scene, ids.data(), ids.size());
    const int rays = light.type == GLOAM_LIGHT_LINE || light.radius + light.spread > 0 ? kRays : 1;
    double sum = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const Point start = start_of_ray(light, point, (2 * ray + 1.0) / rays - 1);
        double carried = 1;
        for (const gloam_id id : ids) {
            gloam_occluder_def def = gloam_occluder_defaults(GLOAM_OCCLUDER_MASK);
            gloam_occluder_get(scene, id, &def);
            if (def.type == GLOAM_OCCLUDER_MASK && def.layers & light.layers)
                carried *= through_mask(scene, id, def, start, point);
        }
        sum += carried;
    }
    return sum / rays;
}

}  // namespace gloam::testing
