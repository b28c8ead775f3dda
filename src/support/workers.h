// Parallel loops, on the host's job system or on a pool of our own, with scratch memory for each thread.
#pragma once

#include <optional>

#include "support/arena.h"
#include "support/function_ref.h"
#include "support/thread_pool.h"

namespace gloam {

class Workers {
public:
    explicit Workers(const gloam_renderer_def& def);

    /// Calls `body(index, scratch)` for each index below `count`, and rethrows the first failure.
    /// Each call finds its scratch empty.
    void for_each(size_t count, FunctionRef<size_t, Arena&> body);
    /// Calls `body(top, end)` for bands of rows that together run from 0 up to `rows`.
    void for_each_band(int rows, FunctionRef<int, int> body);
    template <class Body>
    void for_each_row(int rows, const Body& body) {
        for_each_band(rows, [&](int top, int end) {
            for (int y = top; y < end; ++y) body(y);
        });
    }

    size_t size() const { return scratch_.size(); }
    size_t memory() const { return size() * scratch_[0].arena.held(); }

private:
    struct alignas(128) Scratch {  // On cache lines of its own.
        Arena arena;
    };

    gloam_parallel_for* parallel_for_;
    void* host_context_;
    std::vector<Scratch> scratch_;
    std::optional<ThreadPool> pool_;
};

}  // namespace gloam
