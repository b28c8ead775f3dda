// Joins touching tiles into few boxes.
#pragma once

#include <tuple>
#include <vector>

#include "geometry/vec2.h"

namespace gloam {

/// Joins boxes that touch or overlap along one axis and have the same extent on the other.
template <double Vec2::* kAlong, double Vec2::* kAcross>
void merge_along(std::vector<Box>& boxes) {
    const auto lane = [](const Box& box) { return std::pair(box.low.*kAcross, box.high.*kAcross); };
    const auto before = [&](const Box& a, const Box& b) {
        return std::pair(lane(a), a.low.*kAlong) < std::pair(lane(b), b.low.*kAlong);
    };
    if (!std::is_sorted(boxes.begin(), boxes.end(), before)) std::sort(boxes.begin(), boxes.end(), before);
    size_t kept = 0;
    for (const Box box : boxes) {
        if (kept > 0 && lane(boxes[kept - 1]) == lane(box) && box.low.*kAlong <= boxes[kept - 1].high.*kAlong) {
            boxes[kept - 1].add(box);
        } else {
            boxes[kept++] = box;
        }
    }
    boxes.resize(kept);
}

inline void merge_rows(std::vector<Box>& boxes) { merge_along<&Vec2::x, &Vec2::y>(boxes); }

/// The same area in fewer boxes: runs along each row, then stacks of equal runs. No coordinate is rounded, so
/// what touched still touches. The result is sorted by left side, right side and top.
inline void merge_boxes(std::vector<Box>& boxes) {
    merge_rows(boxes);
    merge_along<&Vec2::y, &Vec2::x>(boxes);
}

}  // namespace gloam
