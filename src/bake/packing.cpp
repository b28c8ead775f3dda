// Charts are placed by their true outlines, tallest first, each at the first free spot of a bitmap. The scale is found
// by search, guided by the height that each attempt took.
#include "bake/packing.h"

#include <bit>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "bake/raster.h"
#include "scene/error.h"

namespace gloam::bake {
namespace {

class BitGrid {
public:
    void reset(int width, int height) {
        width_ = width;
        row_words_ = size_t(width) / 64 + 1;
        words_.assign(row_words_ * height, 0);
    }

    void fill(int y, Span span) {
        for (int x = span.begin; x < span.end; x = (x | 63) + 1)
            words_[y * row_words_ + x / 64] |= ~uint64_t{0} >> (64 - std::min(span.end - x, 64)) << (x % 64);
    }

    /// The first x from `from` at which the bit has this value; at least `limit` if there is none before that.
    int find(bool value, int y, int from, int limit) const {
        for (int x = from; x < limit; x = (x | 63) + 1) {
            const uint64_t word = words_[y * row_words_ + x / 64];
            if (const uint64_t found = (value ? word : ~word) >> (x % 64)) return x + std::countr_zero(found);
        }
        return limit;
    }

    /// The first whole stretch of this value at or after `from`; empty if there is none.
    Span stretch(bool value, int y, int from) const {
        const int begin = std::min(find(value, y, from, width_), width_);
        return {begin, std::min(find(!value, y, begin, width_), width_)};
    }

private:
    int width_ = 0;
    size_t row_words_ = 0;
    std::vector<uint64_t> words_;
};

/// A chart's size in texels and its quarter turns. Its rectangle runs from one texel's centre to another's,
/// so that a straight border needs no texel beyond it.
struct Pose {
    int width = 1, height = 1, turns = 0;

    /// Rounds up: the texels would be set aside anyway. A face longer than the map is squeezed, so that one wire or
    /// road does not shrink everything else.
    static Pose scaled(const Chart& chart, float texels_per_unit, int map_size) {
        const auto whole = [&](float side) {
            return int(std::clamp(std::ceil(side * texels_per_unit - 0.3F), 1.0F, float(map_size - 1)));
        };
        return {whole(chart.size.x), whole(chart.size.y), 0};
    }

    Pose turned() const { return {height, width, turns + 1}; }

    Float2 texel_of(Float2 corner) const {
        for (int i = 0; i < turns; ++i) corner = {1 - corner.y, corner.x};
        return {corner.x * float(width) + 0.5F, corner.y * float(height) + 0.5F};
    }
};

struct Placement {
    Pose pose;
    int x = 0, y = 0;
};

/// The texels that a chart needs.
struct Footprint {
    struct Run {
        int y;
        Span span;
        int length() const { return span.end - span.begin; }
    };
    int width = 0, height = 0;
    std::vector<Run> runs;  ///< The longest is first.
};

class Packer {
public:
    /// The padding lies to the right of and below each footprint, so it may hang over the map's edge.
    Packer(const Charts& charts, int map_size, int padding)
        : charts_(charts), padding_(padding), side_(map_size + padding) {}

    /// Returns the height used, as a share of the map's: above 1 the charts did not fit.
    float pack(float texels_per_unit) {
        placements_.resize(charts_.list.size());
        std::vector<uint64_t> order(placements_.size());
        for (size_t i = 0; i < order.size(); ++i) {
            const Pose pose = placements_[i].pose = Pose::scaled(charts_.list[i], texels_per_unit, side_ - padding_);
            order[i] = uint64_t(0xFFFF - pose.height) << 48 | uint64_t(0xFFFF - pose.width) << 32 | i;
        }
        std::sort(order.begin(), order.end());

        // Running on below the map shows by how much an attempt failed.
        rows_ = 2 * side_;
        taken_.reset(side_, rows_);
        longest_gaps_.assign(rows_, side_);
        resume_rows_.clear();
        int height = 0;
        for (const uint64_t key : order) {
            if (!place(uint32_t(key))) return 2;
            height = std::max(height, placements_[uint32_t(key)].y + best_.height);
        }
        return float(height) / float(side_);
    }

    const std::vector<Placement>& placements() const { return placements_; }

private:
    /// Keeps the three leading bits.
    static int size_class(int side) {
        const int dropped = std::max(0, int(std::bit_width(unsigned(side))) - 3);
        return side >> dropped << dropped;
    }

