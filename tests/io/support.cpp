#include "io/support.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <complex>
#include <filesystem>
#include <fstream>
#include <numbers>

namespace gloam::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

template <class Def>
std::vector<Def> list(const gloam_scene* scene, size_t (*list_ids)(const gloam_scene*, gloam_id*, size_t),
                      gloam_status (*get)(const gloam_scene*, gloam_id, Def*), const Def& defaults) {
    std::vector<gloam_id> ids(list_ids(scene, nullptr, 0));
    list_ids(scene, ids.data(), ids.size());
    std::vector<Def> defs(ids.size(), defaults);
    for (size_t i = 0; i < ids.size(); ++i) EXPECT_EQ(get(scene, ids[i], &defs[i]), GLOAM_OK);
    return defs;
}

bool holds(const gloam_occluder_def& shape, double world_x, double world_y) {
    const auto turned = std::complex(world_x - shape.position.x, world_y - shape.position.y) *
                        std::polar(1.0, -shape.rotation * std::numbers::pi / 180);
    const double x = turned.real() / shape.scale.x, y = turned.imag() / shape.scale.y;
    if (shape.type == GLOAM_OCCLUDER_CIRCLE) return std::hypot(x, y) <= shape.radius;
    if (shape.type == GLOAM_OCCLUDER_BOX) return std::abs(x) <= shape.size.x / 2 && std::abs(y) <= shape.size.y / 2;
    bool inside = false;
    for (size_t i = 0; shape.type == GLOAM_OCCLUDER_POLYGON && i < shape.points.count; ++i) {
        const gloam_vec2 a = shape.points.data[i], b = shape.points.data[(i + 1) % shape.points.count];
        if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)) inside = !inside;
    }
    return inside;
}

}  // namespace

Pixels Pixels::read(const std::string& path) {
    Pixels pixels;
    stbi_uc* bytes = stbi_load(path.c_str(), &pixels.width, &pixels.height, nullptr, 4);
    if (!bytes) throw std::runtime_error("cannot decode " + path);
    pixels.rgba.assign(bytes, bytes + ptrdiff_t{4} * pixels.width * pixels.height);
    stbi_image_free(bytes);
    return pixels;
}

Rgb Pixels::at(int x, int y) const {
    const uint8_t* pixel = &rgba.at((size_t(y) * width + x) * 4);
    return Rgb(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

std::string read_file(const std::string& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_TRUE(mentions(text, from));
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

AssertionResult mentions(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return AssertionSuccess() << text;
    return AssertionFailure() << "no <" << part << "> in <" << text << ">";
}

Files::Files() : folder_(::testing::TempDir() + "gloam-XXXXXX") {
    if (!mkdtemp(folder_.data())) throw std::runtime_error("cannot make " + folder_);
}

Files::~Files() {
    gloam_level_destroy(level);
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string Files::write(const std::string& name, const std::string& content) const {
    fs::create_directories(fs::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

std::string Files::write_sheet(const std::string& name, int width, int height) const {
    std::vector<uint8_t> rgb;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            for (const int shift : {16, 8, 0}) rgb.push_back(uint8_t(sheet_color(x, y) >> shift));
        }
    }
    EXPECT_NE(stbi_write_png(write(name, "").c_str(), width, height, 3, rgb.data(), 0), 0);
    return path(name);
}

std::vector<std::string> Files::file_names() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder_)) names.push_back(entry.path().filename());
    std::sort(names.begin(), names.end());
    return names;
}

AssertionResult Files::load_path(const std::string& file) {
    return gloam_level_load(level, file.c_str(), &options) == GLOAM_OK ? AssertionSuccess()
                                                                       : AssertionFailure() << error();
}

AssertionResult Files::refuses(const std::string& text, const std::string& part) {
    return load(text) ? AssertionFailure() << "loaded: " << text : mentions(error(), part);
}

void Files::select_walls(std::vector<const char*> selectors) {
    selectors_ = std::move(selectors);
    selectors_.push_back(nullptr);
    options.walls = selectors_.data();
}

std::string Files::messages() const {
    std::string all;
    for (size_t i = 0; const char* message = gloam_level_message(level, i); ++i) (all += message) += '\n';
    return all;
}

std::vector<gloam_light_def> Files::lights() const {
    return list(scene(), gloam_light_list, gloam_light_get, gloam_light_defaults());
}

std::vector<gloam_occluder_def> Files::occluders() const {
    return list(scene(), gloam_occluder_list, gloam_occluder_get, gloam_box(0, 0, 0, 0));
}

gloam_color Files::ambient() const {
    gloam_environment environment = gloam_environment_defaults();
    EXPECT_EQ(gloam_environment_get(scene(), &environment), GLOAM_OK);
    return environment.ambient;
}

bool Files::is_solid(double x, double y) const {
    const auto all = occluders();
    return std::any_of(all.begin(), all.end(), [&](const auto& shape) { return shape.enabled && holds(shape, x, y); });
}

std::string Files::plan(int columns, int rows, double side) const {
    std::string text;
    for (int y = 0; y < rows; ++y) {
        if (y > 0) text += ' ';
        for (int x = 0; x < columns; ++x) text += is_solid((x + 0.5) * side, (y + 0.5) * side) ? '#' : '.';
    }
    return text;
}

Pixels Files::art() const {
    Pixels pixels;
    gloam_view view = gloam_view_defaults();
    EXPECT_EQ(gloam_level_view_get(level, &view, &pixels.width, &pixels.height), GLOAM_OK);
    pixels.rgba.resize(size_t{4} * pixels.width * pixels.height);
    const gloam_image image = gloam_image_packed(pixels.rgba.data(), pixels.width, pixels.height, GLOAM_FORMAT_RGBA8);
    EXPECT_EQ(gloam_level_draw_art(level, &view, &image), GLOAM_OK) << error();
    return pixels;
}

Pixels Files::lit_picture() const {
    Pixels pixels = art();
    std::vector<uint8_t> light_bytes(pixels.rgba.size());
    gloam_view view = gloam_view_defaults();
    EXPECT_EQ(gloam_level_view_get(level, &view, nullptr, nullptr), GLOAM_OK);
    const gloam_image image = gloam_image_packed(pixels.rgba.data(), pixels.width, pixels.height, GLOAM_FORMAT_RGBA8),
                      light = gloam_image_packed(light_bytes.data(), pixels.width, pixels.height, GLOAM_FORMAT_RGBA8);
    gloam_renderer* renderer = gloam_renderer_create(nullptr);
    EXPECT_EQ(gloam_render(renderer, scene(), &view, &light), GLOAM_OK);
    const gloam_composite_def composite = gloam_composite_defaults(scene(), image, light);
    EXPECT_EQ(gloam_composite(renderer, &composite), GLOAM_OK);
    gloam_renderer_destroy(renderer);
    return pixels;
}

}  // namespace gloam::testing
