// The lighting model, worked out the slow way: doubles, every occluder, one ray at a time.
// It reads the scene through the C API and shares no code with the engine.
#pragma once

#include <vector>

#include "support/reference_lamp.h"

namespace gloam::testing {

/// No source may touch an occluder.
class Reference {
public:
    explicit Reference(const gloam_scene* scene);

    Light3 at(Point world) const;

    /// How far `value` is outside what the exact light spans over a square, given its centre and one half side.
    /// It looks more and more closely until that is below `enough`.
    double error(const float* value, Point center, Point half_side, double enough) const;

private:
    struct Shape {
        gloam_id id;
        uint32_t layers;
        bool solid;
        double bleed;
        double height;
        Light3 tint;
        bool self_shadow;
        std::vector<Point> corners;    ///< None for an ellipse.
        Point center, x_axis, y_axis;  ///< An ellipse is the image of the unit circle.
        double reach;                  ///< From the centre.

        bool is_wall_to(const ReferenceLamp& lamp) const;
        Point to_unit_circle(Point world) const;
        bool contains(Point point) const;
        /// The fractions of the way from `from` to `to` at which the outline is crossed.
        void crossings(Point from, Point to, std::vector<double>& fractions) const;
        /// Points at which a ray from `eye` grazes it.
        std::vector<Point> silhouette(Point eye) const;
    };
    using Lamp = ReferenceLamp;
    using Shapes = std::vector<const Shape*>;

    /// Each light is bounded separately, on a grid of `steps` by `steps` cells.
    double miss(const float* value, Point center, Point half_side, int steps) const;
    Shapes between(const Lamp& lamp, Point point, double margin) const;
    double floor_at(Point point) const;
    static double carried(Point from, Point to, const Shapes& walls);
    static Light3 tinted(const Lamp& lamp, Point from, Point to, double floor, const Shapes& others);
    Light3 light_from(const Lamp& lamp, Point point, const Shapes& shapes) const;
    void combine(Light3& sum, const Lamp& lamp, const Light3& light) const;

    Light3 ambient_{};
    bool takes_maximum_ = false;
    std::vector<Shape> shapes_;
    std::vector<Lamp> lamps_;  ///< The negative ones last.
};

}  // namespace gloam::testing
