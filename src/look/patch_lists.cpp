#include "look/patch_lists.h"

#include <utility>

namespace gloam {
namespace {

constexpr int kPatchesAcrossRegion = kRegionSide / kPatchSide;

int groups_of(int size, int count) { return (count + size - 1) / size; }

}  // namespace

PatchLists::Region::Region(int first_column, int first_row, const PatchLists& lists, Arena& arena)
    : left(first_column),
      top(first_row),
      right(std::min(left + kPatchesAcrossRegion, lists.columns_)),
      bottom(std::min(top + kPatchesAcrossRegion, lists.rows_)),
      scratch(arena),
      entries_(arena) {}

void PatchLists::build(Workers& workers, int width, int height, FunctionRef<Region&> fill) {
    clear();
    columns_ = groups_of(kPatchSide, width);
    rows_ = groups_of(kPatchSide, height);
    patches_.resize(size_t(columns_) * rows_);
    records_.reset(records_.wanted());
    const int across = groups_of(kPatchesAcrossRegion, columns_), down = groups_of(kPatchesAcrossRegion, rows_);
    workers.for_each(size_t(across) * down, [&](size_t task, Arena& scratch) {
        Region region(int(task) % across * kPatchesAcrossRegion, int(task) / across * kPatchesAcrossRegion, *this,
                      scratch);
        fill(region);
        keep(region);
    });
    record_count_ = records_.used() / sizeof(Quad);
}

void PatchLists::keep(const Region& region) {
    size_t counts[kPatchesAcrossRegion][kPatchesAcrossRegion] = {};
    for (const Region::Entry& entry : region.entries_) ++counts[entry.row - region.top][entry.column - region.left];
    Quad* const records = records_.allocate<Quad>(region.entries_.size()).data();
    // Each count gives way to the place of its patch's next record.
    size_t next = 0;
    for (int row = region.top; row < region.bottom; ++row) {
        for (int column = region.left; column < region.right; ++column) {
            const size_t count = std::exchange(counts[row - region.top][column - region.left], next);
            patches_[size_t(row) * columns_ + column] = {records + next, count};
            next += count;
        }
    }
    for (const auto& [record, column, row] : region.entries_) {
        records[counts[row - region.top][column - region.left]++] = record;
    }
}

std::optional<Segment> Segment::clipped(double Vec2::* axis, double low, double high) const {
    if (std::max(from.*axis, to.*axis) < low || std::min(from.*axis, to.*axis) > high) return {};
    const auto held = [&](Vec2 end) {
        const double limit = std::clamp(end.*axis, low, high);
        if (limit == end.*axis) return end;
        end = lerp(from, to, (limit - from.*axis) / (to.*axis - from.*axis));
        end.*axis = limit;
        return end;
    };
    return Segment{held(from), held(to)};
}

}  // namespace gloam
