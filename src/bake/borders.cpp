#include "bake/borders.h"

#include "bake/links.h"

namespace gloam::bake {
namespace {

/// The cosine of 10 degrees. At a sharper crease the two sides truly differ.
constexpr float kSmoothSeam = 0.985F;

/// One point of a seam, as each side reads it.
struct Stitch {
    Bilinear here, there;
};

uint32_t heaviest(const Bilinear& taps) {
    return taps.texels[std::ranges::max_element(taps.weights) - taps.weights.begin()];
}

std::vector<Stitch> find_stitches(const Texels& texels, const Tracer& tracer) {
    const Atlas& atlas = texels.atlas;
    std::vector<Stitch> stitches, pending;
    Packet packet;
    // A wall may stand on the seam, and then its two sides must not be mixed.
    const auto keep_unobstructed = [&] {
        const Packet::Lanes light = tracer.transmit(packet, Tracer::Spread::loose);
        for (size_t i = 0; i < packet.count; ++i)
            if (light[i] >= 0.5F) stitches.push_back(pending[i]);
        pending.clear();
        packet.count = 0;
    };
    for (uint32_t corner = 0; corner < atlas.twins.size(); ++corner) {
        const uint32_t twin = atlas.twins[corner];
        if (twin < corner || !atlas.is_seam(corner) ||
            normal_agreement(texels.model, atlas.twins, corner) < kSmoothSeam)
            continue;
        const Float2 start = atlas.corners[corner], edge = atlas.corners[next_corner(corner)] - start;
        const Float2 twin_start = atlas.corners[next_corner(twin)], twin_edge = atlas.corners[twin] - twin_start;
        const int count = 1 + int(2 * std::max(length(edge), length(twin_edge)));
        for (int i = 0; i < count; ++i) {
            const float share = (float(i) + 0.5F) / float(count);
            const Stitch stitch{{start + edge * share, texels.size}, {twin_start + twin_edge * share, texels.size}};
            const uint32_t here = heaviest(stitch.here), there = heaviest(stitch.there);
            if (!texels.samples[here].used() || !texels.samples[there].used()) continue;
            aim_between(texels.site(here), texels.site(there), packet, packet.count++);
            pending.push_back(stitch);
            if (packet.count == Packet::kWidth) keep_unobstructed();
        }
    }
    keep_unobstructed();
    return stitches;
}

/// Kaczmarz's method: the least change that closes each stitch in turn, damped so that neighbours settle together.
void close(const std::vector<Stitch>& stitches, Plane<float>& values) {
    const auto value_of = [&](uint32_t texel) { return values[texel]; };
    for (int sweep = 0; sweep < 12; ++sweep) {
        for (const auto& [here, there] : stitches) {
            const float gap = here.blend(value_of) - there.blend(value_of);
            if (std::abs(gap) < 1e-3F) continue;
            float weight_sq = 0;
            for (size_t i = 0; i < 4; ++i)
                weight_sq += here.weights[i] * here.weights[i] + there.weights[i] * there.weights[i];
            const auto nudge = [&](const Bilinear& side, float amount) {
                for (size_t i = 0; i < 4; ++i)
                    values[side.texels[i]] = std::clamp(values[side.texels[i]] + amount * side.weights[i], 0.0F, 1.0F);
            };
            nudge(here, -0.5F * gap / weight_sq);
            nudge(there, 0.5F * gap / weight_sq);
        }
    }
}

}  // namespace

void stitch_seams(const Texels& texels, const Tracer& tracer, Plane<float>& sun, Plane<float>& sky) {
    const std::vector<Stitch> stitches = find_stitches(texels, tracer);
    close(stitches, sun);
    close(stitches, sky);
}

void fill_gutters(const Texels& texels, Plane<Rgba8>& map) {
    // Two sweeps find the nearest used texel by city blocks.
    Plane<uint16_t> distances(map.size());
    for (size_t i = 0; i < map.size(); ++i) distances[i] = texels.samples[i].used() ? 0 : 2 * GLOAM_MAX_IMAGE_SIDE;
    const auto take_if_nearer = [&](uint32_t texel, uint32_t other) {
        if (distances[other] + 1 >= distances[texel]) return;
        distances[texel] = uint16_t(distances[other] + 1);
        map[texel] = map[other];
    };
    const int last = texels.size - 1;
    for (int y = 0; y <= last; ++y) {
        for (int x = 0; x <= last; ++x) {
            if (x > 0) take_if_nearer(texels.index(x, y), texels.index(x - 1, y));
            if (y > 0) take_if_nearer(texels.index(x, y), texels.index(x, y - 1));
        }
    }
    for (int y = last; y >= 0; --y) {
        for (int x = last; x >= 0; --x) {
            if (x < last) take_if_nearer(texels.index(x, y), texels.index(x + 1, y));
            if (y < last) take_if_nearer(texels.index(x, y), texels.index(x, y + 1));
        }
    }
}

}  // namespace gloam::bake
