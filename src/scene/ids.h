// What the bits of a gloam_id mean: a generation, a kind and a slot.
#pragma once

#include <gloam/gloam.h>

namespace gloam {

inline constexpr int kIndexBits = 29;

inline gloam_id make_id(gloam_kind kind, uint32_t index, uint32_t generation) {
    return gloam_id{generation} << 32 | gloam_id{kind} << kIndexBits | index;
}
/// The kind that an id claims to be, stale or not.
inline gloam_kind kind_named(gloam_id id) { return gloam_kind(uint32_t(id) >> kIndexBits); }
inline bool names_light(gloam_id id) { return kind_named(id) == GLOAM_KIND_LIGHT; }
inline bool names_occluder(gloam_id id) { return kind_named(id) == GLOAM_KIND_OCCLUDER; }
inline bool names_glow(gloam_id id) { return kind_named(id) == GLOAM_KIND_GLOW; }
inline uint32_t index_of(gloam_id id) { return uint32_t(id) & ((1U << kIndexBits) - 1); }
inline uint32_t generation_of(gloam_id id) { return uint32_t(id >> 32); }

}  // namespace gloam
