// Working memory that is handed out by moving a pointer and taken back all at once.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace gloam {

/// Requests that do not fit go to the heap; `reset` can then make room for them, so a steady load allocates
/// nothing. Destructors are never run. With an atomic `Counter`, many threads may allocate at once.
template <class Counter>
class BasicArena {
public:
    template <class Value>
    std::span<Value> allocate(size_t count) {
        static_assert(std::is_trivially_destructible_v<Value>);
        constexpr size_t kSlack = std::max(alignof(Value), sizeof(Unit)) - sizeof(Unit);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the values may well be pointers.
        const size_t units = (count * sizeof(Value) + kSlack + sizeof(Unit) - 1) / sizeof(Unit);
        const size_t end = used_ += units;
        Unit* memory = end <= capacity_ ? block_.get() + (end - units) : overflow(units, end);
        memory += (-reinterpret_cast<uintptr_t>(memory) & kSlack) / sizeof(Unit);
        return {reinterpret_cast<Value*>(memory), count};
    }

    template <class Range>
    auto copy(const Range& values) {
        const auto copied = allocate<std::ranges::range_value_t<Range>>(std::size(values));
        std::ranges::uninitialized_copy(values, copied);
        return copied;
    }

    size_t used() const { return used_ * sizeof(Unit); }
    size_t capacity() const { return capacity_ * sizeof(Unit); }
    /// Bytes held, in use or not.
    size_t held() const { return std::max(used(), capacity()); }
    /// The capacity that would have served every request so far, with some to spare.
    size_t wanted() const { return peak_ > capacity_ ? peak_ * sizeof(Unit) * 3 / 2 : capacity(); }

    /// Takes everything back, and grows to `bytes` if it is smaller.
    void reset(size_t bytes) {
        rewind(0);
        if (bytes <= capacity()) return;
        const size_t units = (bytes + sizeof(Unit) - 1) / sizeof(Unit);
        block_ = std::make_unique_for_overwrite<Unit[]>(units);
        capacity_ = units;
    }

    /// Takes back whatever is allocated while it lives.
    class Scope {
    public:
        explicit Scope(BasicArena& arena) : arena_(arena), mark_(arena.used_) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { arena_.rewind(mark_); }

    private:
        BasicArena& arena_;
        size_t mark_;
    };

private:
    struct alignas(16) Unit {
        std::byte bytes[16];
    };
    struct Extra {
        std::unique_ptr<Unit[]> memory;
        size_t end;
    };

    [[gnu::noinline]] Unit* overflow(size_t units, size_t end) {
        const std::scoped_lock lock(mutex_);
        extras_.push_back({std::make_unique_for_overwrite<Unit[]>(units), end});
        peak_ = std::max(peak_, end);
        return extras_.back().memory.get();
    }

    void rewind(size_t mark) {
        if (used_ > capacity_) [[unlikely]] {
            while (!extras_.empty() && extras_.back().end > mark) extras_.pop_back();
        }
        used_ = mark;
    }

    std::unique_ptr<Unit[]> block_;
    size_t capacity_ = 0, peak_ = 0;  ///< In units, as is `used_`.
    Counter used_ = 0;
    std::mutex mutex_;
    std::vector<Extra> extras_;
};

using Arena = BasicArena<size_t>;
using SharedArena = BasicArena<std::atomic<size_t>>;

template <class Value>
struct ArenaAllocator {
    using value_type = Value;
    Arena* arena;

    ArenaAllocator(Arena& source) : arena(&source) {}
    template <class Other>
    ArenaAllocator(const ArenaAllocator<Other>& other) : arena(other.arena) {}
    Value* allocate(size_t count) { return arena->allocate<Value>(count).data(); }
    void deallocate(Value*, size_t) {}
    bool operator==(const ArenaAllocator&) const = default;
};

/// It must not grow inside a Scope that is younger than itself.
template <class Value>
using ArenaVector = std::vector<Value, ArenaAllocator<Value>>;

}  // namespace gloam
