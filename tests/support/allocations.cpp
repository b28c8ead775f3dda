#include "support/allocations.h"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {
std::atomic<size_t> count = 0, refused = SIZE_MAX;
}

size_t gloam::testing::allocations() { return count; }
void gloam::testing::refuse_allocation_after(size_t granted) { refused = count + granted; }

void* operator new(size_t bytes) {
    void* memory = count++ == refused ? nullptr : std::malloc(bytes + !bytes);
    return memory ? memory : throw std::bad_alloc();
}
void* operator new[](size_t bytes) { return operator new(bytes); }
void* operator new(size_t bytes, const std::nothrow_t&) noexcept { return std::malloc(bytes + !bytes); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory, size_t) noexcept { std::free(memory); }
