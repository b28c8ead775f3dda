#include "level.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace gloam::cli {
namespace {

std::vector<gloam_id> list(const gloam_scene* scene, size_t (*list_ids)(const gloam_scene*, gloam_id*, size_t)) {
    std::vector<gloam_id> ids(list_ids(scene, nullptr, 0));
    list_ids(scene, ids.data(), ids.size());
    return ids;
}

}  // namespace

Level::Level(const LevelOptions& options, bool with_art) {
    if (!level_) throw std::bad_alloc();
    load(options, with_art);
    print_messages();
    frame(options);
    light(options);
    for (const std::string& door : options.open_doors) open_door(door);
    print_messages();
}

void Level::check(gloam_status status) const {
    if (status != GLOAM_OK) throw std::runtime_error(gloam_level_error(handle()));
}

void Level::check_scene(gloam_status status) const {
    if (status != GLOAM_OK) throw std::runtime_error(gloam_scene_error(scene()));
}

std::vector<gloam_id> Level::lights() const { return list(scene(), gloam_light_list); }

std::vector<gloam_id> Level::occluders() const { return list(scene(), gloam_occluder_list); }

Framing Level::unchecked_framing() const {
    Framing framing;
    check(gloam_level_view_get(handle(), &framing.view, &framing.width, &framing.height));
    return framing;
}

Framing Level::framing() const {
    const Framing framing = unchecked_framing();
    if (std::max(framing.width, framing.height) > GLOAM_MAX_IMAGE_SIDE) {
        throw std::runtime_error("the whole level is " + std::to_string(framing.width) + " x " +
                                 std::to_string(framing.height) + " pixels, past the limit of " +
                                 std::to_string(GLOAM_MAX_IMAGE_SIDE) +
                                 " a side; shrink it with --size WxH, or see a part with --size, --zoom and --center");
    }
    return framing;
}

void Level::load(const LevelOptions& options, bool with_art) {
    std::vector<const char*> walls(options.walls.size() + 1, nullptr);
    std::transform(options.walls.begin(), options.walls.end(), walls.begin(),
                   [](const std::string& selector) { return selector.c_str(); });
    gloam_load_def def = gloam_load_defaults();
    def.lights = options.map_lights;
    def.level = options.level.empty() ? nullptr : options.level.c_str();
    def.walls = walls.data();
    def.bleed = options.bleed.value_or(def.bleed);
    def.art = with_art;
    check(gloam_level_load(handle(), options.path.c_str(), &def));
}

void Level::frame(const LevelOptions& options) {
    if (!options.size && !options.center && !options.zoom && !options.rotation) return;
    auto [view, width, height] = unchecked_framing();
    // Alone, either a size or a zoom shows the same part of the world at another scale.
    const double scale = options.zoom   ? *options.zoom / view.zoom
                         : options.size ? std::min(options.size->x / width, options.size->y / height)
                                        : 1;
    const gloam_vec2 size = options.size.value_or(gloam_vec2{width * scale, height * scale});
    view.zoom = options.zoom.value_or(view.zoom * scale);
    view.center = options.center.value_or(view.center);
    view.rotation = options.rotation.value_or(view.rotation);
    const auto pixels = [](double side) { return int32_t(std::clamp(std::round(side), 1.0, double{INT32_MAX})); };
    check(gloam_level_view_set(handle(), &view, pixels(size.x), pixels(size.y)));
}

void Level::light(const LevelOptions& options) {
    if (options.ambient) {
        gloam_environment environment = gloam_environment_defaults();
        check_scene(gloam_environment_get(scene(), &environment));
        environment.ambient = *options.ambient;
        check_scene(gloam_environment_set(scene(), &environment));
    }
    if (options.sun_direction) add_light(gloam_directional_light(*options.sun_direction, 0), options);
    if (options.lights.empty()) return;
    // A view that fits the content would otherwise grow round the new lights.
    if (const Framing fitted = unchecked_framing(); std::max(fitted.width, fitted.height) <= GLOAM_MAX_IMAGE_SIDE) {
        check(gloam_level_view_set(handle(), &fitted.view, fitted.width, fitted.height));
    }
    gloam_light_def suggested = gloam_light_defaults();
    check(gloam_level_suggest_light(handle(), &suggested));
    for (const LightOption& option : options.lights) {
        gloam_light_def def = suggested;
        def.position = option.position;
        def.range = option.range.value_or(def.range);
        def.radius = option.radius.value_or(def.radius);
        add_light(def, options);
    }
}

void Level::add_light(const gloam_light_def& light, const LevelOptions& options) {
    // The level dims an ambient light that would hide this one, which is not wanted if the user chose it.
    if (options.ambient) {
        check_scene(gloam_light_add(scene(), &light, nullptr));
    } else {
        check(gloam_level_add_light(handle(), &light, nullptr));
    }
}

void Level::open_door(const std::string& name) {
    gloam_id door = 0;
    check(gloam_level_find_occluder(handle(), name.c_str(), &door));
    check_scene(gloam_enable(scene(), door, false));
}

void Level::print_messages() {
    for (; const char* message = gloam_level_message(handle(), printed_); ++printed_) {
        std::fprintf(stderr, "gloam: %s\n", message);
    }
}

}  // namespace gloam::cli
