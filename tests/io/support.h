// What the tests of files share: a scratch folder, and questions about a loaded level.
#pragma once

#include <gloam/gloam_io.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

namespace gloam::testing {

/// 0xRRGGBB
using Rgb = uint32_t;

struct Pixels {
    int width = 0, height = 0;
    std::vector<uint8_t> rgba;

    /// Through a decoder that is not the one that wrote it.
    static Pixels read(const std::string& path);
    Rgb at(int x, int y) const;
    bool operator==(const Pixels&) const = default;
};

std::string read_file(const std::string& path);
std::string replaced(std::string text, const std::string& from, const std::string& to);
::testing::AssertionResult mentions(const std::string& text, const std::string& part);

class Files : public ::testing::Test {
protected:
    Files();
    ~Files() override;

    std::string path(const std::string& name) const { return folder_ + "/" + name; }
    /// Returns its path.
    std::string write(const std::string& name, const std::string& content) const;
    /// A PNG in which the pixel (x, y) has the colour `sheet_color(x, y)`.
    std::string write_sheet(const std::string& name, int width, int height) const;
    static Rgb sheet_color(int x, int y) { return Rgb(x << 16 | y << 8 | 77); }
    std::vector<std::string> file_names() const;

    /// Into `level`, with `options`. A failure carries the error.
    ::testing::AssertionResult load_path(const std::string& file);
    ::testing::AssertionResult load(const std::string& text) { return load_path(write("level", text)); }
    /// Whether loading fails with this in its error.
    ::testing::AssertionResult refuses(const std::string& text, const std::string& part);
    void select_walls(std::vector<const char*> selectors);

    gloam_scene* scene() const { return gloam_level_scene(level); }
    std::string error() const { return gloam_level_error(level); }
    std::string messages() const;
    std::vector<gloam_light_def> lights() const;
    std::vector<gloam_occluder_def> occluders() const;
    gloam_color ambient() const;
    /// Whether an enabled solid without a parent holds the point.
    bool is_solid(double x, double y) const;
    /// A row of text for each row of cells, with a '#' where the cell's centre is solid.
    std::string plan(int columns, int rows, double side) const;
    /// Through the level's own view.
    Pixels art() const;
    Pixels lit_picture() const;

    gloam_level* level = gloam_level_create();
    gloam_load_def options = gloam_load_defaults();

private:
    std::string folder_;
    std::vector<const char*> selectors_;
};

}  // namespace gloam::testing
