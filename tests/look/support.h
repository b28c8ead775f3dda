// What the tests of the look share.
#pragma once

#include <numbers>

#include "support/rendering.h"

namespace gloam::testing {

using Bytes = std::vector<uint8_t>;

inline double srgb_steps(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

inline double linear_of(int byte) {
    return byte <= 10 ? byte / 255.0 / 12.92 : std::pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

/// What the default tone curve multiplies a colour by.
inline double tone_scale(double largest) { return largest <= 0.75 ? 1 : (1 - 0.0625 / (largest - 0.5)) / largest; }

/// The share of a Gaussian that lies below this many deviations.
inline double normal_share(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }

inline gloam_image rgba8(Bytes& bytes, int width, int height) {
    return gloam_image_packed(bytes.data(), width, height, GLOAM_FORMAT_RGBA8);
}

inline Bytes bytes_of(Backend& backend, const Scene& scene, int width, int height, const gloam_view* view = nullptr) {
    Bytes bytes(size_t{4} * width * height);
    backend.render(scene, view, rgba8(bytes, width, height));
    return bytes;
}

inline void set_ambient(Scene& scene, gloam_color ambient) {
    gloam_environment environment = gloam_environment_defaults();
    environment.ambient = ambient;
    ASSERT_EQ(scene.set(environment), GLOAM_OK);
}

template <class Value>
void set_look(Scene& scene, Value gloam_look::* field, std::type_identity_t<Value> value) {
    gloam_look look = gloam_look_defaults();
    gloam_look_get(scene, &look);
    look.*field = value;
    ASSERT_EQ(scene.set(look), GLOAM_OK) << scene.error();
}

inline gloam_glow_def glowing_box(double x, double y, double width, double height) {
    gloam_glow_def glow = gloam_glow_defaults(GLOAM_GLOW_BOX);
    glow.position = {x, y};
    glow.size = {width, height};
    return glow;
}

inline gloam_glow_def glowing_circle(double x, double y, double radius) {
    gloam_glow_def glow = gloam_glow_defaults(GLOAM_GLOW_CIRCLE);
    glow.position = {x, y};
    glow.radius = radius;
    return glow;
}

/// The largest gap between a picture's red and `expected(world point)`.
template <class Expected>
double largest_error(const Picture& picture, const Expected& expected) {
    double largest = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            largest = std::max(largest, std::abs(picture.red(x, y) - expected(picture.world(x + 0.5, y + 0.5))));
        }
    }
    return largest;
}

inline double total_red(const Picture& picture) {
    double sum = 0;
    for (size_t i = 0; i < picture.rgba.size(); i += 4) sum += picture.rgba[i];
    return sum;
}

}  // namespace gloam::testing
