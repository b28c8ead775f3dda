#include "geometry/trace.h"

namespace gloam {
namespace {

/// Walks along the sides of pixels with the opaque ones on its `perp` side.
class Tracer {
public:
    Tracer(const Stencil& stencil, Vec2 origin)
        : stencil_(stencil), origin_(origin), top_is_traced_(size_t(stencil.width) * size_t(stencil.height)) {}

    size_t count_corners() const {
        size_t count = 0;
        for (int y = 0; y <= stencil_.height; ++y) {
            bool above_left = false, left = false;
            for (int x = 0; x <= stencil_.width; ++x) {
                const bool above = is_opaque(x, y - 1), here = is_opaque(x, y);
                const bool is_saddle = above_left == here && above == left && here != left;
                count += is_saddle ? 2 : size_t(above_left ^ above ^ left ^ here);
                above_left = above;
                left = here;
            }
        }
        return count;
    }

    Outline run() {
        for (int y = 0; y < stencil_.height; ++y) {
            for (int x = 0; x < stencil_.width; ++x) {
                if (is_opaque(x, y) && !is_opaque(x, y - 1) && !top_is_traced_[index_of(x, y)]) follow_loop(x, y);
            }
        }
        points_.shrink_to_fit();
        return {std::move(points_), loop_ends_};
    }

private:
    size_t index_of(int x, int y) const { return size_t(y) * size_t(stencil_.width) + size_t(x); }

    bool is_opaque(int x, int y) const {
        return x >= 0 && y >= 0 && x < stencil_.width && y < stencil_.height &&
               stencil_.top_left[y * stencil_.stride + x] >> 24 >= stencil_.least_alpha;
    }

    /// Starts along the top of a pixel, from a corner: the side before it would have been met first.
    void follow_loop(int start_x, int start_y) {
        int x = start_x, y = start_y, step_x = 1, step_y = 0;
        const auto add_corner = [&] { points_.push_back(origin_ + Vec2{double(x), double(y)}); };
        // `side` is 1 for the pixel ahead on the `perp` side, and -1 for the other.
        const auto is_opaque_ahead = [&](int side) {
            return is_opaque(x + (step_x - side * step_y - 1) / 2, y + (step_y + side * step_x - 1) / 2);
        };
        add_corner();
        do {
            if (step_x == 1) top_is_traced_[index_of(x, y)] = true;
            x += step_x;
            y += step_y;
            const int turn = is_opaque_ahead(-1) ? -1 : is_opaque_ahead(1) ? 0 : 1;
            if (turn == 0) continue;
            step_y = turn * std::exchange(step_x, -turn * step_y);
            add_corner();
        } while (x != start_x || y != start_y || step_x != 1);
        loop_ends_.push_back(uint32_t(points_.size()));
    }

    const Stencil stencil_;
    const Vec2 origin_;
    std::vector<bool> top_is_traced_;
    std::vector<Vec2> points_;
    std::vector<uint32_t> loop_ends_;
};

}  // namespace

std::optional<Outline> trace(const Stencil& stencil, Vec2 origin, size_t most_corners) {
    Tracer tracer(stencil, origin);
    // A point of the grid is a corner twice at most, so small images need no counting.
    const size_t bound = 2 * size_t(stencil.width + 1) * size_t(stencil.height + 1);
    if (bound > most_corners && tracer.count_corners() > most_corners) return std::nullopt;
    return tracer.run();
}

}  // namespace gloam
