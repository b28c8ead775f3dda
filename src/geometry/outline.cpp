#include "geometry/outline.h"

namespace gloam {
namespace {

int find_convex_turn(std::span<const Vec2> points) {
    const size_t count = points.size();
    const auto edge = [&](size_t i) { return points[(i + 1) % count] - points[i % count]; };
    const auto heads_down = [](Vec2 step) { return step.y > 0 || (step.y == 0 && step.x > 0); };
    const int turn = cross(edge(0), edge(1)) > 0 ? 1 : -1;
    int reversals = 0;
    for (size_t i = 0; i < count; ++i) {
        if (cross(edge(i), edge(i + 1)) * turn <= 0) return 0;
        reversals += heads_down(edge(i)) != heads_down(edge(i + 1));
    }
    return reversals == 2 ? turn : 0;  // A star also turns one way only, but goes round more than once.
}

}  // namespace

Outline::Outline(std::span<const Vec2> points, bool closed) : points_(points.begin(), points.end()), closed_(closed) {
    for (const Vec2 point : points) bounds_.add(point);
    if (closed) convex_turn_ = find_convex_turn(points);
    if (run_count() == 1) return;

    std::vector<Bvh::Entry> entries(run_count());
    for (uint32_t run = 0; run < entries.size(); ++run) {
        Box box;
        for (uint32_t i = run * kRunLength; i <= std::min(edge_count(), (run + 1) * kRunLength); ++i) {
            box.add(corner(i));
        }
        entries[run] = {CompactBox::enclosing(box), run, kNone};
    }
    runs_ = std::make_unique<Bvh>();
    runs_->build(entries);
}

bool Outline::contains(Vec2 point) const {
    if (!closed_ || !bounds_.contains(point)) return false;
    int winding = 0;
    edges_near({point, {bounds_.high.x, point.y}}, [&](uint32_t edge) {
        const Vec2 a = corner(edge) - point, b = corner(edge + 1) - point;
        if (a.y <= 0 && b.y > 0 && cross(a, b) > 0) ++winding;
        if (b.y <= 0 && a.y > 0 && cross(a, b) < 0) --winding;
    });
    return winding != 0;
}

}  // namespace gloam
