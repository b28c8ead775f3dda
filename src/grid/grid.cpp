// The grid is cut into chunks that are merged apart, so that a change costs the same in a grid of any size.
#include <gloam/gloam_grid.h>

#include <bit>

#include "api/boundary.h"
#include "api/validate.h"
#include "grid/merge.h"

namespace gloam {
namespace {

using Row = uint32_t;  ///< A bit for each cell.
constexpr int kChunkSide = std::numeric_limits<Row>::digits;

struct Wall {
    Box cells;
    gloam_id id = 0;
};

struct Chunk {
    std::array<Row, kChunkSide> rows{};
    std::vector<Wall> walls;  ///< In the order of merge_boxes.
};

bool comes_before(const Wall& a, const Wall& b) {
    const auto key = [](const Box& box) { return std::tuple(box.low.x, box.high.x, box.low.y, box.high.y); };
    return key(a.cells) < key(b.cells);
}

std::vector<Wall> merged_walls(const std::array<Row, kChunkSide>& rows, Vec2 corner) {
    std::vector<Box> boxes;
    for (int y = 0; y < kChunkSide; ++y) {
        for (uint64_t left = rows[y]; left != 0;) {
            const int start = std::countr_zero(left), end = start + std::countr_one(left >> start);
            boxes.push_back({corner + Vec2{double(start), double(y)}, corner + Vec2{double(end), y + 1.0}});
            left = left >> end << end;
        }
    }
    merge_boxes(boxes);
    std::vector<Wall> walls(boxes.size());
    std::transform(boxes.begin(), boxes.end(), walls.begin(), [](const Box& box) { return Wall{box}; });
    return walls;
}

/// Calls `visit` for each wall of `walls` with the equal one of `others`, or null.
template <class Visit>
void pair_up(std::vector<Wall>& walls, const std::vector<Wall>& others, Visit&& visit) {
    auto other = others.begin();
    for (Wall& wall : walls) {
        while (other != others.end() && comes_before(*other, wall)) ++other;
        visit(wall, other != others.end() && !comes_before(wall, *other) ? &*other : nullptr);
    }
}

}  // namespace

class Grid {
public:
    Grid(gloam_scene* scene, const gloam_grid_def* given)
        : scene_(&required(scene, "the scene")), def_(completed(given, gloam_grid_defaults(0, 0, 1), "the grid")) {
        if (def_.width < 1 || def_.height < 1) fail(GLOAM_BAD_ARGUMENT, "a grid must be at least 1 x 1 cells");
        if (std::max(def_.width, def_.height) > GLOAM_MAX_GRID_SIDE) {
            fail(GLOAM_OVER_LIMIT, "the limit is ", GLOAM_MAX_GRID_SIDE, " cells a side");
        }
        if (!(def_.cell_size.x > 0 && def_.cell_size.y > 0)) fail(GLOAM_BAD_ARGUMENT, "cell_size must be more than 0");
        wall_.bleed = std::min(def_.cell_size.x, def_.cell_size.y);
        if (def_.wall) wall_ = completed(def_.wall, wall_, "the wall");
        if (wall_.user) wall_.user = (user_ = wall_.user).c_str();

        // The scene is the judge of every property, and of the grid's extent.
        gloam_occluder_def trial = occluder_for({{0, 0}, {double(def_.width), double(def_.height)}});
        trial.enabled = false;
        gloam_remove(scene_, add(trial));
        columns_ = (def_.width + kChunkSide - 1) / kChunkSide;
        chunks_.resize(size_t(columns_) * ((def_.height + kChunkSide - 1) / kChunkSide));
    }
    Grid(const Grid&) = delete;
    Grid& operator=(const Grid&) = delete;
    ~Grid() {
        for (const auto& chunk : chunks_) {
            if (chunk) remove_unshared(*chunk, Chunk());
        }
    }

    bool get(int x, int y) const {
        if (x < 0 || y < 0 || x >= def_.width || y >= def_.height) return false;
        const auto& chunk = chunks_[size_t(y / kChunkSide) * columns_ + x / kChunkSide];
        return chunk && (chunk->rows[y % kChunkSide] >> (x % kChunkSide) & 1) != 0;
    }

