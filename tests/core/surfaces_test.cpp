// Heights, glass, and occluders that do not shade themselves.
#include "support/random_scenes.h"

namespace gloam::testing {
namespace {

gloam_occluder_def tall(gloam_occluder_def occluder, double height) {
    occluder.height = height;
    return occluder;
}

gloam_occluder_def glass(gloam_occluder_def occluder, gloam_color tint) {
    occluder.tint = tint;
    return occluder;
}

TEST_P(Rendering, ShadowsLengthenAsTheSunSinksAndLowTopsAreLit) {
    add(tall(gloam_box(30, 20, 20, 400), 20));
    add(tall(gloam_box(120, 35, 140, 10), 10));
    gloam_light_def sun = gloam_directional_light(0, 0);
    const gloam_id id = add(sun);
    for (const int length : {20, 40, 100}) {
        sun.elevation = std::arg(Point(length, 20)) * 180 / std::acos(-1);
        scene.set(id, sun);
        const Picture picture = draw(160, 40);
        for (int x = 0; x < 160; ++x) ASSERT_NEAR(picture.red(x, 10), x >= 40 && x < 40 + length ? 0 : 1, 0.002) << x;
        for (int x = 50; x < 160; ++x) ASSERT_NEAR(picture.red(x, 35), x < 40 + length / 2 ? 0 : 1, 0.002) << x;
    }
}

TEST_P(Rendering, ALampsShadowEndsWhereItsRaysReachTheFloor) {
    gloam_light_def light = lamp(0, 20, 1e5, 0);
    light.height = 30;
    const gloam_id id = add(light);
    add(tall(gloam_box(30, 20, 20, 400), 20));
    const Picture picture = draw(160, 40);
    for (int x = 0; x < 160; ++x) ASSERT_NEAR(picture.red(x, 5), x >= 40 && x < 120 ? 0 : 1, 0.002) << x;
    light.height = 19;
    scene.set(id, light);
    EXPECT_EQ(draw(160, 40).brightest(21, 0, 160, 40), 0);
}

TEST_P(Rendering, GlassTintsOnceForEachOccluder) {
    add(lamp(0, 20, 1e5, 5));
    add(glass(polygon({{20, -99}, {60, -99}, {60, 99}, {50, 99}, {50, -90}, {30, -90}, {30, 99}, {20, 99}}),
              {0.5F, 1, 0}));
    add(glass(chain({{80, -99}, {80, 99}}), {0.5F, 0.25F, 1}));
    const Picture picture = draw(100, 40);
    for (const int x : {25, 40, 55, 70}) EXPECT_NEAR(picture.red(x, 20), 0.5, 1e-4) << x;
    EXPECT_NEAR(picture.pixel(90, 20)[0], 0.25, 1e-4);
    EXPECT_NEAR(picture.pixel(90, 20)[1], 0.25, 1e-4);
    EXPECT_EQ(picture.pixel(90, 20)[2], 0);
}

TEST_P(Rendering, WhatSparesItsOwnInsideIsStillShadedByOthers) {
    add(lamp(0, 20, 1e5, 0));
    const Points comb{{20, -99}, {60, -99}, {60, 99}, {50, 99}, {50, -90}, {30, -90}, {30, 99}, {20, 99}};
    gloam_occluder_def shape = polygon(comb);
    shape.self_shadow = false;
    add(shape);
    add(gloam_box(10, 24, 2, 4));
    const Picture picture = draw(100, 40);
    for (const int x : {15, 25, 55}) EXPECT_NEAR(picture.red(x, 10), 1, 1e-4) << x;
    for (const int x : {40, 70}) EXPECT_EQ(picture.red(x, 10), 0) << x;
    EXPECT_EQ(picture.red(25, 30), 0);
}

/// One light of any type, and shapes with any mixture of the three properties. Those that do not stop the light
/// may lie on its source.
void add_unusual_scene(Scene& scene, unsigned seed, int count) {
    Dice dice(seed);
    const Point center(dice(30, 130), dice(30, 90)), half = std::polar(dice(3, 30), dice(0, 7));
    std::vector<Disc> sources;
    if (seed % 4 == 0) scene.add(gloam_directional_light(dice(0, 360), dice.below(3) * dice(0, 5) * dice(0, 5)));
    if (seed % 4 == 1) sources = add_line_light(scene, center - half, center + half, 600);
    if (seed % 4 >= 2) {
        sources = {{center, dice.below(4) * dice(0, 7)}};
        scene.add(lamp(center.real(), center.imag(), 600, sources[0].radius));
    }
    gloam_id id = 0;
    gloam_light_def light = gloam_light_defaults();
    gloam_light_list(scene, &id, 1);
    scene.get(id, light);
    light.height = 40;
    light.elevation = dice(15, 60);
    scene.set(id, light);

    for (int i = 0; i < count; ++i) {
        const int traits = count == 1 ? 1 + dice.below(7) : dice.below(8);
        const bool over_source = traits & 3 && dice.below(4) == 0;
        const Point place =
            over_source ? center + std::polar(dice(0, 20), dice(0, 7)) : Point(dice(10, 150), dice(10, 110));
        id = add_shape(scene, dice, {place, dice(4, 24)}, traits & 3 ? std::vector<Disc>() : sources);
        gloam_occluder_def shape = gloam_occluder_defaults(GLOAM_OCCLUDER_BOX);
        if (!id || scene.get(id, shape) != GLOAM_OK) continue;
        if (traits & 1) shape.height = 5 * (1 + dice.below(7));
        if (traits & 2) shape.tint = {float(dice(0, 0.8)), float(dice(0, 1)), 1};
        shape.self_shadow = !(traits & 4);
        scene.set(id, shape);
    }
}

TEST_P(Rendering, LoneUnusualShapesMatchTheReferenceClosely) {
    for (unsigned seed = 0; seed < 120; ++seed) {
        scene = Scene();
        add_unusual_scene(scene, seed, 1);
        EXPECT_TRUE(is_exact(draw(160, 120), scene, 0.004, 11, 1)) << "seed " << seed;
    }
}

TEST_P(Rendering, LowCirclesMatchTheReferenceClosely) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        scene = Scene();
        const double softness = dice.below(3) * dice(0, 4) * dice(0, 4);
        gloam_light_def light =
            seed % 2 ? lamp(10, 10, 900, softness) : gloam_directional_light(dice(20, 70), 3 * softness);
        light.height = dice(21, 90);
        light.elevation = dice(15, 80);
        add(light);
        add(tall(gloam_circle(dice(50, 70), dice(45, 60), dice(1, 4) * dice(1, 5)), 20));
        EXPECT_TRUE(is_exact(draw(128, 128), scene, 0.004, 7)) << "seed " << seed;
    }
}

TEST_P(Rendering, HeapsOfUnusualShapesMatchTheReference) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        scene = Scene();
        add_unusual_scene(scene, seed, 14);
        const gloam_view view = view_of({80, 60}, seed % 3 ? 1 : 1.4, seed % 5 ? 0 : 30);
        EXPECT_TRUE(is_exact(draw(160, 120, view), scene, 0.025, 29, 1)) << "seed " << seed;
    }
}

TEST_P(Rendering, ACrowdOfLowThingsHidesNothingBehindIt) {
    for (unsigned seed = 0; seed < 4; seed += 2) {
        scene = Scene();
        add_unusual_scene(scene, seed, 3);
        for (int i = 0; i < 900; ++i) {
            const int row = i / 30;
            if (i % 7 < 3) continue;
            add(tall(gloam_box(i % 30 * 8 - 40, row * 8 - 60, 8, 8), 2 + row % 2 * 3));
        }
        ASSERT_TRUE(is_exact(draw(160, 120), scene, 0.025, 97, 1)) << "seed " << seed;
    }
}

}  // namespace
}  // namespace gloam::testing
