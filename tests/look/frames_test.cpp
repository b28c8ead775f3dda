// What a renderer keeps from frame to frame, and what counts as a change.
#include "look/support.h"
#include "support/allocations.h"

#ifdef GLOAM_WITH_GL
#include "support/debug_context.h"
#endif

namespace gloam::testing {
namespace {

void use_every_effect(Scene& scene) {
    scene.add(lamp(40, 30, 120, 4));
    scene.add(gloam_box(70, 50, 20, 20));
    Bytes white(size_t{4} * 8 * 8, 255);
    gloam_glow_def image = gloam_glow_defaults(GLOAM_GLOW_IMAGE);
    image.image = scene.add(rgba8(white, 8, 8));
    image.position = {90, 20};
    scene.add(image);
    scene.add(glowing_circle(20, 70, 9));
    set_look(scene, &gloam_look::bloom, 1);
    set_look(scene, &gloam_look::vignette, 0.5);
    set_look(scene, &gloam_look::resolution, 0.5);
    set_look(scene, &gloam_look::pixel_size, 1);
}

TEST_P(Rendering, ARepeatedFrameFillsAFreshImageAndEveryChangeShows) {
    const gloam_id light = add(lamp(20, 20, 60, 3)), wall = add(gloam_circle(35, 25, 4)),
                   glow = add(glowing_circle(9, 9, 3));
    gloam_view view = view_of({30, 20}, 1);
    gloam_light_def dimmed = lamp(20, 20, 60, 3);
    dimmed.intensity = 0.5;
    const std::function<void()> changes[] = {[&] { scene.set(light, dimmed); },
                                             [&] { scene.move(wall, {30, 30}); },
                                             [&] { scene.move(glow, {50, 9}); },
                                             [&] { scene.enable(wall, false); },
                                             [&] { scene.remove(glow); },
                                             [&] { set_ambient(scene, {0.1F, 0, 0}); },
                                             [&] { set_look(scene, &gloam_look::exposure, 1); },
                                             [&] { view.center.x += 3; },
                                             [&] { view.rotation = 9; },
                                             [&] { view.zoom = 2; },
                                             [&] { view.raw = true; }};
    Picture before = draw(60, 40, view);
    for (const auto& change : changes) {
        for (int repeat = 0; repeat < 3; ++repeat) ASSERT_LT(largest_difference(draw(60, 40, view), before), 0.002);
        change();
        const Picture after = draw(60, 40, view);
        ASSERT_GT(largest_difference(after, before), 0.02) << &change - changes;
        before = after;
    }
}

TEST_P(Rendering, AnotherSceneWithTheSameHistoryIsNotTakenForARepeat) {
    for (const int level : {10, 10, 60, 120}) {
        Scene other;
        set_ambient(other, {float(linear_of(level)), 0, 0});
        for (int repeat = 0; repeat < 3; ++repeat) ASSERT_EQ(bytes_of(*backend, other, 5, 5)[0], level);
    }
}

TEST(Frames, OneIsKeptOnlyOnceItRepeatsAndOnlyWithinTheBudget) {
    constexpr size_t kFrameBytes = size_t{4} * 300 * 200;
    for (const size_t budget : {kFrameBytes, kFrameBytes - 1}) {
        Scene scene;
        const gloam_light_def light = lamp(-900, 0, 1, 0);
        const gloam_occluder_def wall = gloam_box(9, 9, 3, 3);
        const gloam_id light_id = scene.add(light), wall_id = scene.add(wall);
        gloam_renderer_def def = gloam_renderer_defaults();
        def.cache_bytes = budget;
        Renderer renderer(def);
        Bytes bytes(kFrameBytes);
        renderer.render(scene, rgba8(bytes, 300, 200));
        const size_t before = gloam_renderer_memory(renderer);
        // None of these is a change.
        scene.set(light_id, light);
        scene.set(wall_id, wall);
        scene.place(wall_id, wall.position, 0);
        scene.set(gloam_look_defaults());
        scene.set(gloam_environment_defaults());
        renderer.render(scene, rgba8(bytes, 300, 200));
        EXPECT_EQ(gloam_renderer_memory(renderer) > before + kFrameBytes / 2, budget == kFrameBytes);
    }
}

TEST(Frames, ThreadsChangeNoBitOfAnyEffect) {
    Scene scene;
    use_every_effect(scene);
    const auto drawn_by = [&](uint32_t threads) {
        gloam_renderer_def def = gloam_renderer_defaults();
        def.threads = threads;
        std::vector<float> light(size_t{4} * 600 * 400);
        Renderer(def).render(scene, view_of({60, 45}, 5),
                             gloam_image_packed(light.data(), 600, 400, GLOAM_FORMAT_RGBA32F));
        return light;
    };
    EXPECT_TRUE(drawn_by(1) == drawn_by(5));
}

TEST(Frames, ASteadyOneWithEveryEffectAllocatesNothing) {
    Scene scene;
    use_every_effect(scene);
    Bytes bytes(size_t{4} * 400 * 300), texels(size_t{4} * 8 * 8, 200);
    const gloam_id texture = scene.add(rgba8(texels, 8, 8));
    gloam_glow_def glow = gloam_glow_defaults(GLOAM_GLOW_IMAGE);
    glow.image = texture;
    const gloam_id sprite = scene.add(glow);
    Renderer renderer;
    const auto play = [&] {
        for (int frame = 0; frame < 8; ++frame) {
            scene.move(sprite, {30.0 + frame, 40});
            scene.set(texture, rgba8(texels, 8, 8));
            renderer.render(scene, view_of({60 + frame * 0.3, 45}, 3), rgba8(bytes, 400, 300));
        }
    };
    play();
    play();
    const size_t before = allocations();
    play();
    EXPECT_EQ(allocations(), before);
}

#ifdef GLOAM_WITH_GL
TEST(Frames, EffectsLeaveTheHostsUniformBufferBound) {
    if (!use_debug_context()) GTEST_SKIP() << "there is no OpenGL 4.3 here";
    Scene scene;
    use_every_effect(scene);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_UNIFORM_BUFFER, buffer);
    glBufferData(GL_UNIFORM_BUFFER, 1024, nullptr, GL_STATIC_DRAW);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer, 256, 64);
    glBindBuffer(GL_UNIFORM_BUFFER, 0);
    HeadlessRenderer(nullptr).draw(scene, nullptr, 120, 90, GLOAM_FORMAT_RGBA8);
    std::array<GLint, 4> state{};
    glGetIntegerv(GL_UNIFORM_BUFFER_BINDING, state.data());
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &state[1]);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_START, 0, &state[2]);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_SIZE, 0, &state[3]);
    EXPECT_EQ(state, (std::array<GLint, 4>{0, GLint(buffer), 256, 64}));
    glDeleteBuffers(1, &buffer);
}
#endif

