// The light map at a reduced resolution.
#include "look/support.h"

namespace gloam::testing {
namespace {

/// Negative inside the convex polygon.
double distance_outside(const Points& corners, Point at) {
    double distance = -1e9;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Point from(corners[i].x, corners[i].y),
            to(corners[(i + 1) % corners.size()].x, corners[(i + 1) % corners.size()].y);
        distance = std::max(distance, -((at - from) / (to - from)).imag() * std::abs(to - from));
    }
    return distance;
}

TEST_P(Rendering, ReducedLightStopsAtTheVeryPixelOfAWallWithoutThickness) {
    add(lamp(-30, -45, 1e5, 3));
    Dice dice(3);
    for (int round = 0; round < 40; ++round) {
        // Whole numbers put walls exactly on texels and pixels.
        const bool is_round_numbered = round % 2 == 0;
        const auto near = [&](double value) { return is_round_numbered ? value + dice.below(5) : value + dice(-6, 6); };
        const double left = near(-60), top = near(-70), right = near(20), bottom = near(0);
        const Points room{{left, top}, {right, is_round_numbered ? top : near(-70)}, {right, bottom}, {left, bottom}};
        Points outline = room;
        outline.push_back(room[0]);
        const gloam_id walls = add(chain(outline));
        set_look(scene, &gloam_look::resolution, is_round_numbered ? 1.0 / (2 + round / 2 % 3) : dice(0.125, 0.9));
        const gloam_view view = is_round_numbered
                                    ? view_of({-20 + dice.below(4) / 2.0, -30}, 1)
                                    : view_of({dice(-25, -15), dice(-35, -25)}, dice(1, 1.4), dice(0, 360));
        const Picture picture = draw(160, 150, view);
        int dark_inside = 0;
        for (int i = 0; i < picture.width * picture.height; ++i) {
            const int x = i % picture.width, y = i / picture.width;
            const double outside = distance_outside(room, picture.world(x + 0.5, y + 0.5));
            ASSERT_LT(outside > 0.01 ? picture.red(x, y) : 0, 1e-4) << "round " << round << " at " << x << ", " << y;
            dark_inside += outside < -0.1 && picture.red(x, y) < 0.99;
        }
        EXPECT_LE(dark_inside, is_round_numbered ? 0 : 60) << round;
        scene.remove(walls);
    }
}

TEST_P(Rendering, ReducedLightStaysOutOfSolidsAndOfWhatThinBleedingOnesHide) {
    add(lamp(20, 50, 1e5, 5));
    add(gloam_circle(50, 40, 13));
    for (int tile = -5; tile < 40; ++tile) add(bleeding(gloam_box(102, tile * 4, 4, 4), 30));
    set_look(scene, &gloam_look::resolution, 0.25);
    const Picture picture = draw(150, 100);
    EXPECT_LT(picture.brightest(104, 0, 150, 100), 1e-4);
    EXPECT_LT(largest_error(picture,
                            [&](Point at) {
                                const double red = picture.red(int(at.real()), int(at.imag()));
                                return std::abs(at - Point(50, 40)) < 13 ? 0 : red;
                            }),
              1e-4);
    EXPECT_GT(picture.red(36, 43), 0.99);
    EXPECT_GT(picture.red(99, 90), 0.99);
}

TEST_P(Rendering, ReducedLightIsCloseToTheFullAndHasNoSeamsInBleedingTiles) {
    add(lamp(60, 20, 200, 20));
    add(gloam_circle(100, 40, 9));
    add_tiles({"", "", "", "", "", "############", "############", "############"}, 16, 40);
    const Picture full = draw(190, 125);
    set_look(scene, &gloam_look::resolution, 0.5);
    const Picture reduced = draw(190, 125);
    double total = 0, deep_in_wall = 0;
    for (int i = 0; i < full.width * full.height; ++i) {
        const int x = i % full.width, y = i / full.width;
        const double error = std::abs(reduced.red(x, y) - full.red(x, y));
        total += error;
        if (y > 86 && x > 6 && x < 100) deep_in_wall = std::max(deep_in_wall, error);
    }
    EXPECT_LT(total / (full.width * full.height), 0.003);
    EXPECT_LT(deep_in_wall, 0.01);
}

}  // namespace
}  // namespace gloam::testing
