// Lights on and in walls, and light that bleeds into them.
#include "support/rendering.h"

namespace gloam::testing {
namespace {

const std::vector<std::string> kTwoRooms{"#########", "#   #   #", "#   #   #", "#   #   #", "#########"};

double faded(double depth, double bleed) {
    const double share = std::clamp(depth / bleed, 0.0, 1.0);
    return 1 - share * share * (3 - 2 * share);
}

TEST_P(Rendering, ATorchAgainstAWallLightsItsOwnRoomOnlyAtFullStrength) {
    add_tiles(kTwoRooms, 16);
    const gloam_id torch = add(lamp(0, 0, 300, 24));
    for (const gloam_vec2 at : Points{{60, 40}, {63.999, 40}, {64, 40}, {64, 32}, {64, 16}, {63, 63}}) {
        scene.move(torch, at);
        const Picture picture = draw(144, 80);
        EXPECT_EQ(picture.brightest(65, 0, 144, 80), 0) << at.x << ", " << at.y;
        for (const int x : {17, 40, 62}) {
            EXPECT_NEAR(picture.red(x, 30), falloff(std::hypot(x + 0.5 - at.x, 30.5 - at.y), 300), 1e-3) << at.x;
        }
    }
}

TEST_P(Rendering, ATorchChangesSmoothlyAsItNearsAWallAndItsShadowsStaySoft) {
    add(chain({{100, -500}, {100, 500}}));
    add(gloam_box(50, 60, 10, 40));
    const gloam_id torch = add(lamp(88, 40, 1000, 10));
    Picture before = draw(128, 80);
    for (int step = 1; step < 48; ++step) {
        scene.move(torch, {88 + step / 4.0, 40});
        const Picture after = draw(128, 80);
        ASSERT_LT(largest_difference(before, after), 0.04) << step;
        ASSERT_EQ(after.brightest(101, 0, 128, 80), 0);
        before = after;
    }
    int in_penumbra = 0;
    for (int y = 0; y < 80; ++y) in_penumbra += before.red(5, y) > 0.05 && before.red(5, y) < 0.9;
    EXPECT_GE(in_penumbra, 8);
}

TEST_P(Rendering, ALightInsideASolidIsDarkEvenOnASeam) {
    add_tiles({"##", "##"}, 16, 8);
    add(gloam_circle(60, 20, 10));
    add(polygon({{10, 40}, {50, 40}, {50, 60}, {30, 48}, {10, 60}}));
    for (const gloam_vec2 at : Points{{8, 8}, {16, 8}, {16, 16}, {1, 1}, {68, 20}, {30, 44}})
        add(lamp(at.x, at.y, 100, 6));
    EXPECT_EQ(draw(80, 64).brightest(0, 0, 80, 64), 0);
}

TEST_P(Rendering, ALanternIgnoresItsCarrierButOtherLightsDoNot) {
    const gloam_id player = add(gloam_box(40, 40, 20, 20));
    add(gloam_box(60, 40, 20, 10));  // Touching, so that without the player one more face is exposed.
    gloam_light_def lantern = lamp(0, 0, 200, 3);
    lantern.parent = player;
    add(lantern);
    add(lamp(40, 5, 200, 2));
    const Picture picture = draw(128, 96);
    EXPECT_NEAR(picture.red(40, 70), falloff(std::hypot(0.5, 30.5), 200), 1e-3);
    EXPECT_TRUE(is_exact(picture, scene));
}

TEST_P(Rendering, BleedFadesOverItsDepthAlongTheRay) {
    add(lamp(10, 50.5, 1e6, 4));
    add(bleeding(gloam_box(100, 50, 80, 400), 24));
    const Picture picture = draw(160, 100);
    for (const int y : {50, 80}) {
        for (int x = 60; x < 160; ++x) {
            const double depth = (x + 0.5 - 60) / (x + 0.5 - 10) * std::hypot(x + 0.5 - 10, y - 50);
            ASSERT_NEAR(picture.red(x, y), faded(depth, 24), 2e-3) << x << ", " << y;
        }
    }
}

TEST_P(Rendering, BleedingTilesAreOneWallWithoutSeamsOrTeeth) {
    add(lamp(30, 20, 400, 5));
    const gloam_id whole = add(bleeding(polygon({{80, 0}, {112, 0}, {112, 96}, {0, 96}, {0, 64}, {80, 64}}), 24));
    const Picture expected = draw(160, 128);
    EXPECT_TRUE(is_exact(expected, scene, 0.02, 3));
    scene.remove(whole);
    add_tiles({"     ##", "     ##", "     ##", "     ##", "#######", "#######"}, 16, 24);
    EXPECT_LT(largest_difference(draw(160, 128), expected), 1e-3);
    add(bleeding(gloam_box(88, 30, 16, 21), 24));  // And one more that overlaps them, flush with the face.
    EXPECT_LT(largest_difference(draw(160, 128), expected), 1e-3);
}

TEST_P(Rendering, BleedNeverComesOutBehindOrReachesTheNextWall) {
    add(bleeding(gloam_box(50, 50, 4, 400), 60));
    add(bleeding(gloam_box(60, 50, 10, 400), 60));
    for (const double radius : {0.0, 12.0}) add(lamp(30, 50, 400, radius));
    const Picture picture = draw(128, 100);
    EXPECT_GT(picture.red(50, 50), 1.8);
    EXPECT_EQ(picture.brightest(52, 0, 128, 100), 0);
}

TEST_P(Rendering, ASideNearlyInLineWithTheLightLeavesNoDarkLineRoundABleedingSolid) {
    add(lamp(0, 20, 1e6, 0));
    const gloam_id solid = add(gloam_circle(0, 99, 1));
    for (const double bleed : {5.0, 1e5}) {
        // Its top faces just away from the light, so the shadow on it is 0.001 deep for each unit along.
        scene.set(solid, bleeding(polygon({{100, 20.4}, {160, 20.7}, {160, 60}, {100, 60}}), bleed));
        const Picture picture = draw(160, 64);
        for (int x = 110; x < 160; ++x) {
            const double above = 0.004 * (x + 0.5), sliver = 0.001 * (x - 99.5);
            ASSERT_NEAR(picture.red(x, 20), bleed < 10 ? above : 1 - sliver, 0.01) << x;
        }
    }
}

TEST_P(Rendering, BleedEntersCirclesAloneOrTouching) {
    add(lamp(10, 60, 400, 2));
    add(bleeding(gloam_circle(70, 30, 18), 20));
    add(bleeding(gloam_circle(70, 85, 12), 20));
    add(bleeding(gloam_box(85, 90, 20, 30), 20));
    const Picture picture = draw(160, 128);
    EXPECT_GT(picture.red(58, 36), 0.5);
    EXPECT_TRUE(is_exact(picture, scene, 0.03));
}

}  // namespace
}  // namespace gloam::testing
