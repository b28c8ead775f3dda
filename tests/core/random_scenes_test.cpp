// Seeded scenes against the brute-force reference.
#include <numbers>

#include "support/random_scenes.h"

namespace gloam::testing {
namespace {

/// Many lights and shapes meet in a pixel here, and anti-aliasing treats each on its own.
constexpr double kTolerance = 0.025;

TEST_P(Rendering, RandomShapesMatchTheReference) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        scene = Scene();
        const std::vector<Disc> sources = add_lights(scene, dice, 2, {200, 150}, 400, 40);
        for (int i = 0; i < 25; ++i)
            add_shape(scene, dice, {{dice(0, 200), dice(0, 150)}, dice(1, 6) * dice(0.2, 6)}, sources);
        const gloam_view view = view_of({100, 75}, dice(0.7, 2), seed % 2 ? dice(0, 360) : 0);
        ASSERT_TRUE(is_exact(draw(200, 150, view), scene, kTolerance, 11)) << "seed " << seed;
    }
}

TEST_P(Rendering, RandomLoneShapesMatchTheReferenceClosely) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        scene = Scene();
        const double radius = dice.below(3) * dice(0, 12), size = dice(1, 7) * dice(1, 7),
                     gap = dice(0, 5) * dice(0, 5);
        add(lamp(60, 60, 500, radius));
        add_shape(scene, dice, {Point(60, 60) + std::polar(radius * 1.01 + size + gap + 0.2, dice(0, 1.6)), size}, {});
        ASSERT_TRUE(is_exact(draw(160, 160), scene, 0.002, 3)) << "seed " << seed;
    }
}

TEST_P(Rendering, RandomBleedingShapesMatchTheReference) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        scene = Scene();
        const std::vector<Disc> sources = add_lights(scene, dice, 1, {200, 150}, 400, 5);
        for (int i = 0; i < 30; ++i)
            add_shape(scene, dice, {{dice(0, 200), dice(0, 150)}, dice(4, 25)}, sources, i % 5 ? 15 : 0);
        ASSERT_TRUE(is_exact(draw(200, 150), scene, 0.08, 7)) << "seed " << seed;
    }
}

TEST_P(Rendering, ThicketsMatchTheReference) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Dice dice(seed);
        scene = Scene();
        const std::vector<Disc> sources = add_lights(scene, dice, 2, {600, 400}, 1200, 16);
        for (int thicket = 0; thicket < 9; ++thicket) {
            const Point center(dice(0, 600), dice(0, 400));
            for (int i = 0; i < 300; ++i) {
                const Point offset = std::polar(30 * std::sqrt(dice(0, 1)), dice(0, 7));
                add_shape(scene, dice, {center + offset, dice(0.6, 2.5)}, sources);
            }
        }
        ASSERT_TRUE(is_exact(draw(600, 400, view_of({300, 200}, 1, 25.0 * seed)), scene, kTolerance, 149))
            << "seed " << seed;
    }
}

TEST_P(Rendering, ALargeDungeonMatchesTheReference) {
    for (const double bleed : {0.0, 10.0}) {
        Dice dice(3);
        scene = Scene();
        std::vector<std::string> rows(40, std::string(60, ' '));
        for (size_t y = 0; y < 40; ++y) {
            for (size_t x = 0; x < 60; ++x) rows[y][x] = (x % 6 == 0 || y % 5 == 0) && dice.below(4) ? '#' : ' ';
        }
        add_tiles(rows, 10, bleed);
        add(lamp(335, 230, 900, 4));
        add(lamp(95, 75, 900, 0));
        ASSERT_TRUE(is_exact(draw(600, 400), scene, bleed > 0 ? 0.08 : kTolerance, 53));
    }
}

TEST_P(Rendering, ACaveOfTwoThousandCornersMatchesTheReference) {
    Dice dice(8);
    Points outline;
    for (int i = 0; i <= 2000; ++i) {
        const double angle = 2 * std::numbers::pi * (i % 2000) / 2000;
        const Point point = std::polar(130 + 50 * std::sin(7 * angle) + 8 * std::sin(61 * angle), angle);
        outline.push_back({point.real(), point.imag()});
    }
    for (const gloam_vec2 corner : Points{{300, 0}, {300, -300}, {-300, -300}, {-300, 300}, {300, 300}, {300, 0}}) {
        outline.push_back(corner);  // The rock round it, as one polygon with a slit.
    }
    gloam_occluder_def rock = polygon(outline);
    rock.position = {200, 200};
    rock.rotation = 12;
    add(rock);
    add(lamp(230, 170, 500, 10));
    EXPECT_TRUE(is_exact(draw(400, 400), scene, kTolerance, 797));
}

}  // namespace
}  // namespace gloam::testing
