// Knows which lights have not changed in which tiles, and what a back end has kept of them.
//
// Two things can be kept: one light's shade in a tile, which outlives changes of colour and of other lights; and
// the sum of a tile's settled lights. Neither is kept until it has lasted a frame, so moving lights pay nothing.
#pragma once

#include <optional>

#include "cull/chunks.h"
#include "cull/light_plan.h"
#include "scene/scene.h"
#include "support/arena.h"

namespace gloam {

/// The ambient light and the settled lights of one tile.
struct KeptSum {
    enum class Use : uint8_t {
        kNothing,
        kKeep,  ///< The back end adds the settled lights first, and stores the result in `chunk`.
        kRecall
    };

    uint64_t key = 0;  ///< A hash of everything that went into it.
    uint32_t chunk = kNone, lights = 0;
    Use use = Use::kNothing;
};

class StillLights {
public:
    struct Policy {
        size_t chunk_bytes;     ///< Zero if the back end has memory of its own: then a sum is one chunk.
        uint32_t least_lights;  ///< For a sum to be worth keeping.
    };

    explicit StillLights(Policy policy) : policy_(policy), chunks_(policy.chunk_bytes) {}

    /// Returns how many chunks of this size the budget has room for.
    size_t set_budget(size_t bytes, size_t chunk_bytes);
    void forget();
    /// No sum may be kept while normal maps or directions come into it.
    void allow_sums(bool allowed) { sums_allowed_ = allowed; }

    /// Gives the plans their cells, and narrows what they want.
    void begin_frame(const Scene& scene, const Viewport& viewport, std::span<LightPlan> plans);
    /// Without this, the next frame trusts nothing.
    void end_frame() { complete_ = true; }

    /// Valid during a frame.
    KeptSum& sum(Square tile) { return now_.sums[now_.tiles.index_of(tile.x / kTileSide, tile.y / kTileSide)]; }
    std::span<const KeptSum> sums() const { return now_.sums; }
    Chunks& chunks() { return chunks_; }
    size_t memory() const { return chunks_.memory() + arenas_[0].held() + arenas_[1].held(); }

private:
    struct Record {
        uint64_t shadows, shine;  ///< Each changes with what it names.
        SquareRange tiles;
        Cell* cells;
    };
    struct Memory {
        std::span<Record> records;  ///< In the order of `shadows`.
        SquareRange tiles;
        std::span<KeptSum> sums;
    };
    /// A disc, in pixels, within which occluders have changed.
    struct Change {
        Vec2 center;
        double radius;
    };

    bool find_changes(const Scene& scene, const Viewport& viewport, ArenaVector<Change>& changes);
    void carry_over(LightPlan& plan, Record& record, const Viewport& viewport, std::span<const Change> changes);
    void choose_sums();
    void choose_uses(LightPlan& plan);

    const Policy policy_;
    Chunks chunks_;
    size_t most_cell_bytes_ = 0;
    std::array<Arena, 2> arenas_;  ///< For alternate frames.
    Arena* arena_ = arenas_.data();
    Memory before_, now_;
    std::optional<Viewport> viewport_;  ///< The last frame's, but with the phase of the first that was like it.
    int64_t columns_moved_ = 0, rows_moved_ = 0;  ///< Since the last frame.
    ChangeLog::Bookmark bookmark_;
    bool complete_ = false, sums_allowed_ = true;
};

}  // namespace gloam
