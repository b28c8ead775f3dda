// gloam-benchmark [gl|features] [SEED] [SCENE...]: checks each scene against the reference, then times it.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <optional>
#include <random>
#include <thread>

#include "feature_costs.h"
#include "headless_gl.h"
#include "ray_traced.h"
#include "support/reference.h"
#include "timing.h"

namespace gloam::bench {
namespace {

/// Moves every light by about a pixel before each frame.
double moving_frame_ms(const Stage& stage, bool shadows, double bleed, const std::function<void(const Scene&)>& draw) {
    Scene scene;
    const std::vector<gloam_id> lights = stage.add_lights(scene);
    if (shadows) stage.add_occluders(scene, bleed);
    return frame_ms([&](int frame) {
        const gloam_vec2 step{std::cos(frame), std::sin(frame)};
        for (size_t i = 0; i < lights.size(); ++i) {
            scene.move(lights[i], {stage.lights[i].position.x + step.x, stage.lights[i].position.y + step.y});
        }
        draw(scene);
    });
}

/// Prints the mean and the worst error of 1,000 pixels, and returns whether they are within tolerance.
bool check(const Stage& stage, const std::function<void(const Scene&, const gloam_image&)>& render) {
    Scene scene;
    stage.add_lights(scene);
    stage.add_occluders(scene, 0);
    std::vector<float> pixels(size_t{kWidth} * kHeight * 4);
    render(scene, gloam_image_packed(pixels.data(), kWidth, kHeight, GLOAM_FORMAT_RGBA32F));

    Stage in_sight = stage;  // The reference tests every shape, so it is spared the distant tiles.
    std::erase_if(in_sight.tiles, [](gloam_vec2 tile) { return tile.x > kWidth + 99 || tile.y > kHeight + 99; });
    scene = Scene();
    in_sight.add_lights(scene);
    in_sight.add_occluders(scene, 0);
    const testing::Reference reference(scene);
    constexpr int kSamples = 1000;
    std::mt19937 random(1);
    double total = 0, worst = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
        const size_t x = random() % kWidth, y = random() % kHeight;
        const double miss =
            reference.error(&pixels[(y * kWidth + x) * 4], {double(x) + 0.5, double(y) + 0.5}, 0.5, 0.002);
        total += miss;
        worst = std::max(worst, miss);
    }
    std::printf(" %.5f | %.3f |", total / kSamples, worst);
    return total / kSamples <= 0.0005 && worst <= 0.08;
}

bool run_on_cpu(const Stage& stage) {
    Renderer renderer;
    const auto render = [&](const Scene& scene, const gloam_image& image) {
        if (renderer.render(scene, image) != GLOAM_OK) throw std::runtime_error(renderer.error());
    };
    std::vector<uint32_t> pixels(size_t{kWidth} * kHeight);
    const auto draw = [&](const Scene& scene) {
        render(scene, gloam_image_packed(pixels.data(), kWidth, kHeight, GLOAM_FORMAT_RGBA8));
    };
    const double soft = moving_frame_ms(stage, true, 0, draw),
                 megabytes = double(gloam_renderer_memory(renderer)) / 1e6;
    const double bleeding = moving_frame_ms(stage, true, Stage::kTile, draw),
                 bare = moving_frame_ms(stage, false, 0, draw);
    RayTraced traced(stage);
    const double embree = frame_ms([&](int) { traced.draw(); });
    std::printf(" %.1f | %.0f | %.1f | %.1f | %.1f | %.0f |", soft, embree, embree / soft, bare, bleeding, megabytes);
    return check(stage, render);
}

bool run_on_gpu(const Stage& stage) {
    HeadlessRenderer renderer(nullptr);
    const double soft = moving_frame_ms(stage, true, 0, [&](const Scene& scene) {
        renderer.draw(scene, nullptr, kWidth, kHeight, GLOAM_FORMAT_RGBA8);
    });
    std::printf(" %.2f | %.2f |", soft, double(renderer.usage().uploaded_bytes) / 1e6);
    return check(stage, [&](const Scene& scene, const gloam_image& image) { renderer.render(scene, nullptr, image); });
}

int run(std::vector<std::string> words) {
    std::optional<HeadlessContext> context;
    if (std::erase(words, "gl")) context.emplace();
    const bool features = std::erase(words, "features");
    unsigned seed = 1;
    if (!words.empty() && std::isdigit(words[0][0])) {
        seed = unsigned(std::stoul(words[0]));
        words.erase(words.begin());
    }
    std::printf("%s%u threads, %s, seed %u\n\n", context ? (HeadlessContext::device() + ", ").c_str() : "",
                std::thread::hardware_concurrency(), gloam_instruction_set(0), seed);
    if (features) return print_features(words.empty() ? std::vector<std::string>{"rooms", "plaza"} : words, seed), 0;
    std::puts(context ? "| Scene | Frame ms | Uploaded MB | Mean error | Worst |\n|---|---|---|---|---|"
                      : "| Scene | Frame ms | Embree ms | Ratio | No shadows ms | With bleed ms | Memory MB | Mean "
                        "error | Worst |\n"
                        "|---|---|---|---|---|---|---|---|---|");
    bool exact = true;
    for (const std::string& name : words.empty() ? stage_names() : words) {
        const Stage stage = make_stage(name, seed);
        std::printf("| %s |", name.c_str());
        exact &= context ? run_on_gpu(stage) : run_on_cpu(stage);
        std::puts("");
        std::fflush(stdout);
    }
    if (!exact) throw std::runtime_error("a picture is out of tolerance");
    return 0;
}

}  // namespace
}  // namespace gloam::bench

int main(int argc, char** argv) try {
    return gloam::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::fprintf(stderr, "gloam-benchmark: %s\n", error.what());
    return 1;
}