TEST(Textures, AreCopiedInEitherOrderAndLeaveTheirUsersWhenRemoved) {
    Scene scene;
    Bytes bottom_up{1, 2, 3, 4, 0, 5, 6, 7, 8};
    gloam_light_def light = lamp(0, 0, 9, 0);
    const gloam_id texture = light.image = scene.add(gloam_image{&bottom_up[5], 1, 2, -5, GLOAM_FORMAT_BGRA8});
    const gloam_id id = scene.add(light);
    gloam_image kept{};
    ASSERT_EQ(gloam_texture_get(scene, texture, &kept), GLOAM_OK);
    const auto* bytes = static_cast<const uint8_t*>(kept.pixels);
    EXPECT_EQ(Bytes(bytes, bytes + 8), (Bytes{7, 6, 5, 8, 3, 2, 1, 4}));

    EXPECT_EQ(scene.move(texture, {1, 1}), GLOAM_BAD_ARGUMENT);
    EXPECT_EQ(scene.set(texture, gloam_image_packed(bottom_up.data(), 1, 1, GLOAM_FORMAT_RGBA16F)), GLOAM_BAD_ARGUMENT);
    ASSERT_EQ(scene.remove(texture), GLOAM_OK);
    EXPECT_EQ(scene.set(id, light), GLOAM_STALE_HANDLE);
    scene.get(id, light);
    EXPECT_EQ(light.image, 0U);
}

}  // namespace
}  // namespace gloam::testing
