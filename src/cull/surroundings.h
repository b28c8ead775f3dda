// The occluders as one light finds them: without the one that carries it, if it is inside that.
#pragma once

#include "cull/boundary_cache.h"

namespace gloam {

/// A disc in world space.
struct Source {
    Vec2 center;
    double radius;
};

/// Where occluders can come between a light and the view, in world space.
struct Reach {
    Box box;
    double distance;  ///< From the source's centre.
};

class Surroundings {
public:
    Surroundings(BoundaryCache& cache, const Light& light, Arena& scratch) : cache_(cache), scratch_(scratch) {
        const uint32_t carrier = scene().carrier_of(light);
        if (carrier == kNone || !scene().occluders()[carrier].contains(light.world.origin)) return;
        ignored_ = carrier;
        const Occluder& occluder = scene().occluders()[carrier];
        near_ignored_ = occluder.bounds(occluder.world).grown(4 * fineness().flatness());
    }

    const Scene& scene() const { return cache_.scene(); }
    const Bvh& tree() const { return cache_.tree(); }
    Fineness fineness() const { return cache_.fineness(); }
    Arena& scratch() const { return scratch_; }
    bool ignores(uint32_t occluder) const { return occluder == ignored_; }
    void expect(uint32_t occluder) const { cache_.expect(occluder); }
    bool is_in_runs(uint32_t occluder) const { return cache_.is_in_runs(occluder, scratch_); }

    const Boundary& boundary(Part part) const {
        if (ignored_ != kNone &&
            tree()[scene().occluders()[part.occluder].leaf].box.widened().overlaps(near_ignored_)) {
            return scratch_.copy(std::array{weld(scene(), tree(), part, fineness(), ignored_, scratch_)})[0];
        }
        return cache_.of(part, scratch_);
    }

    /// Calls `visit(part)` for each part that may touch `box`. Stops and returns false as soon as `visit` does.
    template <class Visit>
    bool each_part(const Box& box, Visit&& visit) const {
        return tree().query_while(box, [&](uint32_t index) {
            if (ignores(index)) return true;
            if (!is_in_runs(index)) return visit(Part{index, 0});
            const Occluder& occluder = scene().occluders()[index];
            return occluder.outline->runs()->query_while(occluder.world.inverse()(box),
                                                         [&](uint32_t run) { return visit(Part{index, run}); });
        });
    }

private:
    BoundaryCache& cache_;
    Arena& scratch_;
    uint32_t ignored_ = kNone;
    Box near_ignored_;
};

}  // namespace gloam
