// What the bits of a gloam_id mean: a generation, a kind and a slot.
#pragma once

#include <gloam/gloam.h>

namespace gloam {

inline constexpr gloam_id kLightBit = gloam_id{1} << 31;

inline gloam_id make_id(gloam_kind kind, uint32_t index, uint32_t generation) {
    return gloam_id{generation} << 32 | (kind == GLOAM_KIND_LIGHT ? kLightBit : 0) | index;
}
inline bool names_light(gloam_id id) { return (id & kLightBit) != 0; }
inline uint32_t index_of(gloam_id id) { return uint32_t(id & (kLightBit - 1)); }
inline uint32_t generation_of(gloam_id id) { return uint32_t(id >> 32); }

}  // namespace gloam
