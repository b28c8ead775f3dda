// One light of the reference: how it shines, and where its rays come from.
#pragma once

#include <gloam/gloam.h>

#include <array>
#include <complex>
#include <optional>

namespace gloam::testing {

using Point = std::complex<double>;
using Light3 = std::array<double, 3>;

inline Point point_of(gloam_vec2 value) { return {value.x, value.y}; }
inline double wedge(Point a, Point b) { return a.real() * b.imag() - a.imag() * b.real(); }
inline double inner(Point a, Point b) { return a.real() * b.real() + a.imag() * b.imag(); }

/// A ray is named by its place on the source, from -1 to 1.
class ReferenceLamp {
public:
    ReferenceLamp(const gloam_scene* scene, gloam_id id);

    /// With nothing in the way.
    Light3 shine(Point point) const;
    /// Where a ray to the point begins. A sun's begin `far` away.
    Point ray_start(Point point, double place, double far) const;
    /// The place of the ray to `point` that passes through `through`.
    double place_of(Point point, Point through) const;
    /// Whether a ray to the point may touch a disc.
    bool may_meet(Point point, Point disc_center, double disc_radius) const;

    bool is_sun() const { return def.type == GLOAM_LIGHT_DIRECTIONAL; }
    bool is_line() const { return def.type == GLOAM_LIGHT_LINE; }

    gloam_light_def def = gloam_light_defaults();
    Point center;
    double radius = 0;  ///< Half a line's length, or the sine of half a sun's spread.

private:
    double strength(Point point) const;
    Light3 image_at(Point point) const;

    gloam_transform world_{};
    Point heading_, half_line_;
    double range_ = 0;
    gloam_image image_{};
};

}  // namespace gloam::testing
