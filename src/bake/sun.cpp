// Each texel first sends two probes at the sun. Only where the probes of a neighbourhood differ is there a shadow's
// edge, and there each texel averages many rays, over the sun's disc and over its own width.
#include <bit>
#include <span>

#include "bake/denoise.h"
#include "bake/light.h"

namespace gloam::bake {
namespace {

struct SunRay {
    Float3 way;
    Float2 offset;  ///< From the texel's centre, in texels.
};

class SunDisc {
public:
    explicit SunDisc(const gloam_bake_options& options)
        : frame_(Frame::around(sun_direction(options))), half_angle_(float(options.sun_angle) * kTau / 720) {}

    /// Ray i of a set that is even over the disc, by Vogel's spiral, and over the texel, by a lattice.
    /// `count` is a power of two.
    SunRay ray(uint32_t i, uint32_t count) const {
        return {way((float(i) + 0.5F) / float(count), float(i) * 0.381966F), offset(i, count)};
    }

    /// Probes on the rim meet a penumbra at its very start.
    SunRay rim_ray(uint32_t i, uint32_t count) const {
        return {way(1, float(i) / float(count)), offset(i, count) * -1};
    }

private:
    Float3 way(float share_within, float turns) const {
        // The solid angle within a cone goes as the square of the sine of a quarter of its full width.
        const float angle = 2 * std::asin(std::sqrt(share_within) * std::sin(half_angle_ / 2)), turn = kTau * turns;
        return frame_.to_world({std::sin(angle) * std::cos(turn), std::sin(angle) * std::sin(turn), std::cos(angle)});
    }

    static Float2 offset(uint32_t i, uint32_t count) {
        const auto centred = [=](uint32_t step) { return (float(i * step % count) + 0.5F) / float(count) - 0.5F; };
        return {centred(7), centred(7 * 27)};
    }

    Frame frame_;
    float half_angle_;
};

/// The piece of surface that a texel covers.
class Patch {
public:
    Patch(const Texels& texels, uint32_t texel) : site_(texels.site(texel)), normal_(texels.normal(texel)) {
        // It reaches towards linked neighbours only, so never into a wall or off an edge. Where the surface bends, it
        // rises by as much as the surface could, and so never dips beneath.
        const Room room = texels.rooms[texel];
        const std::array<uint32_t, 4> others{room.left ? texel - 1 : texel, room.right ? texel + 1 : texel,
                                             room.up ? texel - texels.size : texel,
                                             room.down ? texel + texels.size : texel};
        for (size_t i = 0; i < 4; ++i) {
            const Room beside = texels.rooms[others[i % 2]], above_or_below = texels.rooms[others[2 + i / 2]];
            is_whole_[i] = (i / 2 ? beside.down : beside.up) && (i % 2 ? above_or_below.right : above_or_below.left);
        }
        float bend_sq = 0;
        for (size_t i = 0; i < 4; ++i) {
            const Site other = texels.site(others[i]);
            steps_[i] = other.position - site_.position;
            bend_sq = std::max(bend_sq, dot(other.facet - site_.facet, other.facet - site_.facet));
        }
        // The small extra is for the squares' far corners, whose facets were not seen.
        const float bend = std::sqrt(bend_sq), slope = bend + std::min(8 * bend, 0.02F);
        for (Float3& step : steps_)
            step = step + site_.facet * std::max(slope * length(step) - dot(step, site_.facet), 0.0F);
    }

    bool faces(const SunRay& ray) const { return dot(ray.way, normal_) > 0; }

    void aim(const SunRay& ray, Packet& packet, size_t lane) const {
        const size_t right = ray.offset.x > 0, down = ray.offset.y > 0;
        const float x = std::abs(ray.offset.x), y = std::abs(ray.offset.y);
        const Float3 across = steps_[right] * x, along = steps_[2 + down] * y;
        // The corner of something may stand between two links, and then only the links themselves are safe.
        const Float3 offset = is_whole_[2 * down + right] ? across + along : x > y ? across : along;
        packet.set(lane, site_.position + offset, above_facet(ray.way, site_.facet), kInfinity);
    }

private:
    Site site_;
    Float3 normal_;
    std::array<Float3, 4> steps_;     ///< One texel to the left, to the right, up and down.
    std::array<bool, 4> is_whole_{};  ///< For each square between them, row by row: whether it is linked all round.
};

/// Sets each listed texel to the mean of `ray_count` rays, which ray_for(texel, i) chooses.
template <class RayFor>
void trace(const Texels& texels, const Tracer& tracer, std::span<const uint32_t> list, uint32_t ray_count,
           RayFor&& ray_for, Plane<float>& lit) {
    // A texel's rays are the closest together, so they share a packet.
    Packet packet;
    std::array<uint32_t, Packet::kWidth> owners{};
    const auto flush = [&] {
        const Packet::Lanes light = tracer.transmit(packet, Tracer::Spread::tight);
        for (size_t lane = 0; lane < packet.count; ++lane) lit[owners[lane]] += light[lane];
        packet.count = 0;
    };
    for (const uint32_t texel : list) {
        lit[texel] = 0;
        const Patch patch(texels, texel);
        for (uint32_t i = 0; i < ray_count; ++i) {
            const SunRay ray = ray_for(texel, i);
            if (!patch.faces(ray)) continue;
            patch.aim(ray, packet, packet.count);
            owners[packet.count++] = texel;
            if (packet.count == Packet::kWidth) flush();
        }
    }
    flush();
    for (const uint32_t texel : list) lit[texel] /= float(ray_count);
}

}  // namespace

Plane<float> trace_sun(const Texels& texels, const Tracer& tracer, const gloam_bake_options& options, Jobs& jobs) {
    const SunDisc disc(options);
    Plane<float> lit(texels.samples.size());

    std::array<std::array<SunRay, 2>, kPhases> probes;
    for (uint32_t phase = 0; phase < kPhases; ++phase)
        probes[phase] = {disc.ray(phase, kPhases), disc.rim_ray(phase, kPhases)};
    jobs.begin_stage("sun", 0.95);
    jobs.run_stage(texels.tile_count(), [&](size_t tile) {
        const auto probe_for = [&](uint32_t texel, uint32_t i) { return probes[phase_of(texel, texels.size)][i]; };
        trace(texels, tracer, texels.in_tracing_order(tile), 2, probe_for, lit);
    });
    const Pooled nearby = pool<kPeriod>(texels, lit, jobs);

    // A narrow sun's penumbrae span few texels, and so show few shades.
    const uint32_t ray_count =
        std::bit_ceil(std::max(16U, options.sun_angle < 1 ? options.samples / 4 : options.samples));
    std::vector<SunRay> rays(ray_count);
    for (uint32_t i = 0; i < ray_count; ++i) rays[i] = disc.ray(i, ray_count);
    jobs.begin_stage("sun detail", 0.99);
    jobs.run_stage(texels.tile_count(), [&](size_t tile) {
        std::vector<uint32_t> edges;
        texels.for_each_in(tile, [&](uint32_t texel) {
            if (nearby.supports[texel] < kPhases / 4 || std::abs(nearby.means[texel] - lit[texel]) > 1e-3F)
                edges.push_back(texel);
        });
        trace(texels, tracer, edges, ray_count, [&](uint32_t, uint32_t i) { return rays[i]; }, lit);
    });
    return lit;
}

}  // namespace gloam::bake
