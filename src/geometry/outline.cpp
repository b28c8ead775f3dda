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
    if (closed) convex_turn_ = int8_t(find_convex_turn(points));
    index_runs();
}

Outline::Outline(std::vector<Vec2> points, std::span<const uint32_t> loop_ends)
    : points_(std::move(points)), closed_(true) {
    uint32_t first = 0;
    for (const uint32_t loop_end : loop_ends) {
        const uint32_t end = loop_end - 1;
        for (uint32_t left = (end - first + kRunLength - 1) / kRunLength; left > 0; --left) {
            const uint32_t next = first + (end - first) / left;
            loop_runs_.push_back({std::exchange(first, next), next, next < end});
        }
        first = loop_end;
    }
    if (loop_ends.empty()) {
        points_ = {{0, 0}};
        loop_runs_ = {{0, 0, false}};
    }
    index_runs();
}

void Outline::index_runs() {
    for (const Vec2 point : points_) bounds_.add(point);
    if (run_count() == 1) return;

    std::vector<Bvh::Entry> entries(run_count());
    for (uint32_t index = 0; index < entries.size(); ++index) {
        Box box;
        for (uint32_t i = run(index).first; i <= run(index).end; ++i) box.add(corner(i));
        entries[index] = {CompactBox::enclosing(box), index, kNone};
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

SharedOutline::~SharedOutline() {
    if (outline_ && --outline_->owners_ == 0) delete outline_;
}

}  // namespace gloam
