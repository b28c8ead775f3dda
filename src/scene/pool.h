// Numbered slots that never move, remember their order of arrival, and notice stale references.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/bvh.h"

namespace gloam {

template <class Value>
class Pool {
public:
    /// After this the next `add` cannot throw.
    void make_room() {
        if (free_ == kNone && slot_count_ == pages_.size() * kPageSize) pages_.push_back(std::make_unique<Page>());
    }

    uint32_t add(Value&& value) noexcept {
        const uint32_t index = free_ == kNone ? slot_count_++ : free_;
        Slot& added = slot(index);
        if (index == free_) free_ = added.newer;
        added.value = std::move(value);
        ++added.generation;
        added.older = newest_;
        added.newer = kNone;
        (newest_ == kNone ? oldest_ : slot(newest_).newer) = index;
        newest_ = index;
        ++size_;
        return index;
    }

    void remove(uint32_t index) noexcept {
        Slot& removed = slot(index);
        (removed.older == kNone ? oldest_ : slot(removed.older).newer) = removed.newer;
        (removed.newer == kNone ? newest_ : slot(removed.newer).older) = removed.older;
        removed.value = Value();
        --size_;
        if (++removed.generation == 0) return;  // Out of generations: reuse would revive old references.
        removed.newer = free_;
        free_ = index;
    }

    /// Odd while the slot is in use.
    uint32_t generation(uint32_t index) const { return slot(index).generation; }
    bool holds(uint32_t index, uint32_t wanted) const {
        return index < slot_count_ && wanted % 2 == 1 && generation(index) == wanted;
    }

    Value& operator[](uint32_t index) { return slot(index).value; }
    const Value& operator[](uint32_t index) const { return slot(index).value; }
    size_t size() const { return size_; }
    /// One more than the highest index ever used.
    uint32_t slot_count() const { return slot_count_; }

    /// Calls `visit(index)`, oldest first.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (uint32_t index = oldest_; index != kNone; index = slot(index).newer) visit(index);
    }

private:
    struct Slot {
        [[no_unique_address]] Value value;  // Lets the numbers use its padding.
        uint32_t generation = 0, older = kNone, newer = kNone;
    };
    static constexpr uint32_t kPageSize = 256;
    using Page = std::array<Slot, kPageSize>;

    Slot& slot(uint32_t index) const { return (*pages_[index / kPageSize])[index % kPageSize]; }

    std::vector<std::unique_ptr<Page>> pages_;
    uint32_t slot_count_ = 0, oldest_ = kNone, newest_ = kNone, free_ = kNone;
    size_t size_ = 0;
};

}  // namespace gloam
