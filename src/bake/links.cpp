#include "bake/links.h"

namespace gloam::bake {
namespace {

/// Links, to the next texel along a row or a column.
constexpr uint8_t kRight = 1, kDown = 2;
/// Flags of the texel's surroundings. `kCovered` is for a surface that hovers just above, such as a road or a decal.
constexpr uint8_t kCutRight = kRight, kCutDown = kDown, kCovered = 4;

/// Queues short rays, and tells of each that is blocked.
template <class Blocked>
class Feelers {
public:
    Feelers(const Tracer& tracer, Blocked blocked) : tracer_(tracer), blocked_(blocked) {}

    void add(uint32_t texel, const Site& from, const Site& to) {
        aim_between(from, to, packet_, packet_.count);
        owners_[packet_.count++] = texel;
        if (packet_.count == Packet::kWidth) flush();
    }

    void flush() {
        const Packet::Lanes light = tracer_.transmit(packet_, Tracer::Spread::tight);
        for (size_t i = 0; i < packet_.count; ++i)
            if (light[i] < 0.5F) blocked_(owners_[i]);
        packet_.count = 0;
    }

private:
    const Tracer& tracer_;
    Blocked blocked_;
    Packet packet_;
    std::array<uint32_t, Packet::kWidth> owners_{};
};

class Linker {
public:
    Linker(Texels& texels, const Tracer& tracer)
        : texels_(texels), tracer_(tracer), links_(texels.samples.size()), flags_(links_.size()) {}

    void run(const Jobs& jobs) {
        jobs.run_stage(texels_.tile_count(), [&](size_t tile) { feel(texels_.in_tracing_order(tile)); });

        // Only texels beside a cut can be both buried and read.
        Plane<uint8_t> at_cut(flags_.size());
        texels_.for_each_used(jobs, [&](uint32_t texel) { at_cut[texel] = touches_cut(texel); });
        Plane<Standing> standings(flags_.size());
        texels_.for_each_used(jobs, [&](uint32_t texel) {
            if (texels_.any_nearby(texel, at_cut))
                standings[texel] = is_buried(texel) ? Standing::buried : Standing::free;
        });

        Plane<uint8_t>& moved = at_cut;
        std::vector<std::vector<std::pair<uint32_t, Sample>>> moves(texels_.tile_count());
        jobs.run(moves.size(), [&](size_t tile) {
            texels_.for_each_in(tile, [&](uint32_t texel) {
                const uint32_t donor = standings[texel] == Standing::buried ? nearest_free(texel, standings) : kNone;
                moved[texel] = donor != kNone;
                if (donor != kNone) moves[tile].emplace_back(texel, texels_.samples[donor]);
            });
        });
        for (const auto& tile_moves : moves)
            for (const auto& [texel, sample] : tile_moves) texels_.samples[texel] = sample;
        Plane<uint8_t> changed(moved.size());
        texels_.for_each_used(jobs, [&](uint32_t texel) {
            changed[texel] = moved[texel] || ((links_[texel] & kRight) && moved[texel + 1]) ||
                             ((links_[texel] & kDown) && moved[texel + texels_.size]);
        });
        jobs.run(moves.size(), [&](size_t tile) { feel(texels_.in_tracing_order(tile, &changed)); });

        texels_.for_each_used(jobs, [&](uint32_t texel) {
            for (const uint8_t link : {kRight, kDown})
                if (is_cut(texel, link)) links_[texel] &= uint8_t(~link);
        });
        measure_rooms();
    }

private:
    enum class Standing : uint8_t { untested, free, buried };

    uint32_t step(uint8_t link) const { return link == kRight ? 1 : texels_.size; }

    /// Links each texel to the next in its chart, and flags what lies between them and just above.
    void feel(const std::vector<uint32_t>& list) {
        const auto flagging = [&](uint8_t flag) {
            return Feelers(tracer_, [this, flag](uint32_t texel) { flags_[texel] |= flag; });
        };
        auto rightward = flagging(kCutRight), downward = flagging(kCutDown), upward = flagging(kCovered);
        for (const uint32_t texel : list) {
            flags_[texel] = links_[texel] = 0;
            const Site site = texels_.site(texel);
            const auto try_link = [&](uint8_t link, auto& feelers) {
                const uint32_t next = texel + step(link);
                if (texels_.chart(next) != texels_.chart(texel)) return;
                links_[texel] |= link;
                feelers.add(texel, site, texels_.site(next));
            };
            if ((texel + 1) % texels_.size != 0) try_link(kRight, rightward);
            if (texel + texels_.size < flags_.size()) try_link(kDown, downward);
            upward.add(texel, site, {site.position + site.facet * (0.25F * texel_width(texel)), {}});
        }
        rightward.flush(), downward.flush(), upward.flush();
    }

