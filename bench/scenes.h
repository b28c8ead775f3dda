// The benchmark's scenes, each 1920 x 1080.
#pragma once

#include <gloam/gloam.hpp>
#include <string>
#include <vector>

namespace gloam::bench {

inline constexpr int kWidth = 1920, kHeight = 1080;

struct Stage {
    struct Prop {
        gloam_vec2 center;
        double radius;
        int sides;  ///< 0 for a circle.
        double turn;

        /// A circle gets `circle_sides`.
        std::vector<gloam_vec2> corners(int circle_sides) const;
    };

    std::vector<gloam_light_def> lights;
    std::vector<Prop> props;  ///< With 2 sides it is a chain.
    std::vector<gloam_vec2> tiles;
    static constexpr double kTile = 32;

    /// Returns the lights' ids.
    std::vector<gloam_id> add_lights(Scene& scene) const;
    void add_occluders(Scene& scene, double bleed) const;
};

std::vector<std::string> stage_names();
Stage make_stage(const std::string& name, unsigned seed);

}  // namespace gloam::bench
