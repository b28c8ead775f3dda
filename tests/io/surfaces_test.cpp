// Heights, glass, the sky and upright things, in scene files and maps.
#include "io/support.h"

namespace gloam::testing {
namespace {

class Surfaces : public Files {
protected:
    gloam_environment environment() const {
        gloam_environment def = gloam_environment_defaults();
        EXPECT_EQ(gloam_environment_get(scene(), &def), GLOAM_OK);
        return def;
    }

    /// The distances down one column of the world.
    std::vector<int> feet_at(int x, int rows, int32_t* rows_below = nullptr) const {
        std::vector<uint8_t> bytes(size_t{4} * (x + 1) * rows);
        const gloam_image image = gloam_image_packed(bytes.data(), x + 1, rows, GLOAM_FORMAT_RGBA8);
        EXPECT_EQ(gloam_level_draw_feet(level, nullptr, &image, rows_below), GLOAM_OK) << error();
        std::vector<int> distances;
        for (size_t i = size_t{4} * x; i < bytes.size(); i += size_t{4} * (x + 1))
            distances.push_back(bytes[i] + 256 * bytes[i + 1]);
        return distances;
    }

    /// Tiles of two pixels. The first is opaque on its left only, and the second all over.
    void write_town(const std::string& rules) {
        std::vector<uint8_t> sheet(size_t{4} * 4 * 2, 255);
        sheet[7] = sheet[23] = 0;
        const gloam_image image = gloam_image_packed(sheet.data(), 4, 2, GLOAM_FORMAT_RGBA8);
        ASSERT_EQ(gloam_level_save_image(level, path("sheet.png").c_str(), &image), GLOAM_OK);
        write("town.tmx", R"(<map orientation="orthogonal" width="2" height="4" tilewidth="2" tileheight="2">
            <properties><property name="sky_color" value="#ffffff"/></properties>
            <tileset firstgid="1" name="Props" tilewidth="2" tileheight="2"><image source="sheet.png"/></tileset>
            <layer name="Things" width="2" height="4"><data encoding="csv">0,2147483649,2,0,2,0,0,0</data></layer>
            </map>)");
        write("town.json", R"({"gloam": 1, "map": {"file": "town.tmx", "rules": [)" + rules + "]}}");
    }
};

TEST_F(Surfaces, TheirKeysSurviveSaving) {
    ASSERT_TRUE(load(R"({"gloam": 1, "sky": {"color": [0.25, 0.5, 1], "distance": 90},
        "lights": [{"range": 9, "height": 7}, {"type": "directional", "elevation": 35}],
        "occluders": [{"type": "circle", "radius": 2, "height": 12, "tint": [1, 0.5, 0], "self_shadow": false},
                      {"type": "circle", "radius": 2}]})"));
    ASSERT_EQ(gloam_level_save(level, path("saved.json").c_str()), GLOAM_OK) << error();
    EXPECT_TRUE(mentions(read_file(path("saved.json")), R"("sky": {"color": [0.25, 0.5, 1], "distance": 90})"));
    ASSERT_TRUE(load_path(path("saved.json")));
    EXPECT_EQ(std::tuple(environment().sky_color.g, environment().sky_distance), std::tuple(0.5F, 90));
    EXPECT_EQ(std::tuple(lights().at(0).height, lights().at(1).elevation), std::tuple(7, 35));
    const gloam_occluder_def glass = occluders().at(0), wall = occluders().at(1);
    EXPECT_EQ(std::tuple(glass.height, glass.tint.g, glass.self_shadow), std::tuple(12, 0.5F, false));
    EXPECT_EQ(std::tuple(wall.height, wall.tint.r, wall.self_shadow), std::tuple(GLOAM_UNLIMITED, 0, true));
}

TEST_F(Surfaces, AMistakeInTheSkyIsNamed) {
    EXPECT_TRUE(refuses(R"({"gloam": 1, "sky": {"colour": "#ffffff"}})", "the keys here are color, distance"));
    EXPECT_TRUE(refuses(R"({"gloam": 1, "sky": {"distance": -1}})", "distance"));
    EXPECT_TRUE(refuses(R"({"gloam": 1, "sky": "#ffffff"})", "an object"));
    EXPECT_TRUE(refuses(R"({"gloam": 1, "sky_color": "#ffffff"})", "unknown key"));
}

TEST_F(Surfaces, RulesMakeTilesCastTheirPixelsEvenWithoutArt) {
    write_town(R"({"select": "tileset:props+tile:1,7-9", "include": true, "pixels": true, "set": {"height": 5}})");
    options.art = false;
    ASSERT_TRUE(load_path(path("town.json")));
    EXPECT_EQ(std::tuple(environment().sky_color.r, environment().sky_distance), std::tuple(1, 6));
    ASSERT_EQ(occluders().size(), 1U);
    EXPECT_EQ(occluders()[0].height, 5);
    // The tile is flipped, so its right half is the opaque one.
    gloam_vec2 low, high;
    ASSERT_TRUE(gloam_scene_bounds(scene(), &low, &high));
    EXPECT_NEAR(low.x, 3, 0.3);
    EXPECT_NEAR(high.x, 4, 0.3);
    EXPECT_FALSE(gloam_level_has_feet(level));
}

TEST_F(Surfaces, EavesTakeTheFootOfTheirWallAndSmallHolesArePassedOver) {
    ASSERT_TRUE(load(R"(<map orientation="orthogonal" width="4" height="4" tilewidth="4" tileheight="4">
        <objectgroup name="Walls"><properties><property name="upright" value="true"/></properties>
        <object x="0" y="0" width="15" height="2"/><object x="3" y="2" width="2" height="2"/>
        <object x="3" y="5" width="2" height="1"/></objectgroup></map>)"));
    EXPECT_EQ(feet_at(3, 7), (std::vector{6, 5, 4, 3, 2, 1, 0}));
    EXPECT_EQ(feet_at(12, 7), (std::vector{6, 5, 0, 0, 0, 0, 0}));
    EXPECT_EQ(feet_at(13, 7), (std::vector{2, 1, 0, 0, 0, 0, 0}));
}

TEST_F(Surfaces, UprightTilesHaveTheirFeetBelowThemEvenAfterExport) {
    write_town(R"({"select": "tile:1-2", "include": true, "upright": true})");
    ASSERT_TRUE(load_path(path("town.json")));
    ASSERT_EQ(gloam_level_export(level, path("flat.json").c_str()), GLOAM_OK) << error();
    const Pixels original = art();
    for (const char* file : {"town.json", "flat.json"}) {
        ASSERT_TRUE(load_path(path(file)));
        EXPECT_EQ(art(), original);
        EXPECT_EQ(feet_at(0, 8), (std::vector{0, 0, 4, 3, 2, 1, 0, 0}));
        EXPECT_EQ(feet_at(2, 3), (std::vector{0, 0, 0}));
        EXPECT_EQ(feet_at(3, 3), (std::vector{2, 1, 0}));
        int32_t rows_below = 0;
        EXPECT_EQ(feet_at(0, 4, &rows_below), (std::vector{0, 0, 4, 3}));
        EXPECT_EQ(rows_below, 3);
    }
}

}  // namespace
}  // namespace gloam::testing
