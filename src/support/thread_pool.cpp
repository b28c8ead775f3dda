#include "support/thread_pool.h"

#include <chrono>

namespace gloam {
namespace {

/// The stages of a frame follow each other within microseconds, and waking a thread takes longer than that.
/// So a thread stays awake this long before it sleeps: under 1% of a frame at 60 a second.
template <class Ready>
void linger_until(Ready&& ready) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    while (!ready() && std::chrono::steady_clock::now() < deadline) {
    }
}

}  // namespace

ThreadPool::ThreadPool(uint32_t helpers) {
    try {
        for (uint32_t index = 1; index <= helpers; ++index) helpers_.emplace_back([this, index] { serve(index); });
    } catch (...) {
        stop();
        throw;
    }
}

void ThreadPool::stop() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    job_posted_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(gloam_task* task, void* context, uint32_t count) {
    {
        const std::scoped_lock lock(mutex_);
        task_ = task;
        context_ = context;
        invited_ = count;
        ++jobs_posted_;
    }
    job_posted_.notify_all();
    task(context, 0);

    invited_ = 0;
    const auto all_left = [&] { return working_ == 0; };
    linger_until(all_left);
    if (all_left()) return;
    std::unique_lock lock(mutex_);
    helpers_left_.wait(lock, all_left);
}

void ThreadPool::serve(uint32_t index) {
    for (uint64_t seen = 0;;) {
        const auto posted = [&] { return jobs_posted_ != seen; };
        linger_until(posted);
        if (!posted()) {
            std::unique_lock lock(mutex_);
            job_posted_.wait(lock, [&] { return posted() || stopping_; });
            if (stopping_) return;
        }
        seen = jobs_posted_;
        // Counted before looking: either `run` sees this helper and waits, or this helper sees the job closed.
        ++working_;
        if (index < invited_) task_(context_, index);
        if (--working_ == 0) {
            const std::scoped_lock lock(mutex_);
            helpers_left_.notify_one();
        }
    }
}

}  // namespace gloam
