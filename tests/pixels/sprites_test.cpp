// A sprite casts what a box for each of its opaque pixels would.
#include "pixels/alpha.h"
#include "support/allocations.h"

namespace gloam::testing {
namespace {

const Alpha kCreature{"..####...#", ".##..##..#", ".#.#..#...", ".##..##.#.", "..####.#..",
                      "...##.#...", "#######...", "#..##....#", "..#..#....", ".##..##.##"};

/// Adds the sprite to `scene`, and the same as boxes to `boxes`.
gloam_id add_twins(Scene& scene, Scene& boxes, const Alpha& alpha, gloam_occluder_def sprite) {
    gloam_occluder_def root = sprite;
    root.type = GLOAM_OCCLUDER_CIRCLE;
    root.layers = 0;
    const gloam_id parent = boxes.add(root);
    for (int y = 0; y < alpha.height; ++y) {
        for (int x = 0; x < alpha.width; ++x) {
            gloam_occluder_def box = gloam_box(x + 0.5 - alpha.width / 2.0, y + 0.5 - alpha.height / 2.0, 1, 1);
            box.parent = parent;
            box.bleed = sprite.bleed;
            if (alpha.at(x, y) >= 128) boxes.add(box);
        }
    }
    sprite.image = scene.add(alpha.image());
    return scene.add(sprite);
}

gloam_occluder_def sprite_at(double x, double y, gloam_vec2 scale, double rotation = 0, gloam_id image = 0) {
    gloam_occluder_def sprite = gloam_sprite(x, y, image);
    sprite.scale = scale;
    sprite.rotation = rotation;
    return sprite;
}

TEST_P(Rendering, ASpriteCastsItsPixelsHoweverItIsPlaced) {
    const Points ends{{-5, -6}, {5, 6}};
    gloam_light_def line = gloam_line_light(ends.data(), 300);
    line.position = {14, 40};
    for (const gloam_light_def& light : {lamp(12, 30, 300, 5), gloam_directional_light(20, 6), line}) {
        for (const gloam_occluder_def& sprite : {sprite_at(64, 48, {4, 4}), sprite_at(60.3, 50, {-5, 3}, 31)}) {
            scene = Scene();
            Scene boxes;
            add(light);
            boxes.add(light);
            add_twins(scene, boxes, kCreature, sprite);
            EXPECT_TRUE(is_exact(draw(128, 96), boxes, 0.025, 13, 1)) << light.type << ", " << sprite.rotation;
        }
    }
}

TEST_P(Rendering, OverlappingSpritesOfNoiseAreTheirBoxes) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        scene = Scene();
        Scene boxes;
        for (int i = 0; i < 5; ++i) {
            const Alpha noise = Alpha(14, 11).paint([&](int, int) { return dice.below(seed % 3 ? 400 : 180) % 256; });
            const double scale = 4 + seed % 2;
            add_twins(scene, boxes, noise,
                      bleeding(sprite_at(dice(80, 150), dice(20, 100), {scale, i % 2 ? scale : -scale},
                                         seed % 2 * dice(0, 360)),
                               seed < 4 ? 0 : 6));
        }
        for (const gloam_light_def& light : {lamp(10, 60, 400, 7), lamp(215, 10, 400, 0)}) {
            add(light);
            boxes.add(light);
        }
        const Picture traced = draw(220, 120);
        std::swap(scene, boxes);
        const Picture boxed = draw(220, 120);
        double total = 0;
        for (size_t i = 0; i < traced.rgba.size(); i += 4) total += std::abs(traced.rgba[i] - boxed.rgba[i]);
        EXPECT_LT(total / (220 * 120), 0.0005) << seed;
    }
}

TEST_P(Rendering, ASpriteTakesHeightTintAndSelfShadowAsAPolygonDoes) {
    constexpr int kSteps = 12;
    Points corners{{-kSteps / 2.0, kSteps / 2.0}};
    for (int i = 0; i <= 2 * kSteps; ++i)
        corners.push_back({std::ceil(i / 2.0) - kSteps / 2.0, std::floor(i / 2.0) - kSteps / 2.0});
    const Alpha stairs = Alpha(kSteps, kSteps).paint([](int x, int y) { return x <= y ? 255 : 0; });
    const gloam_occluder_def plain = sprite_at(50.2, 40.3, {3, -2}, 20, add(stairs.image()));
    gloam_light_def light = lamp(110, 70, 300, 4);
    light.height = 30;
    add(light);
    std::array kinds{plain, plain, plain};
    kinds[0].height = 8;
    kinds[1].tint = {0.3F, 0.8F, 0.5F};
    kinds[2].self_shadow = false;
    for (gloam_occluder_def def : kinds) {
        const gloam_id id = add(def);
        const Picture traced = draw(120, 80);
        def.type = GLOAM_OCCLUDER_POLYGON;
        def.points = {corners.data(), corners.size()};
        ASSERT_EQ(scene.set(id, def), GLOAM_OK);
        EXPECT_LT(largest_difference(traced, draw(120, 80)), 0.002) << def.height << ", " << def.self_shadow;
        scene.remove(id);
    }
}

TEST_P(Rendering, PixelsThatTouchAtACornerLetNoLightThrough) {
    const Alpha diamond =
        Alpha(21, 21).paint([](int x, int y) { return std::abs(x - 10) + std::abs(y - 10) == 10 ? 255 : 0; });
    add(sprite_at(50, 50, {3, 3}, 0, add(diamond.image())));
    add(lamp(50, 50, 200, 0));
    add(lamp(47, 55, 200, 4));
    const Picture picture = draw(100, 100);
    EXPECT_GT(picture.red(60, 50), 1.9F);
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 100; ++x) {
            if (std::abs(x - 49.5) + std::abs(y - 49.5) > 35) {
                ASSERT_EQ(picture.red(x, y), 0) << x << ", " << y;
            }
        }
    }
}

