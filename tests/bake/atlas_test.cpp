// The layout of the map, and the C API round it.
#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "baking.h"

namespace gloam::testing {
namespace {

using ::testing::HasSubstr;

gloam_bake_options layout_only(uint32_t size) {
    gloam_bake_options options = quick_options(size);
    options.samples = 1;
    return options;
}

/// Visits points all over every triangle, and checks that any two which filtering mixes are neighbours in the world,
/// on faces that point about the same way. That rules out overlaps and missing padding alike.
void expect_no_texel_is_shared(const Bake& baked, float reach, float farthest) {
    struct Owner {
        Float3 position, normal;
    };
    const int size = baked.result().map.width;
    std::vector<Owner> owners(size_t(size) * size);
    for (size_t i = 0; i < baked.positions().size(); i += 3) {
        const Float3* corners = &baked.positions()[i];
        const Float2* uvs = &baked.lightmap_uvs()[i];
        const Float3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
        const int steps = 2 + int(2 * float(size) * std::max(length(uvs[1] - uvs[0]), length(uvs[2] - uvs[0])));
        for (int step = 0; step < (steps + 1) * (steps + 1) && normal != Float3{}; ++step) {
            const int across = step % (steps + 1), along = step / (steps + 1);
            if (across + along > steps) continue;
            const bake::Barycentric at{float(across) / float(steps), float(along) / float(steps)};
            const Float2 texel = at.blend(uvs[0], uvs[1], uvs[2]) * float(size) - Float2{0.5F, 0.5F};
            ASSERT_TRUE(texel.x > -0.01F && texel.y > -0.01F && std::max(texel.x, texel.y) < float(size) - 0.99F);
            const Float3 position = at.blend(corners[0], corners[1], corners[2]);
            for (int y = std::max(0, int(std::ceil(texel.y - reach))); y <= std::min(size - 1, int(texel.y + reach));
                 ++y) {
                for (int x = std::max(0, int(std::ceil(texel.x - reach)));
                     x <= std::min(size - 1, int(texel.x + reach)); ++x) {
                    Owner& owner = owners[size_t(y) * size + x];
                    if (owner.normal == Float3{}) owner = {position, normal};
                    ASSERT_TRUE(length(owner.position - position) < farthest && dot(owner.normal, normal) > 0.5F)
                        << x << ' ' << y;
                }
            }
        }
    }
}

Soup clutter(unsigned seed) {
    std::mt19937 random(seed);
    const auto unit = [&] { return float(random()) / float(std::mt19937::max()); };
    Soup soup;
    soup.floor(3).cylinder(1, 2, 32);
    for (int i = 0; i < 40; ++i) {
        const Float3 low = Float3{unit(), unit(), unit()} * 20;
        soup.box(low, low + Float3{0.3F + unit(), 0.3F + unit(), 0.3F + 2 * unit()});
        soup.positions.insert(soup.positions.end(),
                              {low, low + Float3{1, unit(), 0}, low + Float3{0, unit(), 1 + unit()}});
    }
    soup.normals.resize(soup.positions.size());
    return soup;
}

TEST(BakeAtlas, ChartsArePackedTightlyAtEvenDensityAndShareNoTexel) {
    for (const unsigned seed : {1, 2, 3}) {
        const Bake baked(clutter(seed), layout_only(200 + 28 * seed));
        EXPECT_GT(baked.result().coverage, 0.6);
        expect_no_texel_is_shared(baked, 0.99F, 0.5F);

        std::vector<float> densities;
        for (size_t i = 0; i < baked.positions().size(); i += 3) {
            const Float3* corners = &baked.positions()[i];
            const Float2* uvs = &baked.lightmap_uvs()[i];
            densities.push_back(std::sqrt(std::abs(cross(uvs[1] - uvs[0], uvs[2] - uvs[0])) /
                                          length(cross(corners[1] - corners[0], corners[2] - corners[0]))));
        }
        EXPECT_LT(std::ranges::max(densities) / std::ranges::min(densities), 1.45);
    }
}

TEST(BakeAtlas, PaddingKeepsChartsThatMuchFartherApart) {
    for (const int padding : {0, 4}) {
        gloam_bake_options options = layout_only(256);
        options.padding = padding;
        expect_no_texel_is_shared(Bake(clutter(4), options), 0.99F + float(padding) / 2, 1.5F);
    }
}

TEST(BakeAtlas, ASpiralRampDoesNotOverlapItself) {
    const auto point = [](int step, float radius) {
        const float angle = float(step) * bake::kTau / 24;
        return Float3{radius * std::sin(angle), float(step) / 24, radius * std::cos(angle)};
    };
    Soup soup;
    for (int i = 0; i < 80; ++i)
        soup.positions.insert(soup.positions.end(), {point(i, 1), point(i, 2), point(i + 1, 2), point(i, 1),
                                                     point(i + 1, 2), point(i + 1, 1)});
    expect_no_texel_is_shared(Bake(soup, layout_only(128)), 0.99F, 0.5F);
}

TEST(BakeAtlas, ARampSharesNoTexelWithTheFloorBesideIt) {
    Soup soup;
    soup.quad({0, 0, 0}, {0, 0, 1}, {1, 0, 0}).quad({0, 0, 1}, {0, 0, 1}, {1, 0, 0});
    soup.quad({1, 0, 0}, {0, 0, 1}, {3, 0, 0}).quad({1, 0, 1}, {0, 0, 1}, {3, 1, 0});
    expect_no_texel_is_shared(Bake(soup, layout_only(128)), 0.99F, 0.25F);
}

TEST(BakeAtlas, RollingTerrainIsOneChart) {
    const Bake baked(Soup().terrain(2), layout_only(128));
    EXPECT_EQ(baked.result().chart_count, 1U);
    EXPECT_GT(baked.result().coverage, 0.9);
}

TEST(BakeAtlas, LongThinThingsLeaveTheMapFull) {
    Soup road;
    for (int i = 0; i < 1000; ++i) road.quad({float(i), 0, float(i)}, {-1, 0, 1}, {1, 0, 1});
    EXPECT_GT(Bake(road, layout_only(256)).result().coverage, 0.6);
    EXPECT_GT(Bake(clutter(1).quad({0, 30, 0}, {0, 0, 0.01F}, {900, 0, 0}), layout_only(256)).result().coverage, 0.6);
}

TEST(BakeAtlas, TheTopsOfTouchingTilesJoinAcrossMeshes) {
    Bake baked;
    baked.add(Soup().box({0, 0, 0}, {1, 1, 1})).add(Soup().box({1, 0, 0}, {2, 1, 1})).run(layout_only(64));
    // Four long sides, two ends, and the two faces that touch.
    EXPECT_EQ(baked.result().chart_count, 8U);
}

TEST(BakeAtlas, DegenerateDoubledAndNonManifoldFacesAreKeptAndCast) {
    Soup soup;
    soup.floor(2).floor(0.5F, 1).floor(0.5F, 1);
    for (int fin = 0; fin < 20; ++fin) soup.quad({3, 0, 0}, {0, 1, 0}, {std::sin(float(fin)), 0, std::cos(float(fin))});
    soup.positions.insert(soup.positions.end(), {{0, 2, 0}, {0, 2, 0}, {0, 2, 0}, {0, 2, 0}, {1, 2, 0}, {2, 2, 0}});
    gloam_bake_options options = quick_options();
    options.sun = {0, 1, 0};
    const Bake baked(soup, options);
    EXPECT_EQ(baked.lightmap_uvs().size(), soup.positions.size());
    for (const Float2 uv : baked.lightmap_uvs()) EXPECT_TRUE(uv.x > 0 && uv.x < 1 && uv.y > 0 && uv.y < 1);
    EXPECT_EQ(baked.at({0, 0, 0}).sun, 0);
    EXPECT_EQ(baked.at({0, 1, 0}).sun, 1);
}

TEST(BakeAtlas, OwnUvsAreKeptOnlyIfSound) {
    const auto bake_with = [](Float2 second_at, float second_side, bool always_unwrap) {
        Soup soup = Soup().floor(1).floor(1, 1);
        for (size_t i = 0; i < 12; ++i)
            soup.lightmap_uvs.push_back(i < 6 ? soup.uvs[i] * 0.45F : second_at + soup.uvs[i] * second_side);
        gloam_bake_options options = quick_options(64);
        options.always_unwrap = always_unwrap;
        const Bake baked(soup, options);
        EXPECT_EQ(baked.result().unwrapped, baked.lightmap_uvs() != soup.lightmap_uvs);
        EXPECT_NEAR(baked.at({0, 0, 0}).sky, 0.446, 0.015);
        EXPECT_EQ(baked.at({1, 1, 1}).sky, 1);
        return baked.result().unwrapped;
    };
    EXPECT_FALSE(bake_with({0.5F, 0.5F}, 0.5F, false));
    EXPECT_TRUE(bake_with({0.5F, 0.5F}, 0.5F, true));
    EXPECT_TRUE(bake_with({0.4F, 0.4F}, 0.5F, false)) << "overlapping";
    EXPECT_TRUE(bake_with({0.5F, 0.5F}, 0.6F, false)) << "outside the square";
    EXPECT_TRUE(bake_with({0.5F, 0.5F}, 0, false)) << "collapsed";
    EXPECT_TRUE(bake_with({0.5F, NAN}, 0.5F, false));
}

TEST(BakeAtlas, TooManyChartsAreRefusedWithASizeThatIsEnough) {
    Soup soup;
    for (int i = 0; i < 121; ++i) soup.floor(1, float(i));
    Bake baked;
    const gloam_bake_options options = layout_only(16);
    EXPECT_EQ(gloam_bake(baked.add(soup).baker(), &options), GLOAM_OVER_LIMIT);
    EXPECT_THAT(gloam_baker_error(baked.baker()), HasSubstr("use a size of 32 or more"));
    expect_no_texel_is_shared(baked.run(layout_only(32)), 0.99F, 2.9F);
}

TEST(BakeApi, AFarMirroredMeshBakesAsItDoesAtTheOrigin) {
    const Soup soup = Soup().floor(1).floor(0.5F, 0.25F);
    gloam_bake_mesh mesh = soup.mesh();
    mesh.transform[0] = -1;
    mesh.transform[12] = 9e8;
    const Baker baker = make_baker();
    const gloam_bake_options options = quick_options();
    gloam_bake_result result = gloam_bake_result_defaults();
    gloam_baked_mesh baked = gloam_baked_mesh_defaults();
    ASSERT_EQ(gloam_baker_add_mesh(baker.get(), &mesh), GLOAM_OK);
    ASSERT_EQ(gloam_bake(baker.get(), &options), GLOAM_OK);
    ASSERT_EQ(gloam_baker_result(baker.get(), &result), GLOAM_OK);
    ASSERT_EQ(gloam_baker_mesh(baker.get(), 0, &baked), GLOAM_OK);
    for (uint32_t corner = 0; corner < 12; ++corner) EXPECT_EQ(baked.source_vertices[baked.indices[corner]], corner);
    const auto uv = [&](size_t corner) {
        return Float2{baked.lightmap_uvs[size_t{2} * baked.indices[corner]],
                      baked.lightmap_uvs[2 * baked.indices[corner] + 1]};
    };
    EXPECT_NEAR(read_map(result.map, (uv(0) + uv(2)) * 0.5F).sky, Bake(soup, options).at({0, 0, 0}).sky, 0.015);
}

TEST(BakeApi, BadArgumentsAreNamedAndChangeNothing) {
    Soup soup = Soup().floor(1);
    const Bake baked(soup, layout_only(16));
    const auto expect_refusal = [&](gloam_status status, gloam_status expected, const char* cause) {
        EXPECT_EQ(status, expected) << cause;
        EXPECT_THAT(gloam_baker_error(baked.baker()), HasSubstr(cause));
    };
    const auto with_mesh = [&](auto change) {
        gloam_bake_mesh mesh = soup.mesh();
        change(mesh);
        return gloam_baker_add_mesh(baked.baker(), &mesh);
    };
    const auto with_options = [&](auto change) {
        gloam_bake_options options = layout_only(16);
        change(options);
        return gloam_bake(baked.baker(), &options);
    };
    expect_refusal(gloam_baker_add_mesh(baked.baker(), nullptr), GLOAM_BAD_ARGUMENT, "mesh is null");
    expect_refusal(with_mesh([](auto& mesh) { mesh.vertex_count = 5; }), GLOAM_BAD_ARGUMENT, "uses vertex 5");
    expect_refusal(with_mesh([](auto& mesh) { mesh.material = 1; }), GLOAM_BAD_ARGUMENT, "no material 1");
    expect_refusal(with_mesh([](auto& mesh) { mesh.transform[12] = NAN; }), GLOAM_BAD_ARGUMENT, "not finite");
    expect_refusal(with_mesh([](auto& mesh) { mesh.transform[12] = 2e9; }), GLOAM_OVER_LIMIT, "1e+09");
    expect_refusal(with_mesh([](auto& mesh) { mesh.triangle_count = SIZE_MAX; }), GLOAM_OVER_LIMIT, "16777216");
    expect_refusal(with_options([](auto& options) { options.size = 16385; }), GLOAM_BAD_ARGUMENT, "size");
    expect_refusal(with_options([](auto& options) { options.samples = 0; }), GLOAM_BAD_ARGUMENT, "samples");
    expect_refusal(with_options([](auto& options) { options.sun = {0, 0, 0}; }), GLOAM_BAD_ARGUMENT, "sun must");
    expect_refusal(with_options([](auto& options) { options.sun_angle = NAN; }), GLOAM_BAD_ARGUMENT, "sun_angle");
    expect_refusal(gloam_baker_save(baked.baker(), "out.glb", nullptr), GLOAM_BAD_ARGUMENT, "gloam_baker_load");
    expect_refusal(gloam_baker_load(baked.baker(), "in.glb"), GLOAM_BAD_ARGUMENT, "empty baker");

    gloam_bake_result result = gloam_bake_result_defaults();
    ASSERT_EQ(gloam_baker_result(baked.baker(), &result), GLOAM_OK);
    EXPECT_EQ(result.triangle_count, 2U);
    EXPECT_EQ(result.map.pixels, baked.result().map.pixels);
    EXPECT_EQ(with_mesh([](auto&) {}), GLOAM_OK);
    expect_refusal(gloam_baker_result(baked.baker(), &result), GLOAM_BAD_ARGUMENT, "no result yet");
    EXPECT_EQ(gloam_bake(make_baker().get(), nullptr), GLOAM_BAD_ARGUMENT);
    EXPECT_EQ(gloam_bake(nullptr, nullptr), GLOAM_BAD_ARGUMENT);
}

TEST(BakeApi, ProgressRisesFromNothingToAllOnTheCallersThread) {
    struct Log {
        std::thread::id caller = std::this_thread::get_id();
        std::vector<double> shares;
    } log;
    gloam_bake_options options = layout_only(256);
    options.threads = 3;
    options.progress_context = &log;
    options.progress = [](void* context, const char*, double done) {
        Log& own = *static_cast<Log*>(context);
        ASSERT_EQ(std::this_thread::get_id(), own.caller);
        own.shares.push_back(done);
    };
    const Bake baked(clutter(1), options);
    ASSERT_GT(log.shares.size(), 8U);
    EXPECT_TRUE(std::ranges::is_sorted(log.shares));
    EXPECT_EQ(log.shares.front(), 0);
    EXPECT_EQ(log.shares.back(), 1);
}

TEST(BakeApi, ThePreviewsPanelsShowTheirParts) {
    gloam_bake_material red = gloam_bake_material_defaults();
    red.color = {1, 0, 0};
    gloam_bake_options options = quick_options(32);
    options.sun = {0, -1, 0};
    Bake baked;
    baked.add(Soup().floor(1), &red).run(options);
    constexpr int kPanel = 40;
    using Pixel = std::array<uint8_t, 4>;
    std::vector<Pixel> pixels(size_t{6} * kPanel * kPanel);
    const gloam_image sheet = gloam_image_packed(pixels.data(), 3 * kPanel, 2 * kPanel, GLOAM_FORMAT_RGBA8);
    ASSERT_EQ(gloam_baker_preview(baked.baker(), &sheet), GLOAM_OK);
    const auto middle = [&](int panel) {
        return pixels[(panel / 3 * kPanel + kPanel / 2) * 3 * kPanel + panel % 3 * kPanel + kPanel / 2];
    };
    EXPECT_EQ(middle(0), (Pixel{0, 0, 0, 255}));
    EXPECT_EQ(middle(1), (Pixel{255, 255, 255, 255}));
    EXPECT_GT(middle(2)[2], middle(2)[0]) << "the sky is blue";
    EXPECT_EQ(middle(3), (Pixel{255, 0, 0, 255}));
    EXPECT_TRUE(middle(4)[0] > 100 && middle(4)[0] < 200 && middle(4)[2] == 0);
    EXPECT_EQ(middle(5), (Pixel{0, 255, 0, 255}));
}

}  // namespace
}  // namespace gloam::testing
