// How the benchmarks time a frame.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace gloam::bench {

/// The median of the frames that fit in a second, and at least five, after three to warm up.
inline double frame_ms(const std::function<void(int)>& draw) {
    std::vector<double> times;
    double total = 0;
    for (int frame = -3; frame < 5 || total < 1000; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        draw(frame);
        const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
        if (frame >= 0) total += times.emplace_back(took.count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace gloam::bench
