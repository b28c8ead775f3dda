// Shadows against closed forms, and the geometry that trips other systems.
#include <numbers>

#include "support/rendering.h"

namespace gloam::testing {
namespace {

TEST_P(Rendering, OpenLightIsAmbientPlusColourTimesFalloff) {
    gloam_environment environment = gloam_environment_defaults();
    environment.ambient = {0.1F, 0.2F, 0.3F};
    scene.set(environment);
    gloam_light_def light = lamp(40, 30, 50, 5);
    light.color = {1, 0.5F, 0.25F};
    light.intensity = 2;
    add(light);
    const Picture picture = draw(131, 77);
    for (int y = 0; y < 77; ++y) {
        for (int x = 0; x < 131; ++x) {
            const double weight = 2 * falloff(std::hypot(x + 0.5 - 40, y + 0.5 - 30), 50);
            ASSERT_NEAR(picture.pixel(x, y)[0], 0.1 + weight, 1e-5);
            ASSERT_NEAR(picture.pixel(x, y)[1], 0.2 + weight / 2, 1e-5);
            ASSERT_NEAR(picture.pixel(x, y)[2], 0.3 + weight / 4, 1e-5);
            ASSERT_EQ(picture.pixel(x, y)[3], 1);
        }
    }
}

TEST_P(Rendering, APenumbraMatchesItsClosedFormAtEveryAngle) {
    for (const double degrees : {0.0, 17.0, 45.0, 90.0, 135.0, 200.0}) {
        // The wall's corner is at the origin and the light 60 before it; the wall runs off to one side.
        const Point along = std::polar(1.0, degrees * std::numbers::pi / 180), light = -60.0 * along;
        scene = Scene();
        add(lamp(light.real(), light.imag(), 1e6, 15));
        add(chain({{0, 0}, {-500 * along.imag(), 500 * along.real()}}));
        const Picture picture = draw(160, 160, view_of({0, 0}, 1));
        for (int i = 0; i < 160 * 160; ++i) {
            const int x = i % 160, y = i / 160;
            const Point local = picture.world(x + 0.5, y + 0.5) / along;
            if (local.real() < 3) continue;
            const double open = std::clamp(0.5 - 60 * local.imag() / std::abs(local) / 30, 0.0, 1.0);
            ASSERT_NEAR(picture.red(x, y), open, 3e-4) << degrees << " degrees, at " << local;
        }
    }
}

TEST_P(Rendering, ACircleBeforeALargerSourceHidesItsShareOfIt) {
    add(lamp(0, 32.5, 1e6, 30));
    add(gloam_circle(100, 32.5, 4));
    const Picture picture = draw(400, 64);
    for (int x = 130; x < 400; ++x) ASSERT_NEAR(picture.red(x, 32), 1 - (x + 0.5) * 4 / (x - 99.5) / 30, 3e-4) << x;
}

TEST_P(Rendering, AHardEdgeIsAntiAliasedOverOnePixel) {
    add(lamp(0, 20.25, 1e6, 0));
    add(chain({{50, 20.25}, {50, 500}}));
    add(gloam_box(90.25, 5, 20, 6));
    const Picture picture = draw(128, 40);
    EXPECT_NEAR(picture.red(70, 19), 1, 1e-3);
    EXPECT_NEAR(picture.red(70, 20), 0.25, 1e-3);
    EXPECT_NEAR(picture.red(70, 21), 0, 1e-3);
    EXPECT_NEAR(picture.red(79, 5), 1, 1e-3);
    EXPECT_NEAR(picture.red(80, 5), 0.25, 1e-3);  // The box's own outline.
    EXPECT_NEAR(picture.red(81, 5), 0, 1e-3);
}

TEST_P(Rendering, APostSmallerThanAPixelCasts) {
    add(lamp(8, 40.5, 1e6, 0));
    add(gloam_circle(40, 40.5, 0.1));
    const Picture picture = draw(400, 80);
    EXPECT_EQ(picture.red(300, 40), 0);
    EXPECT_TRUE(is_exact(picture, scene));
}

TEST_P(Rendering, ARoomOfTilesIsWatertight) {
    for (const double side : {16.0, 15.3}) {
        for (const gloam_vec2 at : Points{{48, 40}, {17, 17}, {2 * side, 2 * side}, {70, 22.1}}) {
            for (const double radius : {0.0, 0.7, 9.0}) {
                scene = Scene();
                add_tiles({"######", "#    #", "#    #", "#    #", "######"}, side);
                add(lamp(at.x, at.y, 1000, radius));
                const Picture picture = draw(200, 200);
                EXPECT_GT(picture.red(48, 48), 0.9);
                EXPECT_EQ(picture.brightest(int(5 * side) + 1, 0, 200, 200), 0) << at.x << " " << radius;
                EXPECT_EQ(picture.brightest(0, int(4 * side) + 1, 200, 200), 0) << at.x << " " << radius;
            }
        }
    }
}

TEST_P(Rendering, ARoomOfSeparateChainsIsWatertight) {
    const Points corners{{20.3, 20.1}, {90.7, 24.9}, {86.2, 70.5}, {22.6, 66.4}};
    for (size_t i = 0; i < 4; ++i) add(chain({corners[i], corners[(i + 1) % 4]}));
    const gloam_id light = add(lamp(0, 0, 1000, 2));
    for (const gloam_vec2 at : Points{{50, 45}, {24, 24}, {25, 63}, {84, 67}}) {
        scene.move(light, at);
        const Picture picture = draw(200, 150);
        EXPECT_EQ(picture.brightest(92, 0, 200, 150), 0);
        EXPECT_EQ(picture.brightest(0, 72, 200, 150), 0);
    }
}

TEST_P(Rendering, OverlappingOccludersActAsTheirUnion) {
    add(lamp(10, 50, 400, 8));
    const gloam_id whole = add(gloam_box(60, 50, 20, 40));
    const Picture expected = draw(200, 100);
    scene.remove(whole);
    add(gloam_box(60, 42, 20, 24));
    add(gloam_box(60, 58, 20, 24));
    add(gloam_box(60, 58, 20, 24));
    add(gloam_circle(60, 50, 7));
    EXPECT_LT(largest_difference(draw(200, 100), expected), 1e-3);
}

TEST_P(Rendering, AConcavePolygonIsTheSameHoweverItIsGiven) {
    add(lamp(20, 45, 400, 6));
    const Points hook{{0, -25}, {40, -25}, {40, 25}, {0, 25}, {0, 15}, {30, 12}, {28, -15}, {0, -10}};
    const auto drawn_with = [&](const Points& points, double rotation, gloam_vec2 scale) {
        gloam_occluder_def def = polygon(points);
        def.position = {70, 50};
        def.rotation = rotation;
        def.scale = scale;
        const gloam_id id = add(def);
        Picture picture = draw(200, 100);
        EXPECT_TRUE(is_exact(picture, scene, 0.002, 3));
        scene.remove(id);
        return picture;
    };
    Points mirrored, turned;
    for (const gloam_vec2 point : hook) mirrored.push_back({-point.x, point.y}), turned.push_back({point.y, -point.x});
    const Picture expected = drawn_with(hook, 0, {1, 1});
    EXPECT_LT(largest_difference(drawn_with({hook.rbegin(), hook.rend()}, 0, {1, 1}), expected), 1e-3);
    EXPECT_LT(largest_difference(drawn_with(mirrored, 0, {-1, 1}), expected), 1e-3);
    EXPECT_LT(largest_difference(drawn_with(turned, 90, {1, 1}), expected), 1e-3);
}

TEST_P(Rendering, DegenerateOutlinesAreAcceptedAndCast) {
    add(lamp(10, 60, 400, 4));
    add(polygon({{40, 10}, {70, 40}, {70, 10}, {40, 40}}));
    add(polygon({{50, 50}, {50, 50}, {60, 50}, {60, 60}, {60, 60}, {50, 50}}));
    add(polygon({{50, 70}, {55, 75}, {60, 80}}));
    add(chain({{40, 90}, {40, 90}, {60, 110}, {60, 90}, {40, 110}}));
    add(chain({{30, 60}, {30, 60}}));
    add(gloam_box(100, 100, 0, 10));
    EXPECT_TRUE(is_exact(draw(160, 120), scene, 0.005));
}

TEST_P(Rendering, WallsInLineWithTheLightDoNotFlicker) {
    add(chain({{40, 40}, {60, 40}, {80, 40}}));
    add(gloam_box(110, 50, 20, 20));
    add(gloam_box(140, 30, 20, 20));
    const gloam_id light = add(lamp(10, 40, 400, 5));
    const Picture in_line = draw(200, 80);
    EXPECT_TRUE(is_exact(in_line, scene));
    for (const double offset : {-1e-9, 1e-9, -1e-4, 1e-4}) {
        scene.move(light, {10, 40 + offset});
        EXPECT_LT(largest_difference(draw(200, 80), in_line), 1e-3);
    }
}

TEST_P(Rendering, ManyGapsInOnePenumbraAddUpExactly) {
    add(lamp(50, 100, 2000, 45));
    for (int post = 0; post < 60; ++post) add(gloam_box(130 + post % 3 * 4, 40 + post * 2.0, 0.5, 0.8));
    EXPECT_TRUE(is_exact(draw(512, 200), scene, 0.002, 97));
}

TEST_P(Rendering, AKeyholeInACrowdPassesLight) {
    add(lamp(20, 100.5, 2000, 0));
    add(gloam_box(60, 0.48, 4, 200));
    add(gloam_box(60, 200.52, 4, 200));
    Dice dice(1);
    for (int i = 0; i < 900; ++i) add(gloam_circle(dice(80, 2000), dice(110, 400), 1));
    add(gloam_box(1500, 100.5, 4, 20));  // Only the keyhole's rays reach it.
    const Picture picture = draw(1600, 128);
    EXPECT_GT(picture.red(1400, 100), 0.9 * falloff(1380, 2000));
    EXPECT_EQ(picture.red(1400, 103), 0);
    EXPECT_EQ(picture.red(1550, 100), 0);
}

TEST_P(Rendering, EveryOneOfManyLightsShines) {
    for (int i = 0; i < 1500; ++i) {
        gloam_light_def light = lamp(16, 16, 1e6, 1);
        light.intensity = 1.0 / 64;
        add(light);
    }
    add(gloam_circle(40, 40, 3));
    EXPECT_NEAR(draw(64, 64).red(50, 5), 1500.0 / 64, 1e-3);
}

}  // namespace
}  // namespace gloam::testing
