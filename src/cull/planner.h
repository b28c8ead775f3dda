// Takes a scene as far as the tiles of the shadow grid. A back end does the rest.
#pragma once

#include "cull/grid.h"
#include "cull/surroundings.h"
#include "support/workers.h"

namespace gloam {

class Planner {
public:
    explicit Planner(const gloam_renderer_def& def) : target_(target_named(def.instruction_set)), workers_(def) {}

    /// One frame. The lights' plans last as long as it does.
    class Frame {
    public:
        Frame(Planner& planner, const Scene& scene, const gloam_view& view, int width, int height);
        Frame(const Frame&) = delete;
        Frame& operator=(const Frame&) = delete;

        const Viewport& viewport() const { return viewport_; }
        std::span<const LightPlan> lights() const { return lights_; }
        /// Lasts as long as the frame.
        SharedArena& memory() const { return planner_.frame_memory_; }

        /// Calls `visit(tile, lights, scratch)` for every tile of the image, on any threads.
        void each_tile(FunctionRef<Square, std::span<const LitBy>, Arena&> visit) const;
        /// Makes room for the next frame like this one.
        void finish();

    private:
        struct Crowded;

        void plan_light(size_t index, Arena& scratch);
        void plan_crowded_lights();
        void cast_shadows(LightPlan& plan, const Surroundings& surroundings, Source source, const Reach& reach,
                          std::span<const Part> parts);
        void list_lights_by_region();

        Planner& planner_;
        Viewport viewport_;
        double zoom_;
        Box seen_;  ///< In world space.
        int columns_, rows_;
        std::span<const Light*> shining_;
        std::span<LightPlan> lights_;
        std::span<Crowded*> crowded_;
        std::atomic<size_t> crowded_count_ = 0;
        std::span<std::span<const LightPlan*>> regions_;
    };

    Target target() const { return target_; }
    Workers& workers() { return workers_; }
    size_t memory() const { return workers_.memory() + boundaries_.memory() + frame_memory_.held(); }

private:
    Target target_;
    Workers workers_;
    BoundaryCache boundaries_;
    SharedArena frame_memory_;
};

}  // namespace gloam
