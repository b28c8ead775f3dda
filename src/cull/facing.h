// The edges and circles that face a source, in pixels from its centre, ordered so that neighbours are adjacent.
#pragma once

#include "cull/floors.h"
#include "cull/surroundings.h"

namespace gloam {

/// A corner within this many pixels of a line source's line is on it.
inline constexpr double kOnLine = 1e-6;

enum class Role : uint8_t {
    kSurface,  ///< Of a solid.
    kSheet,    ///< Without thickness.
    kInterior  ///< The back of a bleeding solid, seen from inside.
};

/// Some of the source is on its `perp` side.
struct FacingEdge {
    Vec2 from, to;
    float bleed;
    float body_reach;  ///< The solid that it belongs to is all passed once light has advanced this far.
    Role role;
    bool speck;
    uint32_t body;  ///< kNone, unless it is unusual.
};

struct FacingCircle {
    Vec2 center;
    double radius;
    float bleed;
    bool speck;
    uint32_t body;
};

struct FacingBody {
    Body body;
    bool is_glass;
    bool holds_source;  ///< Perhaps; then its inside needs a span of its own.
};

class Facing {
public:
    Facing(const Surroundings& surroundings, Source source, const Reach& reach, const Viewport& viewport,
           const Floors& floors);

    /// The parts of one occluder must come one after another. With `alone`, every edge is added, buried or not,
    /// so that the part blocks whether or not its neighbours are added.
    void add(Part part, const Boundary& boundary, bool alone);
    /// Call after the last `add`. Puts the edges of different parts end to end, and makes one of those in line.
    /// Drops whatever is behind a line source.
    void link();

    std::span<const FacingEdge> edges() const { return edges_; }
    std::span<const FacingCircle> circles() const { return circles_; }
    std::span<const FacingBody> bodies() const { return bodies_; }

private:
    /// How the edges of the current part are taken.
    struct Manner {
        bool entries = true, exits = false;  ///< Those where light goes into a solid, and those where it comes out.
        bool round = true;                   ///< Whether a circle may stay one.
        uint32_t body = kNone;
    };

    Manner unusual_manner(uint32_t index, Stance stance, const Boundary& boundary);
    uint32_t add_body(uint32_t index, const FacingBody& body);
    void add_boundary(const Boundary& boundary);
    void add_side(const Boundary& boundary, bool reversed);
    void add_as_polygon(const Boundary& circle);
    void link_loose();
    void clip_to_front();
    float reach_of(const Boundary& boundary) const;
    bool in_reach(const Box& from_source) const;
    std::span<uint32_t> find_successors(std::span<bool> has_predecessor) const;

    const Surroundings& surroundings_;
    const Viewport& viewport_;
    const Floors& floors_;
    const Source source_;
    const Reach reach_;  ///< Relative to the source.
    const Affine pixel_from_world_;
    const double zoom_, contact_;  ///< The second in pixels.
    Arena& scratch_;
    ArenaVector<FacingEdge> edges_, loose_;
    ArenaVector<FacingCircle> circles_;
    ArenaVector<FacingBody> bodies_;
    uint32_t latest_occluder_ = kNone;  ///< Of the last body.
    Manner manner_;
};

}  // namespace gloam
