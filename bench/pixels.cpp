// gloam-pixels-benchmark [CASE...]: times sprite and mask casters at 1920 x 1080, beside Embree on `plaza`.
#include <cstdio>
#include <numbers>
#include <random>

#include "ray_traced.h"
#include "timing.h"

namespace gloam::bench {
namespace {

constexpr int kSide = 64, kFrames = 8;

double distance_to_limb(double x, double y, gloam_vec2 joint, double angle, double length) {
    const double along = std::clamp((x - joint.x) * std::sin(angle) + (y - joint.y) * std::cos(angle), 0.0, length);
    return std::hypot(x - joint.x - along * std::sin(angle), y - joint.y - along * std::cos(angle));
}

/// The frames of a figure that walks with a staff, side by side.
std::vector<uint32_t> walk_cycle() {
    std::vector<uint32_t> sheet;
    for (int y = 0; y < kSide; ++y) {
        for (int column = 0; column < kFrames * kSide; ++column) {
            const int x = column % kSide, frame = column / kSide;
            const double swing = 0.55 * std::sin(2 * std::numbers::pi * (frame + 0.5) / kFrames);
            bool opaque = std::hypot(x - 32, y - 11) < 9.5 || distance_to_limb(x, y, {31, 26}, 0, 11) < 9 ||
                          distance_to_limb(x, y, {48, 8}, 0.1 + swing / 8, 50) < 1.3;
            for (const double side : {-1, 1}) {
                opaque |= distance_to_limb(x, y, {31 + 3 * side, 40}, side * swing, 19) < 4;
                opaque |= distance_to_limb(x, y, {31 + 7 * side, 24}, side * (0.8 - swing / 2), 16) < 3;
            }
            sheet.push_back(opaque ? 0xFF000000 : 0);
        }
    }
    return sheet;
}

/// Drifts of smoke, which stop no ray and so are the most work. Rock may stand among them.
std::vector<uint32_t> smoke_at(double time, bool has_rock) {
    std::vector<uint32_t> pixels;
    for (int y = 0; y < kHeight; ++y) {
        for (int x = 0; x < kWidth; ++x) {
            const double rock =
                std::sin(x / 47.0 + 2 * std::sin(y / 71.0)) * std::sin(y / 39.0 + 2 * std::sin(x / 83.0));
            const double smoke = std::sin(x / 130.0 + time) * std::sin(y / 90.0 - time);
            pixels.push_back(uint32_t(has_rock && rock > 0.7 ? 255 : std::max(0.0, 30 * smoke)) << 24);
        }
    }
    return pixels;
}

class Bench {
public:
    /// 200 sprites that walk and change frame, under 24 lights.
    double sprites(double bleed) {
        std::vector<uint32_t> sheet = walk_cycle();
        const gloam_id image = scene_.add(gloam_image_packed(sheet.data(), kFrames * kSide, kSide, GLOAM_FORMAT_RGBA8));
        std::vector<Mover> walkers;
        for (int i = 0; i < 200; ++i) {
            const gloam_vec2 home = anywhere();
            gloam_occluder_def sprite = gloam_sprite(home.x, home.y, image);
            sprite.scale.x = i % 2 ? 1 : -1;
            sprite.bleed = bleed;
            walkers.push_back({scene_.add(sprite), home});
        }
        add_lights(24, [&](gloam_vec2 place) {
            return std::ranges::none_of(walkers, [&](const Mover& walker) {
                return std::abs(place.x - walker.home.x) < 36 && std::abs(place.y - walker.home.y) < 36;
            });
        });
        return time(lights_.size(), [&](int frame) {
            for (int i = 0; i < int(walkers.size()); ++i) {
                move(walkers[i], frame + i);
                scene_.show(walkers[i].id, image, {(frame + i + kFrames) % kFrames * kSide, 0, kSide, kSide});
            }
        });
    }