    bool place(uint32_t index) {
        Placement& placement = placements_[index];
        Pose pose = placement.pose;
        // A row with no room for one chart seldom has any for the next of about its size, so the search resumes there.
        // That is what keeps the time near linear. Large charts are few, and are worth a full search each way round.
        const bool large = pose.width * 12 > side_ && pose.width * pose.height > side_ * side_ / 2000;
        int& resume_row = resume_rows_[size_class(pose.width) << 16 | size_class(pose.height)];
        int bottom = rows_ + 1;
        for (int turns = 0; turns < (large ? 4 : 1); ++turns, pose = pose.turned()) {
            outline(charts_.list[index], pose, trial_);
            const std::optional<Placement> spot = find_spot(trial_, {large ? 0 : resume_row, bottom - trial_.height});
            if (!spot) continue;
            placement = {pose, spot->x, spot->y};
            bottom = spot->y + trial_.height;
            std::swap(best_, trial_);
        }
        if (bottom > rows_) return false;
        resume_row = placement.y;
        for (const Footprint::Run& run : best_.runs)
            taken_.fill(placement.y + run.y, {placement.x + run.span.begin, placement.x + run.span.end});
        return true;
    }

    void outline(const Chart& chart, Pose pose, Footprint& footprint) {
        footprint.width = pose.width + 1 + padding_;
        footprint.height = pose.height + 1 + padding_;
        scratch_.reset(footprint.width, footprint.height);
        for (const uint32_t triangle : charts_.triangles_of(chart)) {
            const Float2* corners = &charts_.corners[size_t{3} * triangle];
            const Triangle2 flat{pose.texel_of(corners[0]), pose.texel_of(corners[1]), pose.texel_of(corners[2])};
            // A little generous, since moving the chart into place rounds its corners.
            constexpr float kReach = (1 + kBilinearReach) / 2;
            const Span rows = rows_reached(flat, kReach).within({0, pose.height + 1});
            for (int y = rows.begin; y < rows.end; ++y) {
                const Span columns = columns_reached(flat, y, kReach).within({0, pose.width + 1});
                for (int below = 0; below <= padding_; ++below)
                    scratch_.fill(y + below, {columns.begin, columns.end + padding_});
            }
        }
        footprint.runs.clear();
        for (int y = 0; y < footprint.height; ++y)
            for (Span run = scratch_.stretch(true, y, 0); run.begin < run.end; run = scratch_.stretch(true, y, run.end))
                footprint.runs.push_back({y, run});
        // Neighbouring rows tend to fit or fail together, so a few that are far apart go first.
        const size_t count = footprint.runs.size();
        for (size_t i = 1; i < 8 && count > 16; ++i)
            std::swap(footprint.runs[i], footprint.runs[(count - 1) * (i * 3 % 7 + 1) / 7]);
        std::swap(footprint.runs[0], *std::ranges::max_element(footprint.runs, {}, &Footprint::Run::length));
    }

    /// Searches in steps of a fraction of the chart's size, so that the time does not grow with the map's resolution.
    std::optional<Placement> find_spot(const Footprint& footprint, Span rows) {
        const Footprint::Run longest = footprint.runs[0];
        const int x_step = 1 + footprint.width / 16, y_step = 1 + footprint.height / 8;
        for (int y = rows.begin; y < rows.end; y += y_step) {
            // Gaps only shrink, so the record of a row's longest is brought up to date only when the row is searched.
            int& longest_gap = longest_gaps_[y + longest.y];
            if (longest_gap < longest.length()) continue;
            int longest_seen = 0;
            for (Span gap = taken_.stretch(false, y + longest.y, 0); gap.begin < gap.end;
                 gap = taken_.stretch(false, y + longest.y, gap.end)) {
                longest_seen = std::max(longest_seen, gap.end - gap.begin);
                const int last = std::min(gap.end - longest.span.end, side_ - footprint.width);
                for (int x = std::max(0, gap.begin - longest.span.begin); x <= last;) {
                    const int shift = shift_needed(footprint, x, y);
                    if (shift == 0) return settled(footprint, x, y);
                    x = x < last ? std::min(x + std::max(shift, x_step), last) : last + 1;
                }
            }
            longest_gap = longest_seen;
        }
        return {};
    }

    /// Slides a footprint that fits up and to the left, to close what the search stepped over.
    Placement settled(const Footprint& footprint, int x, int y) const {
        for (int step = int(std::bit_floor(unsigned(footprint.height / 8))); step > 0; step /= 2)
            if (y >= step && shift_needed(footprint, x, y - step) == 0) y -= step;
        for (int step = int(std::bit_floor(unsigned(footprint.width / 16))); step > 0; step /= 2)
            if (x >= step && shift_needed(footprint, x - step, y) == 0) x -= step;
        return {{}, x, y};
    }

