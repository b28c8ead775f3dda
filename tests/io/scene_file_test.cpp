// The scene file, its art, and the files that a level writes.
#include <sys/resource.h>
#include <sys/stat.h>
#include <tinyexr.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <random>

#include "io/support.h"

namespace gloam::testing {
namespace {

using SceneFile = Files;
using Output = Files;
using Names = std::vector<std::string>;

const std::string kScene = R"({
  "gloam": 1,
  "view": {"center": [32, 18], "zoom": 2, "rotation": 15, "size": [64, 36]},
  "ambient": [0.02, 0.02, 0.03],
  "user": {"title": "Café"},
  "lights": [
    {"type": "point", "parent": "cart", "position": [1, 0.1], "color": [1, 0.8, 0.5], "range": 500, "radius": 8}
  ],
  "occluders": [
    {"type": "circle", "name": "cart", "position": [25, 15], "scale": [2, -1], "radius": 3, "user": {"a": [1.50, 12345678901234567890123, null]}},
    {"type": "box", "name": "say \"é\"\n", "enabled": false, "rotation": 15, "size": [6, 3], "bleed": 2},
    {"type": "polygon", "points": [[50, 6], [56, 8], [52, 13]]},
    {"type": "chain", "points": [[20, 30], [-1e-07, 100000]]}
  ]
}
)";

std::string scene_with(const std::string& members) { return R"({"gloam": 1, )" + members + "}"; }

TEST_F(SceneFile, GivesEachKeyItsMeaning) {
    ASSERT_TRUE(load(kScene));
    const gloam_light_def light = lights().at(0);
    EXPECT_EQ(light.parent, gloam_find(scene(), "cart"));
    EXPECT_NE(light.parent, 0U);
    EXPECT_EQ(light.position.y, 0.1);
    EXPECT_EQ(light.color.g, 0.8F);
    EXPECT_EQ(light.intensity, 1);
    EXPECT_EQ(ambient().b, 0.03F);
    const auto shapes = occluders();
    ASSERT_EQ(shapes.size(), 4U);
    EXPECT_EQ(shapes[0].scale.y, -1);
    EXPECT_STREQ(shapes[1].name, "say \"é\"\n");
    EXPECT_FALSE(shapes[1].enabled);
    EXPECT_EQ(shapes[3].points.data[1].x, -1e-7);
}

const std::string kLitScene = R"({
  "gloam": 1,
  "blend": "maximum",
  "look": {"exposure": -1, "tone": "clamp", "dither": false, "vignette": 0.5, "vignette_target": "lava", "vignette_point": [1, 2]},
  "lights": [
    {"type": "spot", "range": 9, "direction": 45, "inner_angle": 30, "outer_angle": 100, "layers": [0, 31], "image": "sheet.png"},
    {"type": "directional", "intensity": -0.5, "spread": 2, "shadows": false, "image": "sheet.png", "image_size": [8, 0]},
    {"type": "line", "parent": "lava", "range": 9, "points": [[0, 0], [4, 1]], "falloff": "inverse_square"}
  ],
  "occluders": [
    {"type": "circle", "radius": 1, "layers": "all"}
  ],
  "glows": [
    {"type": "chain", "name": "lava", "color": [1, 0.25, 0], "points": [[0, 0], [9, 9]], "width": 2},
    {"type": "image", "image": "sheet.png"}
  ]
}
)";

TEST_F(SceneFile, KeepsEveryKindOfLightItsGlowsAndItsLook) {
    const std::string sheet = write_sheet("sheet.png", 4, 2);
    ASSERT_TRUE(load(kLitScene));
    EXPECT_EQ(lights().at(0).layers, 0x80000001);
    EXPECT_EQ(lights().at(2).points.data[1].x, 4);
    EXPECT_EQ(lights().at(0).image, lights().at(1).image);
    gloam_look look = gloam_look_defaults();
    gloam_look_get(scene(), &look);
    EXPECT_EQ(gloam_kind_of(scene(), look.vignette_target), GLOAM_KIND_GLOW);
    EXPECT_TRUE(look.vignette_at_point);
    for (const auto write_level : {gloam_level_save, gloam_level_export}) {
        ASSERT_EQ(write_level(level, path("saved.json").c_str()), GLOAM_OK) << error();
        EXPECT_EQ(read_file(path("saved.json")), kLitScene);
    }
    EXPECT_NE(gloam_level_save_image(level, sheet.c_str(), nullptr), GLOAM_OK);

    EXPECT_TRUE(refuses(replaced(kLitScene, "sheet.png", "gone.png"), "gone.png"));
    EXPECT_TRUE(refuses(replaced(kLitScene, "[0, 31]", "[32]"), "from 0 to 31"));
    EXPECT_TRUE(refuses(replaced(kLitScene, "\"spread\"", "\"range\""), "does not apply to the type \"directional\""));
    EXPECT_TRUE(refuses(replaced(kLitScene, "[4, 1]", "[4, 1], [5, 5]"), "exactly 2 points"));
    EXPECT_TRUE(refuses(replaced(kLitScene, "target\": \"lava", "target\": \"lamp"), "no object is named \"lamp\""));
}