    /// A mask over the whole view, under 12 lights. Unless it is redrawn, only one of them moves.
    double mask(bool has_rock, bool is_redrawn) {
        std::array pictures{smoke_at(0, has_rock), smoke_at(0.1, has_rock)};
        const auto picture = [&](int frame) {
            return gloam_image_packed(pictures[frame & 1].data(), kWidth, kHeight, GLOAM_FORMAT_RGBA8);
        };
        const gloam_id image = scene_.add(picture(0));
        gloam_occluder_def mask = gloam_mask(kWidth / 2.0, kHeight / 2.0, image);
        mask.bleed = has_rock ? 16 : 0;
        scene_.add(mask);
        add_lights(
            12, [&](gloam_vec2 place) { return pictures[0][size_t(place.y) * kWidth + size_t(place.x)] >> 24 < 255; });
        return time(is_redrawn ? lights_.size() : 1, [&](int frame) {
            if (is_redrawn) scene_.set(image, picture(frame));
        });
    }

private:
    struct Mover {
        gloam_id id;
        gloam_vec2 home;
    };

    gloam_vec2 anywhere() { return {double(random_() % kWidth), double(random_() % kHeight)}; }
    void move(const Mover& mover, int frame) {
        scene_.move(mover.id, {mover.home.x + std::cos(frame), mover.home.y + std::sin(frame)});
    }

    /// Each reaches the whole view.
    void add_lights(size_t count, const std::function<bool(gloam_vec2)>& is_open) {
        while (lights_.size() < count) {
            const gloam_vec2 home = anywhere();
            gloam_light_def light = gloam_point_light(home.x, home.y, std::hypot(kWidth, kHeight));
            light.radius = 8;
            light.intensity = 0.3;
            if (is_open(home)) lights_.push_back({scene_.add(light), home});
        }
    }

    double time(size_t moving_lights, const std::function<void(int)>& change) {
        std::vector<uint32_t> pixels(size_t{kWidth} * kHeight);
        return frame_ms([&](int frame) {
            change(frame);
            for (size_t i = 0; i < moving_lights; ++i) move(lights_[i], frame);
            if (renderer_.render(scene_, gloam_image_packed(pixels.data(), kWidth, kHeight, GLOAM_FORMAT_RGBA8)) !=
                GLOAM_OK) {
                throw std::runtime_error(renderer_.error());
            }
        });
    }

    Scene scene_;
    Renderer renderer_;
    std::vector<Mover> lights_;
    std::mt19937 random_{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): the scenes must repeat.
};

void run(const std::vector<std::string>& names) {
    const std::pair<const char*, double (*)(Bench&)> cases[] = {
        {"sprites", [](Bench& bench) { return bench.sprites(0); }},
        {"bleeding-sprites", [](Bench& bench) { return bench.sprites(8); }},
        {"smoke", [](Bench& bench) { return bench.mask(false, true); }},
        {"caves", [](Bench& bench) { return bench.mask(true, true); }},
        {"still-caves", [](Bench& bench) { return bench.mask(true, false); }}};
    const Stage stage = make_stage("plaza", 1);
    RayTraced plaza(stage);
    const double embree = frame_ms([&](int) { plaza.draw(); });
    std::printf("%s; Embree takes %.0f ms on plaza\n\n| Case | Frame ms | Share of Embree's |\n|---|---|---|\n",
                gloam_instruction_set(0), embree);
    for (const auto& [name, measure] : cases) {
        if (!names.empty() && std::ranges::find(names, name) == names.end()) continue;
        Bench bench;
        const double taken = measure(bench);
        std::printf("| %s | %.1f | %.2f |\n", name, taken, taken / embree);
    }
}

}  // namespace
}  // namespace gloam::bench

int main(int argc, char** argv) try {
    gloam::bench::run({argv + 1, argv + argc});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "gloam-pixels-benchmark: %s\n", error.what());
    return 1;
}
