// How the benchmarks time a frame.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace gloam::bench {

/// The median of the frames that fit in `budget_ms`, and at least five, after four to warm up.
inline double frame_ms(const std::function<void(int)>& draw, double budget_ms = 1000) {
    std::vector<double> times;
    double total = 0;
    for (int frame = -4; frame < 5 || total < budget_ms; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        draw(frame);
        const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
        if (frame >= 0) total += times.emplace_back(took.count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace gloam::bench
