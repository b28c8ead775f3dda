// Where occluders have changed lately, so that each renderer can keep what it knows about the rest.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "geometry/vec2.h"

namespace gloam {

class ChangeLog {
public:
    /// How far one reader has read.
    class Bookmark {
        friend ChangeLog;
        std::shared_ptr<const int> log_;
        uint64_t count_ = 0;
    };

    /// No other log has the same, for as long as a copy is kept.
    const std::shared_ptr<const int>& identity() const { return identity_; }

    void record(const Box& world_box) noexcept { boxes_[count_++ % kCapacity] = world_box; }

    /// Calls `visit(world_box)` for each change since the bookmark, and moves the bookmark.
    /// Returns false instead if they are no longer all known: then anything may have changed.
    template <class Visit>
    bool catch_up(Bookmark& bookmark, Visit&& visit) const {
        const bool known = bookmark.log_ == identity_ && count_ - bookmark.count_ <= kCapacity;
        for (uint64_t i = bookmark.count_; known && i < count_; ++i) visit(boxes_[i % kCapacity]);
        bookmark.log_ = identity_;
        bookmark.count_ = count_;
        return known;
    }

private:
    static constexpr uint64_t kCapacity = 512;

    /// Bookmarks keep this alive, so a later log at the same address is not mistaken for this one.
    std::shared_ptr<const int> identity_ = std::make_shared<const int>();
    std::array<Box, kCapacity> boxes_;
    uint64_t count_ = 0;
};

}  // namespace gloam
