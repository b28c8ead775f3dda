// Exposure, tone, dither, blur, bands, the vignette and snapping, against their closed forms.
#include "look/support.h"

namespace gloam::testing {
namespace {

TEST_P(Rendering, ExposureDoublesWithEachStopAndARawViewIgnoresTheLook) {
    add(lamp(30, 20, 70, 4));
    add(gloam_circle(50, 30, 5));
    set_ambient(scene, {0.1F, 0.2F, 0.3F});
    const Picture plain = draw(101, 70);
    set_look(scene, &gloam_look::exposure, 2);
    const Picture exposed = draw(101, 70);
    for (size_t i = 0; i < plain.rgba.size(); ++i)
        ASSERT_NEAR(exposed.rgba[i], plain.rgba[i] * (i % 4 == 3 ? 1 : 4), 1e-3);

    for (const auto field : {&gloam_look::blur, &gloam_look::bands, &gloam_look::pixel_size}) set_look(scene, field, 3);
    set_look(scene, &gloam_look::vignette, 1);
    gloam_view raw = plain.view;
    raw.raw = true;
    EXPECT_LT(largest_difference(draw(101, 70, raw), plain), 1e-3);
}

TEST_P(Rendering, TheClampedToneCutsEachChannelOffAlone) {
    set_ambient(scene, {4, 1, float(linear_of(240))});
    set_look(scene, &gloam_look::tone, GLOAM_TONE_CLAMP);
    const Bytes bytes = bytes_of(*backend, scene, 8, 8);
    for (size_t i = 0; i < bytes.size(); ++i) ASSERT_EQ(bytes[i], i % 4 == 2 ? 240 : 255);
}

TEST_P(Rendering, DitherKeepsTheMeanOfDarkLightAndEveryExactValue) {
    for (int i = 0; i < 40; ++i) {
        const float level = float(i) * 0.00037F;
        set_ambient(scene, {level, level, level});
        const Bytes bytes = bytes_of(*backend, scene, 4, 4);
        double mean = 0;
        for (size_t byte = 0; byte < bytes.size(); byte += 4) mean += bytes[byte] / 16.0;
        ASSERT_NEAR(mean, srgb_steps(level), 0.13);
    }
    set_look(scene, &gloam_look::tone, GLOAM_TONE_CLAMP);
    for (int value = 0; value < 256; ++value) {
        set_ambient(scene, {float(linear_of(value)), 0, 0});
        const Bytes bytes = bytes_of(*backend, scene, 4, 4);
        for (size_t byte = 0; byte < bytes.size(); byte += 4) ASSERT_EQ(bytes[byte], value);
    }
}

TEST_P(Rendering, TheDitherPatternIsFixedToTheImageAndCanBeSwitchedOff) {
    set_ambient(scene, {0.0005F, 0.001F, 0.002F});
    const Bytes still = bytes_of(*backend, scene, 70, 70);
    const gloam_view moved = view_of({-13, 6}, 1);
    EXPECT_EQ(bytes_of(*backend, scene, 70, 70, &moved), still);
    set_look(scene, &gloam_look::blur, 2);
    EXPECT_EQ(bytes_of(*backend, scene, 70, 70, &moved), still);
    set_look(scene, &gloam_look::dither, false);
    const Bytes flat = bytes_of(*backend, scene, 70, 70);
    EXPECT_TRUE(std::equal(flat.begin() + 4, flat.end(), flat.begin()));
    EXPECT_NE(flat, still);
}

TEST_P(Rendering, BlurTurnsAnEdgeIntoAGaussianAtAnyScale) {
    add(lamp(-50, 0, 1e6, 0));
    add(gloam_box(5000, 0, 1e4, 1e4));
    for (const auto& [deviation, zoom, turn] :
         {std::array{2.0, 1.0, 0.0}, {3.0, 1.0, 90.0}, {5.0, 1.0, 0.0}, {8.0, 3.0, 30.0}, {200.0, 1.0, -70.0}}) {
        set_look(scene, &gloam_look::blur, deviation);
        const double width = deviation;
        EXPECT_LT(largest_error(draw(130, 75, view_of({3.3, 7.1}, zoom, turn)),
                                [&](Point at) { return normal_share(-at.real() / width); }),
                  0.008)
            << deviation;
    }
}

TEST_P(Rendering, BandsAreFlatStepsAboveAnUntouchedAmbient) {
    gloam_light_def light = lamp(0, 0, 100, 0);
    light.color = {1, 0.5F, 0};
    add(light);
    set_ambient(scene, {0.01F, 0.02F, 0.03F});
    set_look(scene, &gloam_look::bands, 4);
    const Picture picture = draw(120, 1);
    for (int x = 0; x < picture.width; ++x) {
        const double level = std::pow(std::round(std::sqrt(falloff(std::hypot(x + 0.5, 0.5), 100)) * 4) / 4, 2);
        ASSERT_NEAR(picture.pixel(x, 0)[0], 0.01 + level, 1e-5) << x;
        ASSERT_NEAR(picture.pixel(x, 0)[1], 0.02 + level / 2, 1e-5);
        ASSERT_NEAR(picture.pixel(x, 0)[2], 0.03, 1e-5);
    }
}

TEST_P(Rendering, TheVignetteFollowsTheViewAPointOrAnObject) {
    set_ambient(scene, {1, 1, 1});
    set_look(scene, &gloam_look::vignette, 0.8);
    const auto error_round = [&](Point center) {
        return largest_error(draw(120, 90, view_of({500, 300}, 2, 20)), [&](Point at) {
            const double share = std::clamp((std::abs(at - center) * 2 / 75 - 0.3) / 0.7, 0.0, 1.0);
            return 1 - 0.8 * share * share * (3 - 2 * share);
        });
    };
    EXPECT_LT(error_round({500, 300}), 1e-4);
    set_look(scene, &gloam_look::vignette_point, {510, 290});
    set_look(scene, &gloam_look::vignette_at_point, true);
    EXPECT_LT(error_round({510, 290}), 1e-4);
    const gloam_id player = add(gloam_circle(0, 0, 1));
    set_look(scene, &gloam_look::vignette_target, player);
    scene.move(player, {480, 305});
    EXPECT_LT(error_round({480, 305}), 1e-4);
    scene.remove(player);
    EXPECT_LT(error_round({510, 290}), 1e-4);
}

TEST_P(Rendering, SnappedLightIsThatOfEachArtPixelsCentreWhereverTheCameraIs) {
    add(lamp(1003, -20, 60, 0));
    set_look(scene, &gloam_look::pixel_size, 2);
    for (const gloam_view& view :
         {view_of({1000, -21}, 3), view_of({1000.37, -20.81}, 2.5), view_of({990.2, -3}, 2, 33)}) {
        const Picture picture = draw(133, 71, view);
        int wrong = 0;
        for (int i = 0; i < picture.width * picture.height; ++i) {
            const int x = i % picture.width, y = i / picture.width;
            const Point at = picture.world(x + 0.5, y + 0.5);
            const Point center(std::floor(at.real() / 2) * 2 + 1, std::floor(at.imag() / 2) * 2 + 1);
            const Point offset = at - center;
            const bool is_on_border = std::max(std::abs(offset.real()), std::abs(offset.imag())) > 0.995;
            wrong +=
                !is_on_border && std::abs(picture.red(x, y) - falloff(std::abs(center - Point(1003, -20)), 60)) > 1e-3;
        }
        EXPECT_EQ(wrong, 0) << view.zoom;
    }
}

TEST_P(Rendering, AnyLookGivesFiniteLightAtAnySizeAndZoom) {
    add(lamp(3, 2, 50, 2));
    add(gloam_circle(8, 4, 2));
    add(gloam_box(-5, 0, 3, 1e6));
    add(glowing_circle(0, 0, 3));
    add(glowing_box(0, 9, 1e9, 1));
    set_ambient(scene, {0.5F, 0.5F, 0.5F});
    Dice dice(5);
    const auto sometimes = [&](double value) { return dice.below(2) ? value : 0; };
    const auto any_length = [&] { return sometimes(std::pow(10, dice(-3, dice.below(4) ? 2 : 9))); };
    for (int round = 0; round < 150; ++round) {
        gloam_look look = gloam_look_defaults();
        look.blur = any_length();
        look.bloom = sometimes(2);
        look.bloom_blur = any_length();
        look.pixel_size = any_length();
        look.resolution = 1 - sometimes(dice(0, 0.875));
        look.vignette = sometimes(0.5);
        look.vignette_outer = sometimes(1);
        ASSERT_EQ(scene.set(look), GLOAM_OK);
        const gloam_view view = view_of({dice(-9, 9), dice(-9, 9)}, std::pow(10, dice(-3, 4)), sometimes(dice(0, 360)));
        const Picture picture = draw(1 + dice.below(90), 1 + dice.below(90), view);
        ASSERT_GE(largest_error(picture, [](Point) { return 0.0; }), 0.249) << round;
        ASSERT_LT(largest_error(picture, [](Point) { return 4.0; }), 3.76) << round;
    }
}

TEST(Look, BadValuesAreNamedAndChangeNothing) {
    Scene scene;
    gloam_look look = gloam_look_defaults();
    look.exposure = 1;
    look.resolution = 0;
    EXPECT_EQ(scene.set(look), GLOAM_BAD_ARGUMENT);
    EXPECT_STREQ(scene.error(), "resolution must be from 0.125 to 1, not 0");
    look.resolution = 1;
    look.vignette_target = 7;
    EXPECT_EQ(scene.set(look), GLOAM_STALE_HANDLE);
    gloam_look_get(scene, &look);
    EXPECT_EQ(look.exposure, 0);
}

}  // namespace
}  // namespace gloam::testing
