// Every texel ends as a mean over the same 4 * samples directions. Each first traces a sixteenth of them and pools with
// a square of 4 x 4. Where that would blur detail, it traces a quarter, which is `samples`, and pools with 2 x 2.
#include <bit>

#include "bake/denoise.h"
#include "bake/light.h"

namespace gloam::bake {
namespace {

/// Cosine-weighted directions about +z, from a rank-1 lattice in bit-reversed order: each aligned run whose length is a
/// power of two is itself a lattice. The generator had the least error in a search over wedges of sky, for 16 to 1024.
std::vector<Float3> sky_directions(uint32_t count) {
    constexpr uint32_t kGenerator = 151;
    const uint32_t points = std::bit_ceil(count);
    std::vector<Float3> directions;
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t k = 0;
        for (uint32_t bit = 1; bit < points; bit <<= 1) k = 2 * k + ((i & bit) != 0);
        const float radius_sq = (float(k) + 0.5F) / float(points), radius = std::sqrt(radius_sq);
        const float turn = kTau * (float(k * kGenerator % points) + 0.25F) / float(points);
        directions.push_back({radius * std::cos(turn), radius * std::sin(turn), std::sqrt(1 - radius_sq)});
    }
    return directions;
}

struct Lanes3 {
    Packet::Lanes x{}, y{}, z{};

    Float3 at(size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(size_t lane, Float3 value) { x[lane] = value.x, y[lane] = value.y, z[lane] = value.z; }
};

class SkyTracer {
public:
    SkyTracer(const Texels& texels, const Tracer& tracer, const gloam_bake_options& options)
        : texels_(texels),
          tracer_(tracer),
          block_size_((4 * options.samples + kPhases - 1) / kPhases),
          directions_(sky_directions(kPhases * block_size_)),
          reach_(options.sky_distance > 0 ? float(options.sky_distance) : kInfinity),
          lowest_way_(options.sky_above_horizon ? 0 : -kInfinity) {}

    /// The directions are dealt into one block for each place in the pattern. With 1 for `blocks`, sets each listed
    /// texel's open share of its own block. With 4, brings that up to its share of the blocks that pool over 2 x 2.
    void refine(const std::vector<uint32_t>& list, uint32_t blocks, Plane<float>& open) const {
        const uint32_t blocks_done = blocks / 4;
        std::vector<Outlook> outlooks;
        outlooks.reserve(list.size());
        std::array<std::vector<Outlook*>, kPhases> queues;
        for (std::vector<Outlook*>& queue : queues) queue.reserve(list.size() * blocks / kPhases + Packet::kWidth);
        for (const uint32_t texel : list) {
            outlooks.push_back({texels_.site(texel), Frame::around(texels_.normal(texel))});
            const uint32_t own_block = phase_of(texel, texels_.size);
            for (uint32_t sibling = blocks_done; sibling < blocks; ++sibling)
                queues[own_block ^ sibling].push_back(&outlooks.back());
        }
        for (uint32_t block = 0; block < kPhases; ++block) trace(queues[block], block);
        for (size_t i = 0; i < list.size(); ++i)
            open[list[i]] = open[list[i]] / 4 + outlooks[i].light / float(blocks * block_size_);
    }

private:
    struct Outlook {
        Site site;
        Frame frame;
        float light = 0;
    };

    /// A packet is one direction from neighbouring texels.
    void trace(const std::vector<Outlook*>& queue, uint32_t block) const {
        Packet packet;
        Lanes3 origins, facets, tangents, bitangents, normals;
        for (size_t first = 0; first < queue.size(); first += Packet::kWidth) {
            packet.count = std::min(Packet::kWidth, queue.size() - first);
            for (size_t lane = 0; lane < packet.count; ++lane) {
                const auto& [site, frame, light] = *queue[first + lane];
                origins.set(lane, site.position), facets.set(lane, site.facet);
                tangents.set(lane, frame.tangent), bitangents.set(lane, frame.bitangent),
                    normals.set(lane, frame.normal);
            }
            Packet::Lanes sums{};
            for (uint32_t ray = 0; ray < block_size_; ++ray) {
                const Float3 local = directions_[block * block_size_ + ray];
                for (size_t lane = 0; lane < Packet::kWidth; ++lane) {
                    const Float3 way = Frame{tangents.at(lane), bitangents.at(lane), normals.at(lane)}.to_world(local);
                    packet.set(lane, origins.at(lane), above_facet(way, facets.at(lane)),
                               way.y < lowest_way_ ? -1 : reach_);
                }
                const Packet::Lanes light = tracer_.transmit(packet, Tracer::Spread::loose);
                for (size_t lane = 0; lane < Packet::kWidth; ++lane) sums[lane] += light[lane];
            }
            for (size_t lane = 0; lane < packet.count; ++lane) queue[first + lane]->light += sums[lane];
        }
    }

    const Texels& texels_;
    const Tracer& tracer_;
    uint32_t block_size_;
    std::vector<Float3> directions_;
    float reach_, lowest_way_;
};

/// Marks the texels at which pooling over 4 x 4 is not good enough. `blurred` is `broad` pooled again: what the second
/// time changes is a measure of what the first time lost.
Plane<uint8_t> find_detail(const Texels& texels, const Pooled& broad, const Plane<float>& blurred, uint32_t samples,
                           const Jobs& jobs) {
    const float blur_allowed = 0.06F / std::sqrt(float(samples));
    Plane<uint8_t> detail(blurred.size());
    texels.for_each_used(jobs, [&](uint32_t texel) {
        const float mean = broad.means[texel];
        // A quarter of the directions will do if they all agree.
        const uint32_t support_needed = mean == 0 || mean == 1 ? kPhases / 4 : 3 * kPhases / 4;
        detail[texel] = (broad.supports[texel] < support_needed || std::abs(mean - blurred[texel]) > blur_allowed) &&
                        !texels.is_in_hole(texel);
    });
    return detail;
}

}  // namespace

Plane<float> trace_sky(const Texels& texels, const Tracer& tracer, const gloam_bake_options& options, Jobs& jobs) {
    const SkyTracer sky(texels, tracer, options);
    Plane<float> open(texels.samples.size());

    jobs.begin_stage("sky", 0.58);
    jobs.run_stage(texels.tile_count(), [&](size_t tile) { sky.refine(texels.in_tracing_order(tile), 1, open); });
    Plane<float> shares;
    Plane<uint8_t> detail;
    {
        const Pooled broad = pool<kPeriod>(texels, open, jobs);
        shares = pool<kPeriod>(texels, broad.means, jobs).means;
        detail = find_detail(texels, broad, shares, options.samples, jobs);
    }

    jobs.begin_stage("sky detail", 0.88);
    jobs.run_stage(texels.tile_count(), [&](size_t tile) {
        sky.refine(texels.in_tracing_order(tile, &detail), 4, open);
        // Beside detail, a plain texel's pooled share is a better partner than its few rays.
        texels.for_each_in(tile, [&](uint32_t texel) {
            if (!detail[texel]) open[texel] = shares[texel];
        });
    });
    const Plane<float> fine = pool<2>(texels, open, jobs).means;

    // A texel's own estimate is seldom out by more than this, so a mean that strays farther has blurred an edge.
    const float noise = 1 / std::pow(float(options.samples), 0.75F);
    texels.for_each_used(jobs, [&](uint32_t texel) {
        if (detail[texel]) shares[texel] = std::clamp(fine[texel], open[texel] - noise, open[texel] + noise);
    });
    return shares;
}

}  // namespace gloam::bake