    void measure_rooms() {
        Plane<Room>& rooms = texels_.rooms;
        rooms.resize(links_.size());
        const auto one_more = [](uint8_t room) { return uint8_t(std::min(room + 1, 255)); };
        for (size_t texel = 0; texel < rooms.size(); ++texel) {
            if (links_[texel] & kRight) rooms[texel + 1].left = one_more(rooms[texel].left);
            if (links_[texel] & kDown) rooms[texel + texels_.size].up = one_more(rooms[texel].up);
        }
        for (size_t texel = rooms.size(); texel-- > 0;) {
            if (links_[texel] & kRight) rooms[texel].right = one_more(rooms[texel + 1].right);
            if (links_[texel] & kDown) rooms[texel].down = one_more(rooms[texel + texels_.size].down);
        }
    }

    /// In world units.
    float texel_width(uint32_t texel) const {
        const uint32_t triangle = texels_.samples[texel].triangle;
        return std::sqrt(texels_.model.areas[triangle] /
                         std::max(std::abs(signed_area(texels_.atlas.triangle(triangle))), 1e-6F));
    }

    bool is_cut(uint32_t texel, uint8_t link) const {
        return (links_[texel] & link) &&
               ((flags_[texel] & link) || ((flags_[texel] ^ flags_[texel + step(link)]) & kCovered));
    }

    bool touches_cut(uint32_t texel) const {
        const auto either_way = [&](uint8_t link) {
            return is_cut(texel, link) || (texel >= step(link) && is_cut(texel - step(link), link));
        };
        return either_way(kRight) || either_way(kDown);
    }

    /// Whether the back of a solid face is close by: the texel is then inside something, or beneath the ground.
    bool is_buried(uint32_t texel) const {
        constexpr float kRise = 0.35F, kDiagonal = 0.7071F, kReachInTexels = 3;
        constexpr std::array<Float2, 4> kHeadings{{{1, 0}, {0, 1}, {kDiagonal, kDiagonal}, {kDiagonal, -kDiagonal}}};
        const Site site = texels_.site(texel);
        const Frame frame = Frame::around(site.facet);
        const float reach = kReachInTexels * texel_width(texel);
        for (const Float2 heading : kHeadings) {
            for (const float sign : {1.0F, -1.0F}) {
                const Hit hit =
                    tracer_.nearest(site.position, frame.to_world({sign * heading.x, sign * heading.y, kRise}), reach);
                if (hit.from_behind && texels_.model.material(hit.triangle).opaque()) return true;
            }
        }
        return false;
    }

    /// The free neighbour towards which the way out is shortest, or kNone.
    uint32_t nearest_free(uint32_t texel, const Plane<Standing>& standings) const {
        const Float3 from = texels_.site(texel).position;
        uint32_t nearest = kNone;
        float least = kInfinity;
        texels_.for_each_nearby(texel, [&](uint32_t other) {
            if (standings[other] != Standing::free) return;
            const Float3 way = texels_.site(other).position - from;
            const float distance = length(way) * std::min(tracer_.nearest(from, way, 1).distance, 1.0F);
            if (distance >= least) return;
            least = distance;
            nearest = other;
        });
        return nearest;
    }

    Texels& texels_;
    const Tracer& tracer_;
    Plane<uint8_t> links_, flags_;
};

}  // namespace

void aim_between(const Site& from, const Site& to, Packet& packet, size_t lane) {
    // Where the surface bulges between the two, the ray is raised to clear it.
    const Float3 chord = to.position - from.position;
    const float bulge = std::max({0.0F, -dot(chord, from.facet), dot(chord, to.facet)});
    const Float3 start = from.position + from.facet * bulge, way = to.position + to.facet * bulge - start;
    // Embree needs a direction even for a ray of no length.
    packet.set(lane, start, way == Float3{} ? from.facet : way, way == Float3{} ? 0 : 1);
}

void link_texels(Texels& texels, const Tracer& tracer, const Jobs& jobs) { Linker(texels, tracer).run(jobs); }

}  // namespace gloam::bake
