// A list of records for each patch of a grid, built in parallel.
#pragma once

#include "geometry/vec2.h"
#include "kernels/look_records.h"
#include "kernels/records.h"
#include "support/workers.h"

namespace gloam {

class PatchLists {
public:
    /// The patches that one task fills. Columns and rows count from the grid's corner.
    class Region {
    public:
        int left, top, right, bottom;  ///< The last two are past the end.
        Arena& scratch;

        /// In the grid's pixels.
        Box box() const {
            return {Vec2{double(left), double(top)} * kPatchSide, Vec2{double(right), double(bottom)} * kPatchSide};
        }
        /// Calls `visit(column, row)` for each of its patches that touches `pixels`, in reading order.
        template <class Visit>
        void each_patch(const Box& pixels, Visit&& visit) const {
            if (!pixels.overlaps(box())) return;
            for (int row = row_at(pixels.low.y); row <= row_at(pixels.high.y); ++row) {
                for (int column = column_at(pixels.low.x); column <= column_at(pixels.high.x); ++column)
                    visit(column, row);
            }
        }
        /// The nearest that it has.
        int column_at(double x) const { return int(std::clamp(x / kPatchSide, double(left), right - 1.0)); }
        int row_at(double y) const { return int(std::clamp(y / kPatchSide, double(top), bottom - 1.0)); }
        /// Each patch keeps its records in the order that they came.
        void add(int column, int row, Quad record) { entries_.push_back({record, column, row}); }

    private:
        friend PatchLists;
        struct Entry {
            Quad record;
            int column, row;
        };

        Region(int first_column, int first_row, const PatchLists& lists, Arena& arena);

        ArenaVector<Entry> entries_;
    };

    void build(Workers& workers, int width, int height, FunctionRef<Region&> fill);
    void clear() { record_count_ = 0; }

    size_t record_count() const { return record_count_; }
    bool empty() const { return record_count_ == 0; }
    int columns() const { return columns_; }
    /// In reading order. Only if it is not empty.
    std::span<const std::span<const Quad>> patches() const { return patches_; }
    /// The lists from that of the patch which holds this pixel of the grid rightwards; null if all are empty.
    const std::span<const Quad>* row_from(int x, int y) const {
        return empty() ? nullptr : &patches_[size_t(y / kPatchSide) * columns_ + x / kPatchSide];
    }
    std::span<const Quad> at(int x, int y) const { return empty() ? std::span<const Quad>() : *row_from(x, y); }
    size_t memory() const { return records_.held() + patches_.capacity() * sizeof(std::span<const Quad>); }

private:
    void keep(const Region& region);

    int columns_ = 0, rows_ = 0;
    std::vector<std::span<const Quad>> patches_;
    SharedArena records_;
    size_t record_count_ = 0;
};

inline Box patch_box(int column, int row) {
    return Box::around(Vec2{column + 0.5, row + 0.5} * kPatchSide, kPatchSide / 2.0);
}

/// A piece of a line.
struct Segment {
    Vec2 from, to;

    /// The part whose `axis` is from `low` to `high`, if there is one.
    std::optional<Segment> clipped(double Vec2::* axis, double low, double high) const;
};

}  // namespace gloam
