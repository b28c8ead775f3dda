// A limited supply of numbered chunks, which are taken in chains and given back in any order.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "geometry/bvh.h"

namespace gloam {

class Chunks {
public:
    /// With no bytes, the chunks are only numbers, for memory that is elsewhere.
    explicit Chunks(size_t bytes_each) : bytes_each_(bytes_each) {}

    /// Takes all back.
    void clear() {
        free_ = kNone;
        issued_ = 0;
    }
    /// Returns false, having taken all back, if more than `count` have been in use.
    bool set_limit(size_t count) {
        limit_ = uint32_t(std::min(count, kMost));
        const bool fits = issued_ <= limit_;
        if (!fits) clear();
        pages_.resize((limit_ + kPageSize - 1) / kPageSize);
        return fits;
    }

    /// A chunk to follow `previous`, which may be kNone; or kNone if there are no more. Any threads may call this.
    uint32_t take(uint32_t previous) {
        const std::scoped_lock lock(mutex_);
        uint32_t chunk = free_;
        if (chunk != kNone) {
            free_ = next(chunk);
        } else {
            if (issued_ == limit_) return kNone;
            std::unique_ptr<Page>& page = pages_[issued_ / kPageSize];
            if (!page) page = std::make_unique<Page>(bytes_each_);
            chunk = issued_++;
        }
        link(chunk) = kNone;
        if (previous != kNone) link(previous) = chunk;
        return chunk;
    }
    /// Gives back a whole chain. Any threads may call this.
    void release(uint32_t first) {
        if (first >= kMost) return;
        const std::scoped_lock lock(mutex_);
        uint32_t last = first;
        while (next(last) != kNone) last = next(last);
        link(last) = free_;
        free_ = first;
    }

    uint32_t next(uint32_t chunk) const { return link(chunk); }
    std::byte* bytes(uint32_t chunk) const {
        return reinterpret_cast<std::byte*>(pages_[chunk / kPageSize]->lines.get()) + chunk % kPageSize * bytes_each_;
    }
    size_t bytes_each() const { return bytes_each_; }
    size_t memory() const {
        return size_t(std::ranges::count_if(pages_, [](const auto& page) { return bool(page); })) * kPageSize *
               bytes_each_;
    }

private:
    static constexpr size_t kPageSize = 256, kMost = size_t{1} << 23;
    struct alignas(64) Line {
        std::byte bytes[64];
    };
    struct Page {
        explicit Page(size_t bytes_each)
            : lines(std::make_unique_for_overwrite<Line[]>(kPageSize * bytes_each / sizeof(Line))) {}
        std::unique_ptr<Line[]> lines;
        std::array<uint32_t, kPageSize> links{};
    };

    uint32_t& link(uint32_t chunk) const { return pages_[chunk / kPageSize]->links[chunk % kPageSize]; }

    size_t bytes_each_;
    std::vector<std::unique_ptr<Page>> pages_;
    uint32_t free_ = kNone, issued_ = 0, limit_ = 0;
    std::mutex mutex_;
};

}  // namespace gloam
