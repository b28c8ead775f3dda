#include "level.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace gloam::cli {
namespace {

// A map's daylight. With its dim ambient light they add up to a warm white, and shadows are blue.
constexpr gloam_color kSunlight{0.92F, 0.78F, 0.56F}, kDaySky{0.22F, 0.29F, 0.42F};
constexpr double kSunAngle = 6;  // Degrees.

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

std::vector<gloam_id> Level::glows() const { return list(scene(), gloam_glow_list); }

gloam_environment Level::environment() const {
    gloam_environment environment = gloam_environment_defaults();
    check_scene(gloam_environment_get(scene(), &environment));
    return environment;
}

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

void Level::set_environment(const LevelOptions& options) const {
    gloam_environment def = environment();
    const bool has_sky = def.sky_color.r + def.sky_color.g + def.sky_color.b > 0;
    if (options.sun && gloam_level_tile_size(handle()) > 0 && !has_sky && !options.ambient) def.sky_color = kDaySky;
    def.ambient = options.ambient.value_or(def.ambient);
    def.sky_color = options.sky.value_or(def.sky_color);
    def.sky_distance = options.sky_distance.value_or(def.sky_distance);
    check_scene(gloam_environment_set(scene(), &def));
}

void Level::limit_heights(const LevelOptions& options) const {
    const double tile = gloam_level_tile_size(handle());
    // An elevation means nothing until some wall has a height.
    if (!options.wall_height && !(options.sun && options.sun->elevation > 0 && tile > 0)) return;
    const auto definition = [&](gloam_id id) {
        gloam_occluder_def wall = gloam_occluder_defaults(GLOAM_OCCLUDER_BOX);
        check_scene(gloam_occluder_get(scene(), id, &wall));
        return wall;
    };
    const std::vector<gloam_id> walls = occluders();
    if (!options.wall_height) {
        const auto has_height = [&](gloam_id id) { return definition(id).height < GLOAM_UNLIMITED; };
        if (walls.empty() || std::any_of(walls.begin(), walls.end(), has_height)) return;
        std::fputs("gloam: no wall has a height, so each is given one tile; --wall-height chooses another\n", stderr);
    }
    for (const gloam_id id : walls) {
        gloam_occluder_def wall = definition(id);
        if (wall.height < GLOAM_UNLIMITED || wall.type == GLOAM_OCCLUDER_MASK) continue;
        wall.height = options.wall_height.value_or(tile);
        check_scene(gloam_occluder_set(scene(), id, &wall));
    }
}

void Level::add_sun(const LevelOptions& options) {
    const bool is_map = gloam_level_tile_size(handle()) > 0;
    gloam_light_def sun =
        gloam_directional_light(options.sun->direction, options.sun_angle.value_or(is_map ? kSunAngle : 0));
    sun.elevation = options.sun->elevation;
    if (is_map && !options.ambient) sun.color = kSunlight;
    add_light(sun, options);
}

void Level::light(const LevelOptions& options) {
    set_environment(options);
    limit_heights(options);
    if (options.sun) add_sun(options);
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
