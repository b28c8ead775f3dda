// Sprites and masks in scene files.
#include "../io/support.h"

namespace gloam::testing {
namespace {

std::string scene_of(const std::string& occluders) { return R"({"gloam": 1, "occluders": [)" + occluders + "]}"; }

TEST_F(Files, SpritesAndMasksSurviveSavingAndExport) {
    write_sheet("sheet.png", 8, 4);
    const std::string sprite =
        R"({"type": "sprite", "scale": [-2, 2], "image": "sheet.png", "frame": [4, 0, 4, 3], "alpha_threshold": 0.25})";
    const std::string mask = R"({"type": "mask", "image": "sheet.png", "depth": 40, "bleed": 3, "layers": [2]})";
    ASSERT_TRUE(load_path(write("a.json", scene_of(sprite + "," + mask))));
    ASSERT_EQ(gloam_level_save(level, path("b.json").c_str()), GLOAM_OK) << error();
    ASSERT_TRUE(load_path(path("b.json")));
    ASSERT_EQ(gloam_level_export(level, path("c.json").c_str()), GLOAM_OK) << error();
    EXPECT_TRUE(mentions(read_file(path("c.json")), sprite));
    EXPECT_TRUE(mentions(read_file(path("c.json")), mask));

    EXPECT_EQ(occluders().at(0).image, occluders().at(1).image);
    gloam_vec2 low{}, high{};
    ASSERT_TRUE(gloam_scene_bounds(scene(), &low, &high));
    EXPECT_EQ(std::tuple(low.x, low.y, high.x, high.y), std::tuple(-4, -3, 4, 3));
}

TEST_F(Files, BadSpritesAndMasksAreRefusedByName) {
    write_sheet("sheet.png", 8, 4);
    const auto with = [](const std::string& type, const std::string& more) {
        return scene_of(R"({"type": ")" + type + R"(", "image": "sheet.png", )" + more + "}");
    };
    EXPECT_TRUE(refuses(scene_of(R"({"type": "sprite"})"), "\"image\" is missing"));
    EXPECT_TRUE(refuses(scene_of(R"({"type": "mask", "image": "absent.png"})"), "absent.png"));
    EXPECT_TRUE(refuses(with("sprite", R"("frame": [6, 0, 4, 4])"), "runs past the image, which is 8 x 4"));
    EXPECT_TRUE(refuses(with("sprite", R"("frame": [0, 0, 4])"), "[x, y, width, height]"));
    EXPECT_TRUE(refuses(with("sprite", R"("frame": [0, 0, 1.5, 2])"), "whole number"));
    EXPECT_TRUE(refuses(with("sprite", R"("depth": 2)"), "does not apply to the type \"sprite\""));
    EXPECT_TRUE(refuses(with("mask", R"("height": 2)"), "does not apply to the type \"mask\""));
}

}  // namespace
}  // namespace gloam::testing
