// LDtk, Universal VTT, and whole levels of every format.
#include <filesystem>

#include "io/support.h"

namespace gloam::testing {
namespace {

class Ldtk : public Files {
protected:
    Ldtk() {
        write_sheet("sheet.png", 32, 32);
        write("far/east.ldtkl", R"({"layerInstances": [)" + values("1, 0, 0, 0, 0, 0") + ", " + kEntities + "]}");
    }

    static std::string values(const std::string& cells) {
        return R"({"__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 8,
                   "layerDefUid": 5, "intGridCsv": [)" +
               cells + "]}";
    }

    static constexpr const char* kEntities =
        R"({"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
        {"__identifier": "Door", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 8},
        {"__identifier": "LightSwitch", "px": [0, 0]},
        {"__identifier": "CeilingLight", "px": [12, 0], "__pivot": [0.5, 0], "width": 4, "height": 4, "fieldInstances": [
            {"__identifier": "radius", "__type": "Float", "__value": 2.5},
            {"__identifier": "colors", "__type": "Array<Color>", "__value": ["#FF0000", "#00FF00"]},
            {"__identifier": "intensity", "__type": "Int", "__value": 50}]}]})";

    const std::string project = R"({"jsonVersion": "1.5.3", "defaultGridSize": 8, "levels": [], "defs": {
        "tilesets": [{"uid": 9, "relPath": "sheet.png", "tileGridSize": 8}],
        "layers": [{"uid": 5, "intGridValues": [{"value": 3, "identifier": "Walls", "color": "#112233"},
                    {"value": 2, "identifier": "water", "color": "#0000FF"}, {"value": 1, "identifier": "stone"}]}]},
      "worlds": [{"identifier": "Earth", "worldLayout": "Free", "levels": [
        {"identifier": "Home", "worldX": 100, "worldY": 50, "pxWid": 24, "pxHei": 16, "__bgColor": "#404040", "layerInstances": [)" +
                                std::string(kEntities) + R"(,
          {"__identifier": "Top", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 9, "__pxTotalOffsetX": 8, "gridTiles": [
            {"px": [8, 0], "src": [0, 0], "f": 0}, {"px": [8, 0], "src": [8, 16], "f": 1}]},)" +
                                values("3, 2, 3, 0, 0, 1") + R"(]},
        {"identifier": "East", "worldX": 124, "worldY": 58, "pxWid": 24, "pxHei": 16, "layerInstances": null, "externalRelPath": "far/east.ldtkl"},
        {"identifier": "Cellar", "worldX": 100, "worldY": 50, "worldDepth": -1, "pxWid": 24, "pxHei": 16, "layerInstances": [)" +
                                values("1, 1, 1, 1, 1, 1") + R"(]}]},
        {"identifier": "Moon", "levels": [{"identifier": "Home", "worldX": 100, "worldY": 50, "pxWid": 24, "pxHei": 16, "layerInstances": [)" +
                                values("0, 0, 0, 3, 3, 0") + "]}]}]}";
};

TEST_F(Ldtk, WallsComeFromNamedValuesAndFromNeighbours) {
    ASSERT_TRUE(load(project));
    EXPECT_EQ(plan(4, 2, 8), "#.#. ..##");
    EXPECT_TRUE(mentions(messages(), "level: Earth/Home; the others are: Earth/East, Earth/Cellar, Moon/Home"));
    ASSERT_TRUE(load(replaced(project, "Free", "LinearHorizontal")));
    EXPECT_EQ(plan(4, 2, 8), "#.#. ..#.");
    select_walls({"value:2", "entity:door"});
    ASSERT_TRUE(load(project));
    EXPECT_EQ(plan(3, 2, 8), ".#. .#.");
    EXPECT_NE(gloam_find(scene(), "Door@12,12"), 0U);
}

TEST_F(Ldtk, ALevelIsChosenByName) {
    options.level = "moon/home";
    ASSERT_TRUE(load(project));
    EXPECT_EQ(plan(3, 2, 8), "... ##.");
    options.level = "EAST";
    ASSERT_TRUE(load(project));
    EXPECT_EQ(plan(3, 2, 8), "#.. ...");
    EXPECT_TRUE(is_solid(-4, -4));
    options.level = "West";
    EXPECT_TRUE(refuses(project, "no level is named \"West\"; the levels are: Earth/Home"));
}

TEST_F(Ldtk, TheFirstLayerAndTheLastTileAreOnTop) {
    ASSERT_TRUE(load(project));
    const Pixels pixels = art();
    EXPECT_EQ(pixels.at(16, 1), sheet_color(15, 17));
    EXPECT_EQ(pixels.at(0, 0), 0x112233U);
    EXPECT_EQ(pixels.at(0, 8), 0x404040U);
}

TEST_F(Ldtk, LightsFollowTheSamplesHabits) {
    ASSERT_TRUE(load(project));
    ASSERT_EQ(lights().size(), 1U);
    const gloam_light_def light = lights()[0];
    EXPECT_EQ(std::tuple(light.position.x, light.position.y, light.range, light.intensity, light.color.g),
              std::tuple(12, 2, 20, 0.5, 0));
}

TEST_F(Ldtk, UnreadableArtIsAWarningButBrokenDataAnError) {
    write("tiles.aseprite", "not a picture that we know");
    ASSERT_TRUE(load(replaced(project, "sheet.png", "tiles.aseprite")));
    EXPECT_TRUE(mentions(messages(), "tiles.aseprite: not a PNG"));
    EXPECT_EQ(plan(3, 2, 8), "#.# ..#");
    EXPECT_TRUE(refuses(replaced(project, "3, 2, 3, ", ""), "the layer is 3 x 2 but holds 3 cells"));
    EXPECT_TRUE(refuses(replaced(project, "\"px\": [8, 0], ", ""), "\"px\" is missing"));
    // A neighbour only adds shadows at the edge.
    ASSERT_TRUE(load(replaced(project, "east.ldtkl", "gone.ldtkl")));
    EXPECT_TRUE(mentions(messages(), "gone.ldtkl: No such file"));
}

using Uvtt = Files;

/// The pictures are 4 x 4 pixels of #204060.
constexpr const char* kPng =
    "iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkpAAAAFElEQVQI12NUcEhggAEmBiSAmwMAJkQAyArsH/EAAAAASUVORK5CYII=";
constexpr const char* kWebp = "UklGRh4AAABXRUJQVlA4TBEAAAAvA8AAAAdQoIIUrP+BiOh/AAA=";

const std::string kRoom = std::string(R"({"format": 0.3,
  "resolution": {"map_origin": {"x": 2, "y": 10}, "map_size": {"x": 4, "y": 2}, "pixels_per_grid": 10},
  "line_of_sight": [[{"x": 4, "y": 9}, {"x": 4, "y": 10.5}], [{"x": 4, "y": 11.5}, {"x": 4, "y": 13}]],
  "objects_line_of_sight": [[{"x": 2, "y": 10}, {"x": 2.5, "y": 10}, {"x": 2, "y": 10.5}]],
  "portals": [{"bounds": [{"x": 4, "y": 10.5}, {"x": 4, "y": 11.5}], "closed": true}],
  "environment": {"baked_lighting": false, "ambient_light": "ff000000"},
  "lights": [{"position": {"x": 3, "y": 11}, "range": 5, "intensity": 0.7, "color": "80ff00ff"}],
  "image": ")") + kPng + "\"}";

TEST_F(Uvtt, EverythingIsInCellsFromTheOrigin) {
    for (const std::string& text : {kRoom, replaced(kRoom, kPng, kWebp)}) {
        ASSERT_TRUE(load(text));
        const gloam_light_def light = lights().at(0);
        EXPECT_EQ(std::tuple(light.position.x, light.position.y, light.range, light.intensity),
                  std::tuple(10, 10, 50, 0.7));
        EXPECT_EQ(std::tuple(light.color.r, light.color.g, light.color.b), std::tuple(1, 0, 1));
        EXPECT_TRUE(is_solid(1, 1));
        EXPECT_EQ(art().width, 40);
        EXPECT_EQ(art().at(39, 19), 0x204060U);
    }
}

TEST_F(Uvtt, AClosedDoorHoldsTheLightBack) {
    ASSERT_TRUE(load(kRoom));
    EXPECT_EQ(lit_picture().at(25, 10), 0U);
    gloam_id door = 0;
    EXPECT_EQ(gloam_level_find_occluder(level, "gate", &door), GLOAM_BAD_ARGUMENT);
    EXPECT_TRUE(mentions(error(), "the names are: door@20,10"));
    ASSERT_EQ(gloam_level_find_occluder(level, "Door@20,10", &door), GLOAM_OK);
    ASSERT_EQ(gloam_enable(scene(), door, false), GLOAM_OK);
    const Pixels opened = lit_picture();
    EXPECT_GT(opened.at(25, 10), 0x100000U);
    ASSERT_TRUE(load(replaced(kRoom, "\"closed\": true", "\"closed\": false")));
    EXPECT_EQ(lit_picture(), opened);
}

TEST_F(Uvtt, APaintedPictureIsNotLitTwice) {
    ASSERT_TRUE(load(replaced(kRoom, "\"baked_lighting\": false", "\"baked_lighting\": true")));
    EXPECT_FALSE(lights().at(0).enabled);
    EXPECT_EQ(ambient().r, 1);
    EXPECT_EQ(lit_picture().at(10, 10), lit_picture().at(38, 2));  // Alike in the dither's pattern.

    gloam_light_def lamp = gloam_light_defaults();
    ASSERT_EQ(gloam_level_suggest_light(level, &lamp), GLOAM_OK);
    EXPECT_EQ(lamp.range, 120);
    ASSERT_EQ(gloam_level_add_light(level, &lamp, nullptr), GLOAM_OK);
    EXPECT_LT(ambient().r, 0.1);
    EXPECT_TRUE(mentions(messages(), "so it is dimmed"));

    write("room.uvtt", read_file(path("level")));
    const std::string over = R"({"lights": [{"range": 9}], "gloam": 1, "map": "room.uvtt"})";
    ASSERT_TRUE(load(over));
    EXPECT_LT(ambient().r, 0.1);
    ASSERT_TRUE(load(replaced(over, "\"map\"", "\"ambient\": [1, 1, 1], \"map\"")));
    ASSERT_EQ(gloam_level_save(level, path("saved.json").c_str()), GLOAM_OK);
    ASSERT_TRUE(load_path(path("saved.json")));
    EXPECT_EQ(ambient().r, 1);
}

using Levels = Files;

TEST_F(Levels, TheSampleExportsToTheSamePicture) {
    ASSERT_TRUE(load_path(GLOAM_SOURCE_DIR "/samples/crypt.tmx"));
    EXPECT_FALSE(mentions(messages(), "warning"));
    const Pixels before = lit_picture();
    ASSERT_EQ(gloam_level_export(level, path("crypt.json").c_str()), GLOAM_OK) << error();
    ASSERT_TRUE(load_path(path("crypt.json")));
    EXPECT_EQ(gloam_level_input(level, 1), path("crypt.art.png"));
    EXPECT_EQ(gloam_level_input(level, 2), nullptr);
    EXPECT_TRUE(lit_picture() == before);
}

TEST_F(Levels, OtherPeoplesLevelsOpen) {
    namespace fs = std::filesystem;
    if (!fs::exists(GLOAM_SHARED_DIR "/data")) GTEST_SKIP() << "the outside test data is absent";
    options.art = false;
    int count = 0;
    for (const auto& entry : fs::recursive_directory_iterator(GLOAM_SHARED_DIR "/data")) {
        const std::string extension = entry.path().extension();
        const bool is_json_map = extension == ".json" && mentions(read_file(entry.path()), "\"layers\"");
        if (!is_json_map && !mentions(" .tmx .tmj .ldtk .dd2vtt ", " " + extension + " ")) continue;
        EXPECT_TRUE(load_path(entry.path()));
        ++count;
    }
    EXPECT_GE(count, 70);
}

}  // namespace
}  // namespace gloam::testing