TEST_F(SceneFile, OneAngleOfAConeImpliesTheOther) {
    ASSERT_TRUE(load(scene_with(R"("lights": [{"type": "spot", "range": 1, "outer_angle": 20},
                                              {"type": "spot", "range": 1, "inner_angle": 80}])")));
    EXPECT_EQ(lights().at(0).inner_angle, 10);
    EXPECT_EQ(lights().at(1).outer_angle, 160);
}

TEST_F(SceneFile, ATextureThatNoFileHoldsIsSavedBesideIt) {
    write_sheet("a.image.png", 4, 2);
    ASSERT_TRUE(load_path(write("a.json", scene_with(R"("lights": [{"range": 1, "image": "a.image.png"}])"))));
    uint8_t pixel[] = {1, 2, 3, 4};
    const gloam_image image = gloam_image_packed(pixel, 1, 1, GLOAM_FORMAT_RGBA8);
    gloam_texture_set(scene(), lights().at(0).image, &image);
    ASSERT_EQ(gloam_level_save(level, path("a.json").c_str()), GLOAM_OK) << error();
    EXPECT_TRUE(mentions(read_file(path("a.json")), "a.image-2.png"));
    EXPECT_EQ(Pixels::read(path("a.image-2.png")).rgba, (std::vector<uint8_t>{1, 2, 3, 4}));
    EXPECT_EQ(Pixels::read(path("a.image.png")).width, 4);
}

TEST_F(SceneFile, HexColoursAreSrgb) {
    ASSERT_TRUE(load(scene_with(R"("ambient": "#FF800a")")));
    EXPECT_EQ(ambient().r, 1);
    EXPECT_NEAR(ambient().g, 0.215861, 1e-6);
    EXPECT_NEAR(ambient().b, 10 / 255.0 / 12.92, 1e-8);
}

TEST_F(SceneFile, IsSavedAsItWasHoweverItWasTyped) {
    std::string utf16 = "\xff\xfe";
    for (const char letter : replaced(kScene, "é", "\xe9")) utf16 += {letter, '\0'};
    const std::string version_last = replaced(replaced(kScene, "\"gloam\": 1,", ""), "  ]\n}", "  ], \"gloam\": 1.0}");
    for (const std::string& text :
         {kScene, "\xef\xbb\xbf" + kScene, replaced(kScene, "\n ", "\r\n\t"), utf16, version_last,
          "// A note.\n" + replaced(kScene, "}\n  ]", "} /* last */,\n  ]"), replaced(kScene, "\"box\"", "\"Box\"")}) {
        ASSERT_TRUE(load(text));
        ASSERT_EQ(gloam_level_save(level, path("saved.json").c_str()), GLOAM_OK) << error();
        EXPECT_EQ(read_file(path("saved.json")), kScene);
    }
}

TEST_F(SceneFile, KeepsEveryBitOfItsNumbers) {
    std::mt19937 random(1);
    std::vector<gloam_vec2> points(500);
    for (gloam_vec2& point : points)
        point = {std::ldexp(double(random()) / 7, -int(random() % 80)), -double(random() % 1000000)};
    const gloam_occluder_def chain = gloam_chain(points.data(), points.size());
    ASSERT_EQ(gloam_occluder_add(scene(), &chain, nullptr), GLOAM_OK);
    ASSERT_EQ(gloam_level_save(level, path("a.json").c_str()), GLOAM_OK);
    ASSERT_TRUE(load_path(path("a.json")));
    for (size_t i = 0; i < points.size(); ++i) {
        ASSERT_EQ(occluders()[0].points.data[i].x, points[i].x);
        ASSERT_EQ(occluders()[0].points.data[i].y, points[i].y);
    }
}

TEST_F(SceneFile, SavesWhatOnlyTheApiCanMake) {
    gloam_occluder_def box = gloam_box(5, 5, 1, 1);
    box.name = "parent-1";
    ASSERT_EQ(gloam_occluder_add(scene(), &box, nullptr), GLOAM_OK);
    box.name = nullptr;
    gloam_light_def lamp = gloam_light_defaults();
    ASSERT_EQ(gloam_occluder_add(scene(), &box, &lamp.parent), GLOAM_OK);
    lamp.range = 1;
    lamp.user = "1}, {not JSON";
    ASSERT_EQ(gloam_light_add(scene(), &lamp, nullptr), GLOAM_OK);
    ASSERT_EQ(gloam_level_save(level, path("a.json").c_str()), GLOAM_OK);
    ASSERT_TRUE(load_path(path("a.json")));
    EXPECT_EQ(lights().at(0).parent, gloam_find(scene(), occluders().at(1).name));
    EXPECT_STREQ(lights()[0].user, "\"1}, {not JSON\"");
}

TEST_F(SceneFile, ErrorsNameThePlaceAndTheCause) {
    const std::pair<std::pair<const char*, const char*>, const char*> cases[] = {
        {{"\"radius\": 8", "\"raduis\": 8"}, "level:7:101: unknown key \"raduis\""},
        {{"\"range\": 500, ", ""}, "level:7:5: \"range\" is missing"},
        {{"\"radius\": 8", "\"radius\": -8"}, "level:7:111: radius must be from 0 to 1000000000, not -8"},
        {{"\"radius\": 8", "\"radius\": \"8\""}, "radius must be a number, not \"8\""},
        {{"\"radius\": 8", "\"range\": 8"}, "\"range\" is given twice"},
        {{"\"radius\": 8", "\"radius\": 2e9"}, "past the limit of 1e9"},
        {{"\"parent\": \"cart\"", "\"parent\": \"car\""}, "level:7:33: no object is named \"car\""},
        {{"\"name\": \"cart\"", "\"name\": \"cart\", \"parent\": \"cart\""}, "its own ancestor"},
        {{"\"type\": \"chain\"", "\"name\": \"cart\", \"type\": \"chain\""},
         "level:13:5: name \"cart\" is already taken"},
        {{"\"bleed\": 2", "\"radius\": 2"}, "level:11:94: \"radius\" does not apply to the type \"box\""},
        {{"\"box\"", "\"cube\""}, "type must be one of \"circle\", \"box\""},
        {{", [52, 13]", ""}, "level:12:5: a polygon needs at least 3 points"},
        {{"[52, 13]", "[52, 13, 1]"}, "points must be a list of [x, y], not [52, 13, 1]"},
        {{"[1, 0.8, 0.5]", "\"#ff00ff00\""}, "color must be [r, g, b] or \"#rrggbb\""},
        {{"[64, 36]", "[64, 16385]"}, "limit of 16384"},
        {{"[64, 36]", "[64.5, 36]"}, "size must be a whole number"},
        {{"\"gloam\": 1", "\"gloam\": 2"}, "level:2:12: the file is of version 2"},
        {{"\"gloam\": 1,", ""}, "needs \"gloam\": 1"},
        {{"\"ambient\"", "\"\\u001b[2J\""}, "level:4:3: unknown key \"\\x1b[2J\""},
        {{"0.03],", "0.03]"}, "level:5:3: bad JSON: Missing a comma"},
        {{"é", "\xe9"}, "the text is not UTF-8"},
    };
    for (const auto& [edit, expected] : cases)
        EXPECT_TRUE(refuses(replaced(kScene, edit.first, edit.second), expected));
    EXPECT_TRUE(refuses(" \n", "the file is empty"));
    EXPECT_TRUE(refuses(R"({"name": "a package"})", "not a Tiled map"));
    EXPECT_TRUE(refuses(scene_with("\"user\": " + std::string(100000, '[')), "64 levels of nesting"));
}

TEST_F(SceneFile, EveryTruncationIsRefusedAndChangesNothing) {
    ASSERT_TRUE(load(kScene));
    for (size_t size = 0; size + 1 < kScene.size(); ++size) ASSERT_TRUE(refuses(kScene.substr(0, size), "level:"));
    EXPECT_EQ(occluders().size(), 4U);
}

TEST_F(SceneFile, OnlyRegularFilesWithinTheLimitAreOpened) {
    ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
    ASSERT_EQ(truncate(write("huge", "").c_str(), GLOAM_MAX_FILE_BYTES + 1), 0);
    for (const auto& [name, cause] : {std::pair("pipe", "not a regular file"), std::pair("", "not a regular file"),
                                      std::pair("absent", "No such file"), std::pair("huge", "limit of 1 GiB")}) {
        EXPECT_FALSE(load_path(path(name)));
        EXPECT_TRUE(mentions(error(), cause));
    }
}

TEST_F(SceneFile, TheDefaultViewFitsTheContent) {
    const auto expect_view = [&](const std::string& members, double x, double zoom, int32_t width, int32_t height) {
        ASSERT_TRUE(load(scene_with(members)));
        gloam_view view = gloam_view_defaults();
        int32_t size[2] = {};
        ASSERT_EQ(gloam_level_view_get(level, &view, &size[0], &size[1]), GLOAM_OK);
        EXPECT_EQ(std::tuple(view.center.x, view.zoom, size[0], size[1]), std::tuple(x, zoom, width, height))
            << members;
    };
    const std::string box = R"("occluders": [{"type": "box", "position": [100, 0], "size": [40, 10]}])";
    expect_view(box, 100, 1, 40, 10);
    expect_view(box + R"(, "view": {"zoom": 3})", 100, 3, 120, 30);
    expect_view(box + R"(, "view": {"rotation": 90})", 100, 1, 10, 40);
    expect_view(box + R"(, "view": {"center": [90, 0]})", 90, 1, 60, 10);
    expect_view(replaced(box, "[40, 10]", "[65536, 32768]"), 100, 1.0 / 32, 2048, 1024);
}

TEST_F(SceneFile, ArtFollowsTheView) {
    write_sheet("art.png", 8, 4);
    ASSERT_TRUE(load(scene_with(R"("art": "art.png", "background": "#102030")")));
    EXPECT_EQ(art(), Pixels::read(path("art.png")));

    gloam_view view = gloam_view_defaults();
    view.center = {4, 2};
    view.zoom = 2;
    view.rotation = 90;
    ASSERT_EQ(gloam_level_view_set(level, &view, 12, 16), GLOAM_OK);
    const Pixels turned = art();
    for (int y = 0; y < 16; ++y) {
        // The contract: world = center + rotate((p - size / 2) / zoom, 90 degrees).
        for (int x = 0; x < 12; ++x)
            ASSERT_EQ(turned.at(x, y), x < 2 || x >= 10 ? 0x102030 : sheet_color(7 - y / 2, x / 2 - 1));
    }

    view.zoom = 1.0 / 3;
    view.center = {4.5, 1.5};
    ASSERT_EQ(gloam_level_view_set(level, &view, 1, 1), GLOAM_OK);
    EXPECT_EQ(art().at(0, 0), sheet_color(4, 1));
}

TEST_F(SceneFile, UnreadableArtIsAWarning) {
    write("cut.png", read_file(write_sheet("whole.png", 64, 64)).substr(0, 100));
    ASSERT_TRUE(load(scene_with(R"("art": ["gone.png", "cut.png"], "view": {"size": [1, 1]})")));
    EXPECT_TRUE(mentions(messages(), "gone.png: No such file"));
    EXPECT_TRUE(mentions(messages(), "cut.png: the image is damaged"));
    EXPECT_EQ(art().at(0, 0), 0xffffffU);
}

TEST_F(SceneFile, ArtSurvivesSavingElsewhereAndExport) {
    write_sheet("in/art.png", 8, 4);
    write_sheet("in/more.png", 6, 6);
    const std::string first = R"({"image": "art.png", "position": [0.5, 0], "size": [2, 1]})";
    for (const std::string& pictures :
         {first, "[" + first + R"(, {"image": "more.png", "position": [2.1, 0], "size": [0.75, 3]}])"}) {
        ASSERT_TRUE(load_path(write("in/a.json", scene_with(R"("view": {"zoom": 4}, "art": )" + pictures))));
        const Pixels before = art();
        EXPECT_EQ(before.at(1, before.height / 2), sheet_color(1, 2));
        ASSERT_EQ(gloam_level_save(level, path("saved.json").c_str()), GLOAM_OK) << error();
        ASSERT_EQ(gloam_level_export(level, path("whole.json").c_str()), GLOAM_OK) << error();
        EXPECT_FALSE(mentions(read_file(path("whole.json")), "in/"));
        for (const char* name : {"saved.json", "whole.json"}) {
            ASSERT_TRUE(load_path(path(name)));
            EXPECT_EQ(art(), before) << name;
        }
    }
}

TEST_F(Output, EachFormatHoldsThePixels) {
    uint8_t bytes[] = {1, 2, 3, 255, 4, 5, 6, 128, 0, 0, 0, 0, 7, 8, 9, 255, 10, 11, 12, 255};
    const gloam_image upside_down{bytes + 12, 2, 2, -12, GLOAM_FORMAT_BGRA8};
    ASSERT_EQ(gloam_level_save_image(level, path("a.PNG").c_str(), &upside_down), GLOAM_OK) << error();
    EXPECT_EQ(Pixels::read(path("a.PNG")).rgba,
              (std::vector<uint8_t>{9, 8, 7, 255, 12, 11, 10, 255, 3, 2, 1, 255, 6, 5, 4, 128}));

    std::vector<float> floats{0.1F, 2, 3e6F, 1, 4, 5, 6, 1};
    const gloam_image light = gloam_image_packed(floats.data(), 1, 2, GLOAM_FORMAT_RGBA32F);
    ASSERT_EQ(gloam_level_save_image(level, path("a.pfm").c_str(), &light), GLOAM_OK);
    const float bottom_up[] = {4, 5, 6, 0.1F, 2, 3e6F};
    EXPECT_EQ(read_file(path("a.pfm")),
              "PF\n1 2\n-1.0\n" + std::string(reinterpret_cast<const char*>(bottom_up), sizeof bottom_up));

    ASSERT_EQ(gloam_level_save_image(level, path("a.exr").c_str(), &light), GLOAM_OK);
    float* read = nullptr;
    int width = 0, height = 0;
    ASSERT_EQ(LoadEXR(&read, &width, &height, path("a.exr").c_str(), nullptr), TINYEXR_SUCCESS);
    EXPECT_EQ(std::vector<float>(read, read + ptrdiff_t{4} * width * height), floats);
    std::free(read);

    EXPECT_EQ(gloam_level_save_image(level, path("b.png").c_str(), &light), GLOAM_BAD_ARGUMENT);
    EXPECT_EQ(gloam_level_save_image(level, path("b.jpg").c_str(), &upside_down), GLOAM_BAD_ARGUMENT);
    EXPECT_EQ(file_names(), (Names{"a.PNG", "a.exr", "a.pfm"}));
}

TEST_F(Output, NeverReplacesAnInputUnderAnyName) {
    const std::string picture = read_file(write_sheet("b.art.png", 2, 2));
    ASSERT_TRUE(load_path(write("a.json", scene_with(R"("art": "b.art.png")"))));
    ASSERT_EQ(symlink("b.art.png", path("link.png").c_str()), 0);
    uint32_t pixel = 0;
    const gloam_image image = gloam_image_packed(&pixel, 1, 1, GLOAM_FORMAT_RGBA8);
    for (const char* name : {"b.art.png", "./b.art.png", "link.png"}) {
        EXPECT_EQ(gloam_level_save_image(level, path(name).c_str(), &image), GLOAM_BAD_FILE);
        EXPECT_TRUE(mentions(error(), "one of the level's inputs"));
    }
    EXPECT_EQ(gloam_level_export(level, path("a.json").c_str()), GLOAM_BAD_FILE);
    EXPECT_EQ(gloam_level_export(level, path("b.json").c_str()), GLOAM_BAD_FILE);
    EXPECT_EQ(read_file(path("b.art.png")), picture);
    EXPECT_EQ(file_names(), (Names{"a.json", "b.art.png", "link.png"}));
    EXPECT_EQ(gloam_level_save(level, path("a.json").c_str()), GLOAM_OK);
}

TEST_F(Output, AFailedWriteLeavesTheOldFile) {
    ASSERT_TRUE(load(kScene));
    write("old.json", "old");
    rlimit limit{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &limit), 0);
    const rlimit tiny{100, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tiny), 0);
    const gloam_status status = gloam_level_save(level, path("old.json").c_str());
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(status, GLOAM_BAD_FILE);
    EXPECT_TRUE(mentions(error(), "old.json: File too large"));
    EXPECT_EQ(read_file(path("old.json")), "old");
    EXPECT_EQ(file_names(), (Names{"level", "old.json"}));
}

TEST_F(Output, BadArgumentsGetAStatus) {
    gloam_view view = gloam_view_defaults();
    EXPECT_EQ(gloam_level_load(nullptr, "a", nullptr), GLOAM_BAD_ARGUMENT);
    EXPECT_EQ(gloam_level_load(level, nullptr, nullptr), GLOAM_BAD_ARGUMENT);
    EXPECT_EQ(gloam_level_draw_art(level, nullptr, nullptr), GLOAM_BAD_ARGUMENT);
    EXPECT_EQ(gloam_level_view_set(level, &view, 1, GLOAM_MAX_IMAGE_SIDE + 1), GLOAM_OVER_LIMIT);
    view.zoom = std::nan("");
    EXPECT_EQ(gloam_level_view_set(level, &view, 1, 1), GLOAM_BAD_ARGUMENT);
    options.bleed = std::nan("");
    EXPECT_TRUE(refuses(kScene, "bleed"));
}

}  // namespace
}  // namespace gloam::testing
