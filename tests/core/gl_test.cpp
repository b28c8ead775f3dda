// What the OpenGL renderer promises its host.
#include <gmock/gmock.h>

#include <cstring>

#include "support/debug_context.h"
#include "support/rendering.h"

namespace gloam::testing {
namespace {

using ::testing::HasSubstr;

class OpenGl : public ::testing::Test {
protected:
    void SetUp() override {
        if (!use_debug_context()) GTEST_SKIP() << "there is no OpenGL 4.3 here";
        gloam_renderer_def def = gloam_renderer_defaults();
        def.cache_bytes = 0;
        renderer = gloam_gl_renderer_create(HeadlessContext::load, &def);
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 512, 256, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    void TearDown() override { gloam_gl_renderer_destroy(renderer); }

    /// The most steps by which the texture differs from the CPU's image.
    int difference_from_cpu() {
        std::vector<uint8_t> gpu(size_t{512} * 256 * 4), cpu = gpu;
        glBindTexture(GL_TEXTURE_2D, texture);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, gpu.data());
        Renderer().render(scene, gloam_image_packed(cpu.data(), 512, 256, GLOAM_FORMAT_RGBA8));
        int most = 0;
        for (size_t i = 0; i < cpu.size(); ++i) most = std::max(most, std::abs(cpu[i] - gpu[i]));
        return most;
    }

    size_t uploaded_by_a_frame() {
        EXPECT_EQ(gloam_gl_render(renderer, scene, nullptr, texture), GLOAM_OK) << gloam_gl_renderer_error(renderer);
        return gloam_gl_renderer_usage(renderer).uploaded_bytes;
    }

    Scene scene;
    gloam_gl_renderer* renderer = nullptr;
    GLuint texture = 0;
};

std::vector<GLint> host_state(GLuint texture) {
    std::vector<GLint> state;
    for (const GLenum name : {GL_CURRENT_PROGRAM, GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_BUFFER,
                              GL_COPY_READ_BUFFER_BINDING, GL_COPY_WRITE_BUFFER_BINDING}) {
        glGetIntegerv(name, &state.emplace_back());
    }
    for (GLuint unit = 0; unit < 8; ++unit) {
        for (const GLenum name : {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT}) {
            glGetIntegeri_v(name, unit, &state.emplace_back());
        }
    }
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &state.emplace_back());
    glBindTexture(GL_TEXTURE_2D, state[2]);
    return state;
}

TEST_F(OpenGl, DrawsIntoATextureWithoutMipmapsAndPutsStateBack) {
    scene.add(lamp(100, 100, 400, 8));
    scene.add(gloam_circle(200, 120, 20));
    GLuint other = 0, buffer = 0;
    glActiveTexture(GL_TEXTURE3);
    glGenTextures(1, &other);
    glBindTexture(GL_TEXTURE_2D, other);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32F, 4, 4);
    glBindImageTexture(2, other, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32F);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    const std::vector<GLint> before = host_state(texture);

    uploaded_by_a_frame();
    EXPECT_EQ(host_state(texture), before);
    EXPECT_EQ(gloam_gl_render(renderer, scene, nullptr, other), GLOAM_BAD_ARGUMENT);
    EXPECT_THAT(gloam_gl_renderer_error(renderer), HasSubstr("GL_RGBA8"));
    EXPECT_EQ(gloam_gl_render(renderer, scene, nullptr, 9999), GLOAM_BAD_ARGUMENT);
    EXPECT_EQ(host_state(texture), before);
    EXPECT_LE(difference_from_cpu(), 1);
}

TEST_F(OpenGl, UploadsOnlyWhatChangedAndGrowsItsBuffers) {
    Dice dice(1);
    gloam_environment dim = gloam_environment_defaults();
    dim.ambient = {0.02F, 0.02F, 0.02F};
    scene.set(dim);
    const gloam_id light = scene.add(lamp(50, 50, 60, 3));
    const size_t alone = uploaded_by_a_frame();
    for (int i = 0; i < 40; ++i) scene.add(lamp(dice(0, 512), dice(0, 256), 60, 3));
    for (int i = 0; i < 300; ++i) scene.add(gloam_circle(dice(0, 512), dice(0, 256), 2));
    const size_t everything = uploaded_by_a_frame();
    EXPECT_GT(everything, 20 * alone);
    EXPECT_EQ(uploaded_by_a_frame(), 0U);
    scene.move(light, {52, 51});
    EXPECT_LT(uploaded_by_a_frame(), everything / 8);
    EXPECT_LE(difference_from_cpu(), 1);
}

TEST_F(OpenGl, ATileTooHeavyForTheDriverLosesNothing) {
    gloam_light_def faint = lamp(30, 30, 20, 0);
    faint.intensity = 1e-5;
    for (int i = 0; i < 70000; ++i) scene.add(faint);
    uploaded_by_a_frame();
    EXPECT_LE(difference_from_cpu(), 1);
}

TEST(OldOpenGl, IsRefusedWithAPointerToTheCpu) {
    gloam_gl_renderer* renderer = gloam_gl_renderer_create(
        [](const char* name) -> void* {
            const char* (*const version)(GLenum) = [](GLenum) { return "4.1 Metal"; };
            return std::strcmp(name, "glGetString") == 0 ? reinterpret_cast<void*>(version) : nullptr;
        },
        nullptr);
    EXPECT_THAT(gloam_gl_renderer_error(renderer),
                ::testing::AllOf(HasSubstr("4.1 Metal"), HasSubstr("gloam_renderer_create")));
    EXPECT_EQ(gloam_gl_render(renderer, Scene(), nullptr, 1), GLOAM_UNSUPPORTED);
    gloam_gl_renderer_destroy(renderer);
}

}  // namespace
}  // namespace gloam::testing