    void fill(int x, int y, int width, int height, const uint8_t* cells, ptrdiff_t stride) {
        if (x < 0 || y < 0 || width < 0 || height < 0 || width > def_.width - x || height > def_.height - y) {
            fail(GLOAM_BAD_ARGUMENT, width, " x ", height, " cells at (", x, ", ", y, ") are not within the grid of ",
                 def_.width, " x ", def_.height);
        }
        if (width == 0 || height == 0) return;
        required(cells, "cells");
        if (stride == 0) stride = width;
        if (stride > -width && stride < width)
            fail(GLOAM_BAD_ARGUMENT, "stride is less than a row of ", width, " cells");

        std::vector<Change> changes;
        for (int top = y - y % kChunkSide; top < y + height; top += kChunkSide) {
            for (int left = x - x % kChunkSide; left < x + width; left += kChunkSide) {
                auto& chunk = chunks_[size_t(top / kChunkSide) * columns_ + left / kChunkSide];
                const auto before = chunk ? chunk->rows : Chunk().rows;
                auto rows = before;
                for (int j = std::max(top, y); j < std::min(top + kChunkSide, y + height); ++j) {
                    for (int i = std::max(left, x); i < std::min(left + kChunkSide, x + width); ++i) {
                        const Row solid = cells[(j - y) * stride + (i - x)] != 0;
                        rows[j - top] = (rows[j - top] & ~(Row{1} << (i - left))) | solid << (i - left);
                    }
                }
                if (rows == before) continue;
                if (!chunk) chunk = std::make_unique<Chunk>();
                changes.push_back({chunk.get(), {rows, merged_walls(rows, {double(left), double(top)})}});
            }
        }
        apply(changes);
    }

private:
    struct Change {
        Chunk* chunk;
        Chunk fresh;
    };

    /// Adding can fail and removing cannot, so all the new boxes go in first.
    void apply(std::vector<Change>& changes) {
        try {
            for (Change& change : changes) {
                pair_up(change.fresh.walls, change.chunk->walls,
                        [&](Wall& wall, const Wall* old) { wall.id = old ? old->id : add(occluder_for(wall.cells)); });
            }
        } catch (...) {
            for (Change& change : changes) remove_unshared(change.fresh, *change.chunk);
            throw;
        }
        for (Change& change : changes) {
            remove_unshared(*change.chunk, change.fresh);
            *change.chunk = std::move(change.fresh);
        }
    }

    void remove_unshared(Chunk& chunk, const Chunk& kept) {
        pair_up(chunk.walls, kept.walls, [&](const Wall& wall, const Wall* shared) {
            if (!shared && gloam_kind_of(scene_, wall.id) != GLOAM_KIND_NONE) gloam_remove(scene_, wall.id);
        });
    }

    gloam_occluder_def occluder_for(const Box& cells) const {
        const Affine world_from_cell = Affine::placed(def_.origin, 0, def_.cell_size);
        gloam_occluder_def box = wall_;
        box.type = GLOAM_OCCLUDER_BOX;
        box.name = nullptr;
        box.position = world_from_cell(cells.center());
        box.rotation = 0;
        box.scale = {1, 1};
        box.size = world_from_cell.direction(cells.high - cells.low);
        return box;
    }

    gloam_id add(const gloam_occluder_def& box) {
        gloam_id id = 0;
        const gloam_status status = gloam_occluder_add(scene_, &box, &id);
        if (status != GLOAM_OK) fail(status, gloam_scene_error(scene_));
        return id;
    }

    gloam_scene* scene_;
    gloam_grid_def def_;
    gloam_occluder_def wall_ = gloam_occluder_defaults(GLOAM_OCCLUDER_BOX);
    std::string user_;
    int columns_ = 0;
    std::vector<std::unique_ptr<Chunk>> chunks_;  ///< Null until a cell of it is first solid.
};

}  // namespace gloam

struct gloam_grid {
    gloam::Started<gloam::Grid> grid;
    gloam::LastError error;
};

gloam_grid* gloam_grid_create(gloam_scene* scene, const gloam_grid_def* def) {
    auto* grid = gloam::create_handle<gloam_grid>();
    if (grid) grid->grid.start(grid->error, [&] { return std::make_unique<gloam::Grid>(scene, def); });
    return grid;
}

void gloam_grid_destroy(gloam_grid* grid) { delete grid; }

const char* gloam_grid_error(const gloam_grid* grid) { return grid ? grid->error.text() : "the grid is null"; }

gloam_status gloam_grid_fill(gloam_grid* grid, int32_t x, int32_t y, int32_t width, int32_t height,
                             const uint8_t* cells, ptrdiff_t stride) {
    if (grid && !grid->grid) return grid->grid.status();
    return gloam::guarded(grid, [&] { grid->grid->fill(x, y, width, height, cells, stride); });
}

gloam_status gloam_grid_set(gloam_grid* grid, int32_t x, int32_t y, bool solid) {
    const uint8_t cell = solid ? 1 : 0;
    return gloam_grid_fill(grid, x, y, 1, 1, &cell, 0);
}

bool gloam_grid_get(const gloam_grid* grid, int32_t x, int32_t y) {
    return grid && grid->grid && grid->grid->get(x, y);
}
