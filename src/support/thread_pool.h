// Threads that help the caller with a job, and sleep when there is none.
#pragma once

#include <gloam/gloam.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace gloam {

class ThreadPool {
public:
    explicit ThreadPool(uint32_t helpers);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() { stop(); }

    /// Calls task(context, 0) here, and task(context, i) on each helper i below `count` that wakes before that
    /// returns. So the tasks must share one queue, and a late helper delays nobody.
    void run(gloam_task* task, void* context, uint32_t count);

private:
    void serve(uint32_t index);
    void stop();

    std::mutex mutex_;
    std::condition_variable job_posted_, helpers_left_;
    gloam_task* task_ = nullptr;
    void* context_ = nullptr;
    bool stopping_ = false;
    std::atomic<uint64_t> jobs_posted_ = 0;
    std::atomic<uint32_t> invited_ = 0;  ///< Helpers below this index may join the job.
    std::atomic<uint32_t> working_ = 0;
    std::vector<std::thread> helpers_;
};

}  // namespace gloam
