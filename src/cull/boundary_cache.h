// Keeps each part's boundary from the first frame that needs it until something near it changes.
#pragma once

#include <hwy/cache_control.h>

#include "cull/boundary.h"

namespace gloam {

class BoundaryCache {
public:
    /// `zoom` is pixels to a world unit.
    void begin_frame(const Scene& scene, double zoom);
    /// Boundaries do not outlive this.
    void end_frame();

    const Scene& scene() const { return *scene_; }
    const Bvh& tree() const { return *tree_; }
    Fineness fineness() const { return fineness_; }
    size_t memory() const { return arena_.held() + pages_.size() * sizeof(Page*); }

    /// Any number of threads may call these at once.
    bool is_in_runs(uint32_t occluder, Arena& scratch) { return entry(occluder, scratch).runs; }
    const Boundary& of(Part part, Arena& scratch) {
        const Entry& whole = entry(part.occluder, scratch);
        return whole.runs ? of_run(whole.runs[part.run], part, scratch) : whole.boundary;
    }
    /// Starts to fetch what may soon be asked for.
    void expect(uint32_t occluder) const {
        if (const Entry* found = find(occluder)) {
            for (const int line : {0, 64, 128}) hwy::Prefetch(reinterpret_cast<const char*>(found) + line);
        }
    }

private:
    struct Entry;
    using Slot = std::atomic<const Entry*>;
    struct Entry {
        Boundary boundary;
        Slot* runs;  ///< In place of a boundary, for a long outline.
    };
    static constexpr uint32_t kPageSize = 256;
    using Page = std::array<Slot, kPageSize>;

    const Entry* find(uint32_t occluder) const {
        const Page* page = pages_[occluder / kPageSize].load(std::memory_order_acquire);
        return page ? (*page)[occluder % kPageSize].load(std::memory_order_acquire) : nullptr;
    }
    const Entry& entry(uint32_t occluder, Arena& scratch) {
        const Entry* found = find(occluder);
        return found ? *found : add(occluder, scratch);
    }
    const Boundary& of_run(Slot& slot, Part part, Arena& scratch);
    const Entry& add(uint32_t occluder, Arena& scratch);
    const Entry* welded(Part part, Arena& scratch);
    void forget_all(size_t bytes);

    const Scene* scene_ = nullptr;
    const Bvh* tree_ = nullptr;
    Fineness fineness_{0};
    ChangeLog::Bookmark bookmark_;
    std::vector<std::atomic<Page*>> pages_;  ///< The pages are in the arena, so unseen parts of a world cost nothing.
    SharedArena arena_;
    size_t used_before_frame_ = 0;
};

}  // namespace gloam
