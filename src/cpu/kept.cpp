// Shade is kept only for the blocks in penumbra, as square roots in 16 bits. Like sRGB those are finest in the dark,
// so the error stays below an 8-bit step for lights up to 100,000 times as bright as white.
#include <bit>
#include <cstring>
#include <utility>

#include "cpu/tile_sum.h"
#include "cull/chunks.h"
#include "support/arena.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kept.cpp"
#include <hwy/foreach_target.h>

#include "cpu/kept-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gloam::HWY_NAMESPACE {
namespace {

using RootTag = hn::Rebind<uint16_t, FloatTag>;

struct Roots {
    uint16_t lanes[kLanes];
};

struct Heading {
    uint16_t lit[kLanes], shaded[kLanes], tinted[kLanes];  ///< For each patch.
};

/// Goes along a chain, which it lengthens if it began without one.
class Cursor {
public:
    Cursor(Chunks& chunks, uint32_t first) : chunks_(chunks), writing_(first == kNone), first_(first) {}

    /// Null if there is no room; then the chain has been given back.
    template <class Value>
    HWY_INLINE Value* next() {
        if (size_t(end_ - place_) < sizeof(Value) && !advance()) return nullptr;
        return reinterpret_cast<Value*>(std::exchange(place_, place_ + sizeof(Value)));
    }
    uint32_t first() const { return first_; }

private:
    bool advance() {
        chunk_ = writing_ ? chunks_.take(chunk_) : place_ ? chunks_.next(chunk_) : first_;
        if (chunk_ == kNone) return chunks_.release(first_), false;
        if (!place_) first_ = chunk_;
        place_ = chunks_.bytes(chunk_);
        end_ = place_ + chunks_.bytes_each();
        return true;
    }

    Chunks& chunks_;
    const bool writing_;
    uint32_t first_, chunk_ = kNone;
    std::byte *place_ = nullptr, *end_ = nullptr;
};

/// Returns false if there was no room.
HWY_INLINE bool keep_blocks(Cursor& cursor, uint32_t blocks, const Real* seen) {
    GLOAM_EACH_BIT(block, blocks) {
        auto* roots = cursor.next<Roots>();
        if (!roots) return false;
        const Int steps = rounded(sqrt(saturate(seen[block])) * UINT16_MAX);
        GLOAM_EACH_PART {
            hn::StoreU(hn::DemoteTo(RootTag(), steps.part[i]), RootTag(), roots->lanes + ptrdiff_t{i} * kLanesInPart);
        }
    }
    return true;
}

HWY_INLINE void recall_blocks(Cursor& cursor, uint32_t blocks, Real* seen) {
    GLOAM_EACH_BIT(block, blocks) {
        const Roots& roots = *cursor.next<Roots>();
        Int steps;
        GLOAM_EACH_PART {
            steps.part[i] = hn::PromoteTo(IntTag(), hn::LoadU(RootTag(), roots.lanes + ptrdiff_t{i} * kLanesInPart));
        }
        const Real root = to_real(steps) * (1.0F / UINT16_MAX);
        seen[block] = root * root;
    }
}

}  // namespace

uint32_t keep_shade(Chunks& chunks, const Shade* shades) {
    Heading heading;
    uint32_t any_lit = 0, all_lit = kAllChildren;
    for (int patch = 0; patch < kLanes; ++patch) {
        any_lit |= heading.lit[patch] = uint16_t(shades[patch].lit);
        heading.shaded[patch] = uint16_t(shades[patch].shaded);
        heading.tinted[patch] = uint16_t(shades[patch].tinted);
        all_lit &= shades[patch].lit & ~shades[patch].shaded;
    }
    if (!any_lit || all_lit == kAllChildren) return any_lit ? Cell::kLit : Cell::kDark;

    Cursor cursor(chunks, kNone);
    auto* kept = cursor.next<Heading>();
    if (!kept) return Cell::kUnknown;
    *kept = heading;
    for (int patch = 0; patch < kLanes; ++patch) {
        const Shade& shade = shades[patch];
        if (!keep_blocks(cursor, shade.shaded, shade.seen) || !keep_blocks(cursor, shade.tinted, shade.green) ||
            !keep_blocks(cursor, shade.tinted, shade.blue)) {
            return Cell::kUnknown;
        }
    }
    return cursor.first();
}

void recall_shade(Chunks& chunks, uint32_t kept, Shade* shades) {
    Cursor cursor(chunks, kept);
    const Heading& heading = *cursor.next<Heading>();
    for (int patch = 0; patch < kLanes; ++patch) {
        Shade& shade = shades[patch];
        shade.lit = heading.lit[patch];
        recall_blocks(cursor, shade.shaded = heading.shaded[patch], shade.seen);
        recall_blocks(cursor, shade.tinted = heading.tinted[patch], shade.green);
        recall_blocks(cursor, shade.tinted, shade.blue);
    }
}

using BlockRow = TileSum::Block[4];

uint32_t keep_sum(Chunks& chunks, const TileSum& sum) {
    Cursor cursor(chunks, kNone);
    auto* started = cursor.next<uint32_t>();
    if (!started) return kNone;
    *started = sum.started;
    GLOAM_EACH_BIT(patch, sum.started) {
        for (int block = 0; block < kLanes; block += 4) {
            auto* row = cursor.next<BlockRow>();
            if (!row) return kNone;
            std::memcpy(row, &sum.patches[patch][block], sizeof(BlockRow));
        }
    }
    return cursor.first();
}

void recall_sum(Chunks& chunks, uint32_t first, TileSum& sum) {
    Cursor cursor(chunks, first);
    sum.started = *cursor.next<uint32_t>();
    GLOAM_EACH_BIT(patch, sum.started) {
        for (int block = 0; block < kLanes; block += 4) {
            const BlockRow& row = *cursor.next<BlockRow>();
            for (int i = 0; i < 4; ++i) write(read(row[i]), sum.patches[patch][block + i]);
        }
    }
}

}  // namespace gloam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