    /// Zero if the footprint fits here; else how far right it must move to clear one thing in its way.
    int shift_needed(const Footprint& footprint, int x, int y) const {
        for (const Footprint::Run& run : footprint.runs) {
            const int begin = x + run.span.begin, end = x + run.span.end;
            const int obstacle = taken_.find(true, y + run.y, begin, end);
            if (obstacle < end) return taken_.find(false, y + run.y, obstacle, side_) - begin;
        }
        return 0;
    }

    const Charts& charts_;
    const int padding_, side_;
    int rows_ = 0;
    BitGrid taken_, scratch_;
    std::vector<int> longest_gaps_;
    std::unordered_map<int, int> resume_rows_;
    Footprint trial_, best_;
    std::vector<Placement> placements_;
};

/// Predicts the texels that charts need at a scale, from their areas and the borders round them.
class Demand {
public:
    Demand(const Charts& charts, int map_size, int padding)
        : charts_(charts), map_size_(map_size), border_(1 + padding) {}

    double at(float texels_per_unit) const {
        double texels = 0;
        for (const Chart& chart : charts_.list) {
            const Pose pose = Pose::scaled(chart, texels_per_unit, map_size_);
            const double filled = std::min(1.0, chart.area / (double(chart.size.x) * chart.size.y));
            texels += filled * pose.width * pose.height + double(border_) * (pose.width + pose.height + border_);
        }
        return texels;
    }

    /// The scale, up to `most`, at which they need this many.
    float scale_for(double texels, float most) const {
        float low = 0, high = most;
        for (int step = 0; step < 12; ++step) (at((low + high) / 2) > texels ? high : low) = (low + high) / 2;
        return high;
    }

private:
    const Charts& charts_;
    int map_size_, border_;
};

void check_room(size_t chart_count, int map_size, int padding) {
    const size_t cell = 2 + padding, across = (map_size + padding) / cell;
    if (across * across >= chart_count) return;
    fail(GLOAM_OVER_LIMIT, "the model's ", chart_count, " charts do not fit in a map of size ", map_size,
         ": use a size of ", std::bit_ceil(size_t(std::ceil(std::sqrt(double(chart_count)))) * cell - padding),
         " or more");
}

std::vector<Placement> search_scales(const Charts& charts, int map_size, int padding, const Jobs& jobs) {
    double area = 0;
    for (const Chart& chart : charts.list) area += chart.area;
    const Demand demand(charts, map_size, padding);
    float fits = 0, fails = float(map_size / std::sqrt(area));
    double texels = 0.9 * map_size * map_size;
    std::vector<Placement> best;

    // Each round tries a scale on either side of the estimate. Their number is fixed: threads must change nothing.
    std::array packers{Packer(charts, map_size, padding), Packer(charts, map_size, padding)};
    for (int round = 0; round < 5 && fits < 0.985F * fails; ++round) {
        const float estimate = demand.scale_for(texels, fails);
        std::array scales{0.985F * estimate, estimate};
        // Where a few large charts decide, the height jumps about and gives no estimate.
        if (round >= 2 || scales[0] <= fits || (round > 0 && estimate == fails))
            scales = {std::lerp(fits, fails, fits > 0 ? 0.33F : 0.6F),
                      std::lerp(fits, fails, fits > 0 ? 0.67F : 0.85F)};
        std::array<float, 2> heights{};
        jobs.run(2, [&](size_t i) { heights[i] = packers[i].pack(scales[i]); });

        if (heights[1] > 1) fails = scales[heights[0] > 1 ? 0 : 1];
        const size_t better = heights[1] <= 1 ? 1 : 0;
        texels = demand.at(scales[better]) / heights[better];
        if (heights[better] > 1) continue;
        fits = scales[better];
        best = packers[better].placements();
        if (heights[better] > 0.975F && demand.at(fits) > 0.8 * map_size * map_size) break;
    }
    if (!best.empty()) return best;
    // At their least all charts are the same square, and check_room has counted those.
    packers[0].pack(0);
    return packers[0].placements();
}

}  // namespace

std::vector<Float2> pack_charts(const Charts& charts, int map_size, int padding, const Jobs& jobs) {
    check_room(charts.list.size(), map_size, padding);
    const std::vector<Placement> placements = search_scales(charts, map_size, padding, jobs);
    std::vector<Float2> corners(charts.corners.size(), Float2{0.5F, 0.5F});
    for (size_t i = 0; i < placements.size(); ++i) {
        const Float2 offset{float(placements[i].x), float(placements[i].y)};
        for (const size_t triangle : charts.triangles_of(charts.list[i]))
            for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner)
                corners[corner] = placements[i].pose.texel_of(charts.corners[corner]) + offset;
    }
    return corners;
}

}  // namespace gloam::bake
