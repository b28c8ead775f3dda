// What shades one square from one light.
#pragma once

#include <cstring>

#include "kernels/records.h"

namespace gloam {

struct SpanList {
    const Caster* casters;
    Span* spans;
    uint count;  ///< With none, the square is fully lit.
};

inline Span span_at(const SpanList& list, uint index) { return list.spans[index]; }
inline const Caster& caster_of(const SpanList& list, uint word) { return list.casters[word & kCasterIndex]; }
inline Body body_of(const SpanList& list, const Caster& caster) {
    Body body;
    std::memcpy(&body, &list.casters[size_t(caster.bleed)], sizeof body);
    return body;
}

}  // namespace gloam
