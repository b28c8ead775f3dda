// What the map holds: against closed forms, against brute force, and where other bakers leak or stripe.
#include <gtest/gtest.h>

#include <random>

#include "baking.h"

namespace gloam::testing {
namespace {

constexpr float kPi = bake::kTau / 2;

/// Calls visit(t) at even steps from `low` to `high`.
template <class Visit>
void sweep(float low, float high, Visit&& visit) {
    constexpr int kSteps = 50;
    for (int i = 0; i <= kSteps; ++i) {
        const float t = std::lerp(low, high, float(i) / kSteps);
        SCOPED_TRACE(t);
        visit(t);
    }
}

/// The form factor of a parallel rectangle, from beneath one corner; its sides are in heights.
float corner_form_factor(float a, float b) {
    const float root_a = std::hypot(1.0F, a), root_b = std::hypot(1.0F, b);
    return (a / root_a * std::atan(b / root_a) + b / root_b * std::atan(a / root_b)) / bake::kTau;
}

TEST(BakeClosedForm, AnOpenPlaneIsWhiteAtAnyScaleTiltAndSunHeight) {
    for (const float scale : {1e-3F, 1.0F, 1e5F}) {
        gloam_bake_options options = quick_options(32);
        options.sun = {1, 0.31, 0};  // Half a degree above the plane.
        const Bake baked(Soup().quad({scale, 0, 0}, {0, 0, scale}, {scale, 0.3F * scale, 0}), options);
        const std::vector<uint8_t> bytes = baked.map_bytes();
        for (size_t i = 0; i < bytes.size(); ++i) ASSERT_EQ(bytes[i], i % 4 == 2 ? 0 : 255) << scale << ' ' << i;
    }
}

TEST(BakeClosedForm, TheSkyFallsToAHalfAtTheFootOfAWall) {
    Bake baked;
    baked.add(Soup().quad({0, 0, -1}, {0, 0, 2}, {4, 0, 0}));
    baked.add(Soup().quad({0, 0, -30}, {0, 1, 0}, {0, 0, 60})).run(quick_options(1024));
    sweep(0, 4, [&](float x) { EXPECT_NEAR(baked.at({x, 0, 0}).sky, (1 + x / std::hypot(x, 1.0F)) / 2, 0.015); });
}

TEST(BakeClosedForm, UnderASquareRoofTheSkyIsItsFormFactor) {
    const Bake baked(Soup().floor(2).floor(1, 0.7F), quick_options());
    sweep(-0.99F, 0.99F, [&](float x) {
        const float hidden =
            2 * (corner_form_factor((1 + x) / 0.7F, 1 / 0.7F) + corner_form_factor((1 - x) / 0.7F, 1 / 0.7F));
        EXPECT_NEAR(baked.at({x, 0, 0}).sky, 1 - hidden, 0.015);
    });
}

TEST(BakeClosedForm, AHardShadowLiesWhereItShouldToAFractionOfATexel) {
    gloam_bake_options options = quick_options();
    options.sun = {1, 2, 0};
    const Bake baked(Soup().floor(2).floor(0.5F, 1), options);
    const float texel = 4.0F / 100;
    for (const float edge : {-1.0F, 0.0F}) {
        const float outward = edge < 0 ? -texel : texel;
        EXPECT_EQ(baked.at({edge + 1.5F * outward, 0, 0}).sun, 1);
        EXPECT_NEAR(baked.at({edge, 0, 0}).sun, 0.5, 0.12);
        EXPECT_EQ(baked.at({edge - 1.5F * outward, 0, 0}).sun, 0);
    }
}

TEST(BakeClosedForm, APenumbraIsTheUncoveredSegmentOfTheSunsDisc) {
    gloam_bake_options options = quick_options();
    options.sun = {0, 1, 0};
    options.sun_angle = 10;
    const Bake baked(Soup().floor(1).quad({0, 5, -1}, {0, 0, 2}, {1.5F, 0, 0}), options);
    const float radius = 5 * std::tan(5 * kPi / 180);
    sweep(-0.6F, 0.6F, [&](float x) {
        const float t = std::clamp(x / radius, -1.0F, 1.0F);
        EXPECT_NEAR(baked.at({x, 0, 0}).sun, (std::acos(t) - t * std::sqrt(1 - t * t)) / kPi, 0.04);
    });
}

TEST(BakeClosedForm, OnlyTheSkyAboveTheHorizonCountsOnRequest) {
    gloam_bake_options options = quick_options(64);
    options.sky_above_horizon = true;
    const Bake baked(Soup().box({0, 0, 0}, {1, 1, 1}), options);
    EXPECT_EQ(baked.at({0.5F, 1, 0.5F}).sky, 1);
    EXPECT_NEAR(baked.at({1, 0.5F, 0.5F}, {1, 0, 0}).sky, 0.5, 0.01);
    EXPECT_EQ(baked.at({0.5F, 0, 0.5F}, {0, -1, 0}).sky, 0);
}

TEST(BakeClosedForm, ACeilingHidesOnlyWhatIsWithinTheSkyDistance) {
    gloam_bake_options options = quick_options(64);
    options.sky_distance = 2;
    const Light light = Bake(Soup().box({-4, 0, -4}, {4, 1, 4}, true), options).at({0, 0, 0});
    // Rays more than 60 degrees from the normal end before they reach it: the square of that cosine.
    EXPECT_NEAR(light.sky, 0.25, 0.01);
    EXPECT_EQ(light.sun, 0);
}

/// Möller and Trumbore's test, on every triangle.
bool is_blocked(const std::vector<Float3>& corners, Float3 from, Float3 way) {
    for (size_t i = 0; i < corners.size(); i += 3) {
        const Float3 a = corners[i + 1] - corners[i], b = corners[i + 2] - corners[i], offset = from - corners[i];
        const Float3 p = cross(way, b), q = cross(offset, a);
        const float scale = 1 / dot(a, p), u = dot(offset, p) * scale, v = dot(way, q) * scale, t = dot(b, q) * scale;
        if (u >= 0 && v >= 0 && u + v <= 1 && t > 0) return true;
    }
    return false;
}

TEST(BakeBruteForce, RandomBoxesOnTheGroundAgreeWithDenseRays) {
    for (const unsigned seed : {1, 2}) {
        std::mt19937 random(seed);
        const auto unit = [&] { return float(random()) / float(std::mt19937::max()); };
        Soup soup;
        soup.floor(4);
        for (int i = 0; i < 8; ++i) {
            const Float3 low{6 * unit() - 3.5F, 1.2F * unit() - 0.6F, 6 * unit() - 3.5F};
            soup.box(low, low + Float3{0.2F + 1.5F * unit(), 0.7F + unit(), 0.2F + 1.5F * unit()});
        }
        const Bake baked(soup, quick_options(256));

        constexpr int kPoints = 150, kRays = 512;
        float sky_error = 0, sun_error = 0, seen = 0;
        for (int i = 0; i < kPoints; ++i) {
            const size_t triangle = i % 2 ? random() % 2 : random() % soup.triangle_count();
            const float root = std::sqrt(unit()), along = unit();
            const bake::Barycentric at{root * along, root * (1 - along)};
            const Float3* corners = &soup.positions[3 * triangle];
            const Float3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
            const Float3 from = at.blend(corners[0], corners[1], corners[2]) + normal * 1e-4F;
            int open = 0;
            for (int ray = 0; ray < kRays; ++ray) {
                // The normal plus a uniform point of the sphere is cosine-weighted.
                const float y = 1 - 2 * (float(ray) + unit()) / kRays, turn = 2.3999632F * float(ray),
                            radius = std::sqrt(1 - y * y);
                open += !is_blocked(soup.positions, from,
                                    normal + Float3{radius * std::cos(turn), y, radius * std::sin(turn)});
            }
            if (open == 0) continue;
            const Float3 to_sun{0.4F, 0.8F, 0.3F};
            const bool sunlit = dot(normal, to_sun) > 0 && !is_blocked(soup.positions, from, to_sun);
            sky_error += std::abs(baked.on(triangle, at).sky - float(open) / kRays);
            sun_error += std::abs(baked.on(triangle, at).sun - float(sunlit));
            ++seen;
        }
        ASSERT_GT(seen, 100);
        EXPECT_LT(sky_error / seen, 0.008) << seed;
        EXPECT_LT(sun_error / seen, 0.02) << seed;
    }
}

TEST(BakeLeaks, ASealedRoomIsBlackToItsCorners) {
    const std::vector<uint8_t> bytes =
        Bake(Soup().box({-1, 0.3F, -2}, {2.1F, 1.7F, 0.9F}, true), quick_options(64)).map_bytes();
    for (size_t i = 0; i < bytes.size(); i += 4) ASSERT_EQ(bytes[i] + bytes[i + 1], 0) << i;
}

TEST(BakeLeaks, WallsOnSharedGroundLetNoLightInAndNoBlackOut) {
    for (const float half : {1.0F, 1.013F, 1.031F}) {
        // The walls are about two and a half texels thick.
        const float outer = half + 0.16F;
        Soup soup;
        soup.floor(3)
            .box({-outer, -0.2F, -outer}, {outer, 1.16F, outer})
            .box({-half, -0.1F, -half}, {half, 1, half}, true);
        const Bake baked(soup, quick_options());
        sweep(-1, 1, [&](float t) {
            for (const Float3 inside : {Float3{half, 0, t * half}, Float3{t * half, 0, -half}}) {
                EXPECT_LT(baked.at(inside).sky, 0.004);
                EXPECT_LT(baked.at(inside).sun, 0.004);
            }
            EXPECT_GT(baked.at({outer, 0, t * outer}).sky, 0.47);
            EXPECT_GT(baked.at({outer, 0, t * half}).sun, 0.99);
            EXPECT_GT(baked.at({outer, 0, t * outer}, {1, 0, 0}).sun, 0.99);
        });
    }
}

TEST(BakeLeaks, ASheetThatHoversOverTheGroundHasNoBlackRim) {
    const Bake baked(Soup().floor(3).floor(1.01F, 0.002F), quick_options());
    sweep(-1, 1, [&](float t) {
        EXPECT_GT(baked.at({1.011F, 0, t}).sky, 0.9);
        EXPECT_GT(baked.at({t, 0, 1.011F}).sun, 0.9);
    });
}

TEST(BakeLeaks, AWallWithoutThicknessThatSharesTheFloorsEdgeSplitsIt) {
    Soup soup;
    soup.box({0, 0, 0}, {1, 1, 1}, true).quad({1, 0, 0}, {0, 0, 1}, {1, 0, 0});
    const Bake baked(soup, quick_options(64));
    EXPECT_EQ(baked.at({0.999F, 0, 0.5F}).sky, 0);
    EXPECT_NEAR(baked.at({1.001F, 0, 0.5F}).sky, 0.5, 0.03);
}

TEST(BakeSmoothSurfaces, ACylinderHasNoStripes) {
    gloam_bake_options options = quick_options();
    options.sun = {1, 0, 0.2};
    const Soup soup = Soup().cylinder(1, 2, 10);
    const Bake baked(soup, options);
    for (size_t triangle = 0; triangle < soup.triangle_count(); triangle += 2) {
        sweep(0, 0.7F, [&](float u) {
            const Float3* normals = &soup.normals[3 * triangle];
            const bake::Barycentric at{u, 0.3F};
            EXPECT_EQ(baked.on(triangle, at).sky, 1);
            const bool faces_sun = dot(at.blend(normals[0], normals[1], normals[2]), Float3{1, 0, 0.2F}) > 0.08F;
            EXPECT_GE(baked.on(triangle, at).sun, faces_sun ? 0.99 : 0);
        });
    }
}

TEST(BakeSmoothSurfaces, SunlitGroundHasNoAcneWhetherCoarserOrFinerThanTheMap) {
    for (const uint32_t size : {32, 100, 300}) {
        gloam_bake_options options = quick_options(size);
        options.samples = 1;
        const std::vector<uint8_t> bytes = Bake(Soup().terrain(1), options).map_bytes();
        for (size_t i = 0; i < bytes.size(); i += 4) ASSERT_EQ(bytes[i], 255) << size << ' ' << i;
    }
}

TEST(BakeSmoothSurfaces, BothSidesOfASeamReadAlike) {
    constexpr size_t kFacets = 24;
    Soup soup;
    soup.cylinder(1, 2, kFacets).floor(2).quad({-2, 2.3F, -0.4F}, {0, 0.3F, 2}, {4, -0.2F, 0});
    const Bake baked(soup, quick_options());
    int seams = 0;
    for (size_t facet = 0; facet < kFacets; ++facet) {
        const size_t next = (facet + 1) % kFacets;
        seams += length(baked.lightmap_uvs()[6 * facet + 1] - baked.lightmap_uvs()[6 * next]) > 1e-4F;
        sweep(0, 1, [&](float up) {
            const Light here = baked.on(2 * facet, {1 - up, up}), there = baked.on(2 * next + 1, {0, up});
            EXPECT_NEAR(here.sky, there.sky, 0.01);
            EXPECT_NEAR(here.sun, there.sun, 0.15);
        });
    }
    EXPECT_GE(seams, 3);
}

TEST(BakeCutOuts, MaskAndBlendCastByTheirAlpha) {
    gloam_bake_options options = quick_options();
    options.sun = {0, 1, 0};
    std::array<uint8_t, 16> pixels{0, 0, 0, 0, 0, 0, 0, 102, 0, 0, 0, 153, 0, 0, 0, 255};
    gloam_bake_material material = gloam_bake_material_defaults();
    material.texture = gloam_image_packed(pixels.data(), 4, 1, GLOAM_FORMAT_RGBA8);
    const auto expect_light = [&](gloam_bake_alpha mode, const Soup& sheets, std::array<float, 4> expected) {
        material.alpha_mode = mode;
        Bake baked;
        baked.add(Soup().floor(2)).add(sheets, &material).run(options);
        for (size_t i = 0; i < 4; ++i)
            EXPECT_NEAR(baked.at({0.3F, 0, float(i) - 1.5F}).sun, expected[i], 0.005) << mode << ' ' << i;
        return baked.at({0, 0, -1.5F}).sky;
    };
    EXPECT_LT(expect_light(GLOAM_BAKE_OPAQUE, Soup().floor(2, 0.1F), {0, 0, 0, 0}), 0.03);
    EXPECT_GT(expect_light(GLOAM_BAKE_MASK, Soup().floor(2, 0.1F), {1, 1, 0, 0}), 0.98);
    expect_light(GLOAM_BAKE_BLEND, Soup().floor(2, 0.1F), {1, 0.6F, 0.4F, 0});
    expect_light(GLOAM_BAKE_BLEND, Soup().floor(2, 0.1F).floor(2, 0.2F), {1, 0.36F, 0.16F, 0});
}

TEST(BakeRepeats, TheThreadCountChangesNoByte) {
    std::mt19937 random(5);
    const auto place = [&] { return Float3{float(random() % 40), float(random() % 4), float(random() % 40)} * 0.25F; };
    // On a grid, many faces coincide, which is where an order of work could show.
    Soup solids, veils;
    for (int i = 0; i < 900; ++i) {
        const Float3 low = place();
        (i % 10 ? solids : veils).box(low, low + Float3{0.5F, 0.5F, 0.25F});
    }
    gloam_bake_material veil = gloam_bake_material_defaults();
    veil.alpha_mode = GLOAM_BAKE_BLEND;
    veil.alpha = 0.3F;
    gloam_bake_options options = quick_options(300);
    options.samples = 8;
    options.threads = 1;
    Bake baked;
    baked.add(solids).add(veils, &veil).run(options);
    const std::vector<uint8_t> bytes = baked.map_bytes();
    const std::vector<Float2> uvs = baked.lightmap_uvs();
    options.threads = 7;
    EXPECT_TRUE(baked.run(options).map_bytes() == bytes);
    EXPECT_TRUE(baked.lightmap_uvs() == uvs);
}

}  // namespace
}  // namespace gloam::testing
