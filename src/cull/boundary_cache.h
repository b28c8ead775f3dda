// Keeps each part's boundary from the first frame that needs it until something near it changes.
#pragma once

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

    /// Any number of threads may call these two at once.
    bool is_in_runs(uint32_t occluder, Arena& scratch) { return entry(occluder, scratch).runs; }
    const Boundary& of(Part part, Arena& scratch);

private:
    struct Entry;
    using Slot = std::atomic<const Entry*>;
    struct Entry {
        Boundary boundary;
        Slot* runs;  ///< In place of a boundary, for a long outline.
    };
    static constexpr uint32_t kPageSize = 256;
    using Page = std::array<Slot, kPageSize>;

    const Entry& entry(uint32_t occluder, Arena& scratch) {
        const Page* page = pages_[occluder / kPageSize].load(std::memory_order_acquire);
        const Entry* found = page ? (*page)[occluder % kPageSize].load(std::memory_order_acquire) : nullptr;
        return found ? *found : add(occluder, scratch);
    }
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
