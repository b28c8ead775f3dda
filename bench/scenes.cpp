#include "scenes.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <stdexcept>

namespace gloam::bench {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

class Builder {
public:
    explicit Builder(unsigned seed) : random_(seed) {}

    void props(int count, double least, double most) {
        for (int i = 0; i < count; ++i) keep_clear_.push_back(prop(somewhere(), between(least, most)));
    }

    void fences(int count) {
        for (int i = 0; i < count; ++i) {
            keep_clear_.push_back(
                stage.props.emplace_back(Stage::Prop{somewhere(), between(10, 60), 2, between(0, kTurn)}));
        }
    }

    /// Props of about a pixel, at one for each ten square pixels.
    void thickets(size_t total) {
        while (stage.props.size() < total) {
            const Stage::Prop thicket{somewhere(), between(30, 85), 0, 0};
            keep_clear_.push_back({thicket.center, thicket.radius + 2, 0, 0});
            for (int i = 0; i < thicket.radius * thicket.radius * 0.32 && stage.props.size() < total; ++i) {
                const double out = thicket.radius * std::sqrt(between(0, 1)), angle = between(0, kTurn);
                prop({thicket.center.x + out * std::cos(angle), thicket.center.y + out * std::sin(angle)},
                     between(0.6, 1.5));
            }
        }
    }

    /// Rooms of 10 x 8 tiles, with a doorway in each wall.
    void dungeon(int columns, int rows) {
        const auto wall = [&](int x, int y, int step_x, int step_y, int first, int length) {
            const int door = int(between(2, length - 2));
            for (int i = first; i < length; ++i) {
                if (i == door || i == door + 1) continue;
                const gloam_vec2 center{(x + i * step_x + 0.5) * Stage::kTile, (y + i * step_y + 0.5) * Stage::kTile};
                stage.tiles.push_back(center);
                if (center.x < kWidth + 99 && center.y < kHeight + 99)
                    keep_clear_.push_back({center, Stage::kTile * 0.71, 0, 0});
            }
        };
        for (int y = 0; y < rows; y += 8) {
            for (int x = 0; x < columns; x += 10) wall(x, y, 1, 0, 0, 10), wall(x, y, 0, 1, 1, 8);
        }
    }

    void lights(int count, double range, double radius) {
        gloam_light_def light = gloam_light_defaults();
        light.range = range;
        light.radius = radius;
        const auto crowds = [&](const Stage::Prop& prop) {
            return std::hypot(prop.center.x - light.position.x, prop.center.y - light.position.y) <
                   prop.radius + radius + 3;
        };
        for (int i = 0; i < count; ++i) {
            do light.position = somewhere();
            while (std::ranges::any_of(keep_clear_, crowds));
            light.color = {float(between(0.25, 1)), float(between(0.25, 1)), float(between(0.25, 1))};
            stage.lights.push_back(light);
        }
    }

    Stage stage;

private:
    double between(double low, double high) { return low + (high - low) * double(random_()) / 0x1p32; }
    gloam_vec2 somewhere() { return {between(0, kWidth), between(0, kHeight)}; }
    Stage::Prop prop(gloam_vec2 center, double radius) {
        const int sides = between(0, 3) < 1 ? 0 : int(between(3, 7));
        return stage.props.emplace_back(Stage::Prop{center, radius, sides, between(0, kTurn)});
    }

    std::mt19937 random_;
    std::vector<Stage::Prop> keep_clear_;
};

}  // namespace

std::vector<gloam_vec2> Stage::Prop::corners(int circle_sides) const {
    std::vector<gloam_vec2> points(sides ? sides : circle_sides);
    for (size_t i = 0; i < points.size(); ++i) {
        const double angle = turn + kTurn * double(i) / double(points.size());
        points[i] = {center.x + radius * std::cos(angle), center.y + radius * std::sin(angle)};
    }
    return points;
}

std::vector<gloam_id> Stage::add_lights(Scene& scene) const {
    std::vector<gloam_id> ids(lights.size());
    std::ranges::transform(lights, ids.begin(), [&](const gloam_light_def& light) { return scene.add(light); });
    return ids;
}

void Stage::add_occluders(Scene& scene, double bleed) const {
    const auto add = [&](gloam_occluder_def def) {
        def.bleed = bleed;
        if (!scene.add(def)) throw std::runtime_error(scene.error());
    };
    for (const gloam_vec2 tile : tiles) add(gloam_box(tile.x, tile.y, kTile, kTile));
    for (const Prop& prop : props) {
        const std::vector<gloam_vec2> corners = prop.corners(0);
        add(prop.sides == 0 ? gloam_circle(prop.center.x, prop.center.y, prop.radius)
                            : (prop.sides == 2 ? gloam_chain : gloam_polygon)(corners.data(), corners.size()));
    }
}

std::vector<std::string> stage_names() { return {"rooms", "hard", "world", "plaza", "forest", "swarm", "slivers"}; }

Stage make_stage(const std::string& name, unsigned seed) {
    Builder build(seed);
    if (name == "rooms" || name == "hard" || name == "world") {
        build.props(150, 5, 14);
        name == "world" ? build.dungeon(2480, 2480) : build.dungeon(60, 34);
        build.lights(32, 400, name == "hard" ? 0 : 8);
    } else if (name == "plaza") {
        build.props(300, 5, 18);
        build.lights(16, 2200, 16);
    } else if (name == "forest") {
        build.thickets(80000);
        build.lights(8, 2200, 8);
    } else if (name == "swarm") {
        build.props(2000, 2, 6);
        build.lights(1000, 96, 3);
    } else if (name == "slivers") {
        build.props(400, 0.1, 0.8);
        build.fences(120);
        build.lights(3, 1500, 0);
        build.lights(3, 1500, 2);
    } else {
        throw std::runtime_error("there is no scene called " + name);
    }
    return std::move(build.stage);
}

}  // namespace gloam::bench
