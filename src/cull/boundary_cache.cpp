#include "cull/boundary_cache.h"

namespace gloam {
namespace {

/// Threads that race to fill a slot all bring the same thing, so the loser uses the winner's.
template <class Value>
Value& publish(std::atomic<Value*>& slot, Value* fresh) {
    Value* present = nullptr;
    return slot.compare_exchange_strong(present, fresh) ? *fresh : *present;
}

}  // namespace

void BoundaryCache::begin_frame(const Scene& scene, double zoom) {
    scene_ = &scene;
    tree_ = &scene.tree();
    const size_t pages = scene.occluders().slot_count() / kPageSize + 1;
    const Fineness fineness{std::ldexp(1, -std::ilogb(zoom * 1.5))};  // In octaves, so that zooming seldom re-welds.
    if (pages > pages_.size() || fineness.pixel != fineness_.pixel) {
        if (pages > pages_.size()) pages_ = std::vector<std::atomic<Page*>>(pages + pages / 2);
        fineness_ = fineness;
        forget_all(0);
    }
    const bool changes_known = scene.changes().catch_up(bookmark_, [&](const Box& changed) {
        tree_->query(changed.grown(4 * fineness_.flatness()), [&](uint32_t occluder) {
            if (Page* page = pages_[occluder / kPageSize]) (*page)[occluder % kPageSize] = nullptr;
        });
    });
    if (!changes_known) forget_all(0);
    used_before_frame_ = arena_.used();
}

void BoundaryCache::end_frame() {
    // Forgotten entries are not reused. So the cache starts afresh when another frame like this would not fit,
    // with room for several frames' worth if this one began from nothing.
    const size_t added = arena_.used() - used_before_frame_;
    if (arena_.used() + added > arena_.capacity()) forget_all(2 * added > arena_.capacity() ? 3 * added : 0);
}

void BoundaryCache::forget_all(size_t bytes) {
    for (std::atomic<Page*>& page : pages_) page.store(nullptr, std::memory_order_relaxed);
    arena_.reset(bytes);
}

const Boundary& BoundaryCache::of_run(Slot& slot, Part part, Arena& scratch) {
    const Entry* run = slot.load(std::memory_order_acquire);
    return (run ? *run : publish(slot, welded(part, scratch))).boundary;
}

const BoundaryCache::Entry& BoundaryCache::add(uint32_t occluder, Arena& scratch) {
    Page* page = pages_[occluder / kPageSize];
    if (!page) page = &publish(pages_[occluder / kPageSize], std::construct_at(arena_.allocate<Page>(1).data()));
    Slot& slot = (*page)[occluder % kPageSize];

    const Outline* outline = scene_->occluders()[occluder].outline.get();
    if (!outline || !outline->runs()) return publish(slot, welded({occluder, 0}, scratch));
    const std::span<Slot> runs = arena_.allocate<Slot>(outline->run_count());
    std::ranges::uninitialized_value_construct(runs);
    return publish<const Entry>(slot, arena_.copy(std::array{Entry{{}, runs.data()}}).data());
}

const BoundaryCache::Entry* BoundaryCache::welded(Part part, Arena& scratch) {
    const Arena::Scope scope(scratch);
    Boundary boundary = weld(*scene_, *tree_, part, fineness_, kNone, scratch);
    Entry* kept = arena_.allocate<Entry>(1).data();
    boundary.corners = arena_.copy(boundary.corners);
    return std::construct_at(kept, Entry{boundary, nullptr});
}

}  // namespace gloam
