#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

#include "commands.h"

namespace gloam::cli {
namespace {

/// Frames that are not counted: they build the tree, fill the caches and wake the threads.
constexpr int kWarmUpFrames = 3;

/// It moves a shadow by a pixel at about 600 pixels from its caster.
constexpr double kSunSwingDegrees = 0.1;

struct Mover {
    gloam_id id;
    gloam_vec2 home;
    double rotation;
    bool turns;  ///< A directional light, for which moving would change nothing.
};

template <class Work>
double milliseconds(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

bool is_directional(const gloam_light_def& light) { return light.type == GLOAM_LIGHT_DIRECTIONAL; }
bool is_directional(const gloam_occluder_def&) { return false; }

/// A share of the objects, evenly spread through the list; at least one unless the share is zero.
template <class Def>
std::vector<Mover> pick_movers(const Level& level, const std::vector<gloam_id>& ids, double share, Def def,
                               gloam_status (*get)(const gloam_scene*, gloam_id, Def*)) {
    if (share == 0 || ids.empty()) return {};
    std::vector<Mover> movers(size_t(std::max(std::round(share * double(ids.size())), 1.0)));
    for (size_t i = 0; i < movers.size(); ++i) {
        const gloam_id id = ids[i * ids.size() / movers.size()];
        level.check_scene(get(level.scene(), id, &def));
        movers[i] = {id, def.position, def.rotation, is_directional(def)};
    }
    return movers;
}

/// Each goes round a circle of one pixel's radius in steps of one radian, so that no frame repeats another.
void move(const Level& level, const std::vector<Mover>& movers, int frame, double pixel) {
    gloam_vec2 offset{std::cos(frame) * pixel, std::sin(frame) * pixel};
    for (const Mover& mover : movers) {
        const gloam_vec2 position{mover.home.x + offset.x, mover.home.y + offset.y};
        const double turn = mover.turns ? std::sin(frame) * kSunSwingDegrees : 0;
        level.check_scene(gloam_place(level.scene(), mover.id, position, mover.rotation + turn));
        offset = {-offset.y, offset.x};
    }
}

}  // namespace

void bench(const LevelOptions& level_options, const BackendOptions& backend_options, const BenchOptions& options) {
    std::optional<Level> loaded;
    const double load_ms = milliseconds([&] { loaded.emplace(level_options, false); });
    const Level& level = *loaded;
    const Framing framing = level.framing();
    const std::vector<gloam_id> lights = level.lights(), occluders = level.occluders();
    const auto moving_lights =
        pick_movers(level, lights, options.moving_lights, gloam_light_defaults(), gloam_light_get);
    const auto moving_occluders = pick_movers(level, occluders, options.moving_occluders,
                                              gloam_occluder_defaults(GLOAM_OCCLUDER_BOX), gloam_occluder_get);

    const std::unique_ptr<Backend> backend = make_backend(backend_options);
    std::vector<double> times(size_t{kWarmUpFrames} + options.frames);
    for (size_t frame = 0; frame < times.size(); ++frame) {
        times[frame] = milliseconds([&] {
            move(level, moving_lights, int(frame), 1 / framing.view.zoom);
            move(level, moving_occluders, int(frame), 1 / framing.view.zoom);
            backend->render_frame(level.scene(), framing.view, framing.width, framing.height);
        });
    }
    const double first_ms = times.front();
    times.erase(times.begin(), times.begin() + kWarmUpFrames);
    std::sort(times.begin(), times.end());
    const double median = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;

    std::printf("frame_ms=%.4f\nmin_ms=%.4f\nmax_ms=%.4f\nfirst_ms=%.4f\nload_ms=%.4f\n", median, times.front(),
                times.back(), first_ms, load_ms);
    std::printf("frames=%d\nwidth=%d\nheight=%d\n", options.frames, framing.width, framing.height);
    std::printf("lights=%zu\nmoving_lights=%zu\noccluders=%zu\nmoving_occluders=%zu\n", lights.size(),
                moving_lights.size(), occluders.size(), moving_occluders.size());
    std::fputs(backend->describe().c_str(), stdout);
}

}  // namespace gloam::cli
