// Cameras, scales, and frames that follow one another.
#include "support/rendering.h"

namespace gloam::testing {
namespace {

/// A little scene of 160 x 120 `unit`s, from `origin`.
void add_yard(Scene& scene, double unit, gloam_vec2 origin) {
    const auto at = [&](double x, double y) { return gloam_vec2{origin.x + x * unit, origin.y + y * unit}; };
    scene.add(lamp(at(30, 50).x, at(30, 50).y, 300 * unit, 9 * unit));
    scene.add(gloam_circle(at(70, 30).x, at(70, 30).y, 4 * unit));
    for (int i = 0; i < 4; ++i) scene.add(gloam_box(at(80, 0).x, at(0, 60 + 10 * i).y, 10 * unit, 10 * unit));
    scene.add(chain({at(20, 80), at(40, 90), at(50, 80)}));
}

TEST_P(Rendering, ThePictureIsTheSameAtAnyScaleAndPlace) {
    add_yard(scene, 1, {0, 0});
    const Picture expected = draw(160, 120);
    EXPECT_TRUE(is_exact(expected, scene));
    for (const auto& [unit, offset] : {std::pair{1e-6, 0.0}, {1.0 / 37, -40.0}, {1.0, 1e5}, {1.0, -9e8}, {1e6, 0.0}}) {
        scene = Scene();
        add_yard(scene, unit, {offset, offset});
        const gloam_view view = view_of({offset + 80 * unit, offset + 60 * unit}, 1 / unit);
        EXPECT_LT(largest_difference(draw(160, 120, view), expected), 1e-3) << unit << " at " << offset;
    }
}

TEST_P(Rendering, TurnedAndZoomedViewsOfAnySizeAreEachRight) {
    add_yard(scene, 1, {0, 0});
    EXPECT_TRUE(is_exact(draw(300, 70, view_of({80, 60}, 1.7, 33)), scene));
    EXPECT_TRUE(is_exact(draw(33, 65, view_of({70, 70}, 0.4, -90)), scene));
    EXPECT_TRUE(is_exact(draw(1, 1, view_of({100, 22}, 1)), scene));
    EXPECT_TRUE(is_exact(draw(1100, 3, view_of({100, 40}, 8, 200)), scene));
}

TEST_P(Rendering, WhatIsOffScreenShinesAndCastsAtHighZoom) {
    add(lamp(-5000, 0, 20000, 0.002));
    add(chain({{-2500, 0}, {-2500, 1e8}}));
    const Picture picture = draw(64, 64, view_of({0, 0}, 8000));
    EXPECT_NEAR(picture.red(32, 2), falloff(5000, 20000), 1e-3);
    EXPECT_NEAR(picture.red(32, 39), falloff(5000, 20000) * (0.5 - 7.5 / 32), 1e-3);
    EXPECT_EQ(picture.red(32, 60), 0);
}

TEST_P(Rendering, ExtremeZoomsGiveTheLightOfThePlaceShown) {
    add(lamp(0, 0, 1e9, 1e6));
    add(chain({{1e8, 0}, {1e8, 1e9}}));
    EXPECT_NEAR(draw(8, 8, view_of({5e8, 0}, 1e9)).red(4, 4), falloff(5e8, 1e9) / 2, 1e-3);
    EXPECT_EQ(draw(8, 8, view_of({0, 0}, 1e-9)).brightest(0, 0, 3, 8), 0);
}

TEST_P(Rendering, NoCacheKeepsAWallThatHasChanged) {
    Dice dice(5);
    add(lamp(-10, 30, 300, 4));
    add(lamp(70, -12, 300, 0));
    const auto tile = [&] { return bleeding(gloam_box(8 + 16 * dice.below(6), 8 + 16 * dice.below(4), 16, 16), 12); };
    std::vector<gloam_id> tiles(10);
    for (gloam_id& id : tiles) id = add(tile());
    const std::unique_ptr<Backend> forgetful = make_backend(GetParam());  // It sees another scene between frames.
    for (int frame = 0; frame < 40; ++frame) {
        const int edits = frame % 10 == 9 ? 400 : 1;  // Now and then, more than the scene remembers.
        for (int edit = 0; edit < edits; ++edit) {
            gloam_id& id = tiles[dice.below(10)];
            switch (dice.below(4)) {
                case 0: scene.move(id, tile().position); break;
                case 1: scene.enable(id, dice.below(2)); break;
                case 2: scene.set(id, bleeding(tile(), dice.below(2) * 12)); break;
                default: scene.remove(id), id = add(tile());
            }
        }
        const Picture kept = draw(112, 80);
        Picture fresh = kept;
        forgetful->render(Scene(), nullptr, gloam_image_packed(fresh.rgba.data(), 1, 1, GLOAM_FORMAT_RGBA32F));
        forgetful->render(scene, nullptr, gloam_image_packed(fresh.rgba.data(), 112, 80, GLOAM_FORMAT_RGBA32F));
        ASSERT_LT(largest_difference(kept, fresh), 1e-4) << "frame " << frame;
    }
}

TEST_P(Rendering, ChildrenCastWhereTheirParentsPutThem) {
    gloam_occluder_def hub = gloam_circle(80, 60, 6);
    hub.rotation = 30;
    hub.scale = {2, 1};
    gloam_occluder_def blade = gloam_box(15, 0, 10, 4);
    blade.parent = add(hub);
    blade.rotation = 20;
    add(blade);
    gloam_light_def light = lamp(-25, 10, 150, 3);
    light.parent = blade.parent;
    add(light);
    EXPECT_TRUE(is_exact(draw(160, 120), scene));
    scene.place(blade.parent, {70, 50}, 200);
    EXPECT_TRUE(is_exact(draw(160, 120), scene));
    scene.enable(blade.parent, false);
    EXPECT_EQ(draw(160, 120).brightest(0, 0, 160, 120), 0);
}

TEST_P(Rendering, TheGridViewShowsLitDarkAndPenumbraSquares) {
    add(lamp(10, 64, 1000, 10));
    add(chain({{64, 64}, {64, 1000}}));
    gloam_view view = view_of({128, 80}, 1);
    view.debug = GLOAM_DEBUG_GRID;
    const Picture picture = draw(256, 160, view);
    const float *amber = picture.pixel(30, 30), *blue = picture.pixel(150, 150), *magenta = picture.pixel(202, 66);
    EXPECT_TRUE(amber[0] > amber[1] && amber[1] > amber[2]);
    EXPECT_TRUE(blue[2] > blue[1] && blue[1] > blue[0]);
    EXPECT_TRUE(magenta[0] > magenta[2] && magenta[2] > magenta[1]);
}

}  // namespace
}  // namespace gloam::testing
