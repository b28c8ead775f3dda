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

/// The same span, if it is neither unusual nor from a line. Knowing that, the compiler leaves out the code for those.
inline Span as_ordinary(Span span) { return {span.start & ~(kLine | kUnusual), span.end & ~kLine}; }
inline bool is_ordinary(Span span) { return !(span.start & (kLine | kUnusual)); }

inline Span span_at(const SpanList& list, uint index) { return list.spans[index]; }
inline const Caster& caster_of(const SpanList& list, uint word) { return list.casters[word & kCasterIndex]; }
inline Body body_of(const SpanList& list, const Caster& caster) {
    Body body;
    std::memcpy(&body, &list.casters[size_t(caster.bleed)], sizeof body);
    return body;
}

}  // namespace gloam