TEST_P(Rendering, ASpriteFollowsItsFrameThresholdAndTexture) {
    Alpha sheet{"#.+.-.", "#.+.-."};
    const gloam_id image = add(sheet.image());
    gloam_occluder_def def = sprite_at(32, 16, {8, 8}, 0, image);
    def.frame = {0, 0, 2, 2};
    const gloam_id sprite = add(def);
    add(gloam_directional_light(90, 0));
    const auto casts = [&] {
        draw(64, 64);
        const Picture picture = draw(64, 64);  // From the caches.
        EXPECT_NEAR(picture.red(36, 50), 1, 1e-5);
        return picture.red(28, 50) == 0;
    };
    EXPECT_TRUE(casts());
    ASSERT_EQ(scene.show(sprite, image, {4, 0, 2, 2}), GLOAM_OK);
    EXPECT_FALSE(casts());
    ASSERT_EQ(scene.show(sprite, image, {2, 0, 2, 2}), GLOAM_OK);
    EXPECT_TRUE(casts());
    scene.get(sprite, def);
    def.alpha_threshold = 129.0 / 255;
    scene.set(sprite, def);
    EXPECT_FALSE(casts());
    scene.set(image, Alpha{"..#...", "..#..."}.image());
    EXPECT_TRUE(casts());
    scene.show(sprite, image, {0, 0, 2, 2});
    EXPECT_FALSE(casts()) << "a frame that was not on show is stale";
    scene.show(sprite, image, {2, 0, 2, 2});
    scene.set(image, Alpha{"###"}.image());
    EXPECT_TRUE(casts()) << "what is left of the frame still casts";
    scene.remove(image);
    EXPECT_FALSE(casts());
    scene.get(sprite, def);
    EXPECT_EQ(def.image, 0U);
}

TEST_P(Rendering, ASpriteCarriesALanternButSmothersAnotherLight) {
    const gloam_id sprite = add(sprite_at(32, 32, {4, 4}, 0, add(Alpha{"###", "###", "#.#"}.image())));
    gloam_light_def light = lamp(32, 32, 100, 2);
    const gloam_id lantern = add(light);
    EXPECT_EQ(draw(64, 64).brightest(0, 0, 64, 64), 0);
    light = lamp(0, 0, 25, 0.5);
    light.parent = sprite;
    scene.set(lantern, light);
    EXPECT_NEAR(draw(64, 64).red(2, 32), falloff(std::hypot(29.5, 0.5), 100), 1e-4);
}

TEST(Sprites, AnimateWithoutAllocating) {
    Scene scene;
    const gloam_id image = scene.add(kCreature.image());
    std::vector<gloam_id> sprites(30);
    for (gloam_id& sprite : sprites) sprite = scene.add(sprite_at(0, 0, {-2, 2}, 0, image));
    scene.add(lamp(3, 3, 300, 2));
    Renderer renderer;
    std::vector<uint32_t> pixels(size_t{200} * 100);
    const auto play = [&] {
        for (int frame = 0; frame < 12; ++frame) {
            for (int i = 0; i < 30; ++i) {
                scene.move(sprites[i], {20.0 + i % 6 * 30 + frame, 15.0 + i % 5 * 20});
                ASSERT_EQ(scene.show(sprites[i], image, {(i + frame) % 4, 0, 7, 10}), GLOAM_OK);
            }
            renderer.render(scene, gloam_image_packed(pixels.data(), 200, 100, GLOAM_FORMAT_RGBA8));
        }
    };
    play();
    play();
    const size_t before = allocations();
    play();
    EXPECT_EQ(allocations(), before);
}

TEST(Sprites, AreBoundedByTheirOpaquePixels) {
    Scene scene;
    scene.add(sprite_at(100, 50, {2, -2}, 0, scene.add(Alpha{"....", ".##.", ".#..", "....", "....", "...."}.image())));
    gloam_vec2 low{}, high{};
    ASSERT_TRUE(gloam_scene_bounds(scene, &low, &high));
    EXPECT_EQ(std::tuple(low.x, low.y, high.x, high.y), std::tuple(98, 50, 102, 54));
}

TEST(Sprites, RefuseBadFramesAndStayAsTheyWere) {
    Scene scene;
    const gloam_id image = scene.add(kCreature.image()), sprite = scene.add(gloam_sprite(0, 0, image));
    const auto refuses = [&](gloam_status status, const char* cause) {
        EXPECT_NE(status, GLOAM_OK);
        EXPECT_NE(std::string(scene.error()).find(cause), std::string::npos) << scene.error();
    };
    refuses(scene.show(sprite, image, {4, 0, 7, 2}), "runs past the image, which is 10 x 10");
    refuses(scene.show(sprite, image, {-1, 0, 2, 2}), "frame must be from 0");
    refuses(scene.show(sprite, image, {1, 1, 0, 2}), "at least 1 x 1");
    refuses(scene.show(sprite, sprite, {}), "not a texture");
    refuses(scene.show(scene.add(gloam_circle(0, 0, 1)), image, {}), "not a sprite");
    for (size_t granted = 0; granted < 8; ++granted) {
        refuse_allocation_after(granted);
        EXPECT_EQ(scene.show(sprite, image, {1, 1, 9, 9}), GLOAM_OUT_OF_MEMORY);
    }
    gloam_occluder_def def = gloam_occluder_defaults(GLOAM_OCCLUDER_BOX);
    scene.get(sprite, def);
    EXPECT_EQ(std::tuple(def.type, def.image, def.frame.width, def.points.count),
              std::tuple(GLOAM_OCCLUDER_SPRITE, image, 0, 0U));
}

}  // namespace
}  // namespace gloam::testing
