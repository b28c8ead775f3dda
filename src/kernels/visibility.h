// The share of a source that a pixel sees: the union of what its spans hide, measured exactly.

/// Most intervals cover one side of the source, and only narrow the window between `low` and `high`. Of the
/// rest, the starts and the ends are sorted separately: the gaps then run from each end to the next start.
/// If the includer's `kSlots` run out, all is still known up to `spill`, and another pass goes on from there.
struct Gaps {
    int used;
    Real low, high, spill;
    Real passed;  ///< What outlines in the pixel leave. They add up, since two may cover it from opposite sides.
    Real starts[kSlots], ends[kSlots];
};

KERNEL void begin_pass(INOUT(Gaps) gaps, Real low, Real high) {
    gaps.used = 0;
    gaps.low = low;
    gaps.high = high;
    gaps.spill = Real(kOffSource);
    gaps.passed = Real(1.0f);
}

KERNEL void hide(INOUT(Gaps) gaps, Interval hidden) {
    Mask above_low = greater(hidden.low, gaps.low);
    Mask below_high = less(hidden.high, gaps.high);
    gaps.low = select(above_low, gaps.low, max(gaps.low, hidden.high));
    gaps.high = select(below_high, gaps.high, min(gaps.high, hidden.low));
    Mask inside = both(both(above_low, below_high), less(hidden.low, hidden.high));
    if (!any(inside)) return;

    Real start = select(inside, hidden.low, Real(kOffSource));
    Real end = select(inside, hidden.high, Real(kOffSource));
    EACH_SLOT(slot, gaps.used) {
        Real later_start = max(start, gaps.starts[slot]);
        Real later_end = max(end, gaps.ends[slot]);
        gaps.starts[slot] = min(start, gaps.starts[slot]);
        gaps.ends[slot] = min(end, gaps.ends[slot]);
        start = later_start;
        end = later_end;
    }
    if (gaps.used == kSlots) {
        gaps.spill = min(gaps.spill, start);
    } else {
        SET_SLOT(gaps.starts, gaps.used, start);
        SET_SLOT(gaps.ends, gaps.used, end);
        ++gaps.used;
    }
}

/// The length of the gaps between two places on the source.
KERNEL Real open_between(IN(Gaps) gaps, Real low, Real high) {
    Real open = Real(0.0f);
    Real from = low;
    EACH_SLOT(slot, gaps.used) {
        open = open + max(min(gaps.starts[slot], high) - from, 0.0f);
        from = max(gaps.ends[slot], low);
    }
    return open + max(high - from, 0.0f);
}

/// Notes what the caster's outline covers, and returns what it hides.
KERNEL Interval close_span(INOUT(Gaps) gaps, IN(Caster) caster, Span span, Real x, Real y) {
    Blockage blockage = has(span.start, kRound) ? close_circle(caster, x, y) : close_edge(caster, span, x, y);
    gaps.passed = gaps.passed + (blockage.passed - 1.0f);
    return blockage.hidden;
}

KERNEL bool fades(Span span) { return has(span.start, kClose) && has(span.start, kFades); }

KERNEL bool is_face(Span span) { return fades(span) && has(span.start & span.end, kOpen); }

/// How much of the source this pass has found open.
KERNEL Real open_in_pass(IN(Gaps) gaps) { return open_between(gaps, gaps.low, min(gaps.high, gaps.spill)); }

/// What the gaps lose in a bleeding solid. An open ray has entered by one edge at most, so such losses simply add.
KERNEL Real faded_in_pass(IN(Gaps) gaps, IN(Lamp) lamp, IN(Caster) edge, Span span, Real x, Real y) {
    if (is_face(span)) return open_in_pass(gaps) * absorbed_by_face(lamp, edge, x, y);
    Blockage entry = fading_edge(lamp, edge, span, x, y);
    Real high = min(entry.hidden.high, min(gaps.high, gaps.spill));
    return open_between(gaps, max(entry.hidden.low, gaps.low), high) * (1.0f - entry.passed);
}

KERNEL bool needs_another_pass(IN(Gaps) gaps) {
    return gaps.used == kSlots && any(less(max(gaps.low, gaps.spill), gaps.high));
}

/// Less a millionth, since two formulas for one corner can round apart, and darkness should be exact.
KERNEL Real share_seen(IN(Gaps) gaps, Real open) {
    return max(fma(open, Real(0.5f), Real(-1e-6f)), 0.0f) * max(gaps.passed, 0.0f);
}

/// Passing a constant false for `any_close` lets the compiler leave out most of the code.
KERNEL Real visibility(IN(Lamp) lamp, IN(SpanList) distant, IN(SpanList) close, bool any_close, Real x, Real y) {
    Gaps gaps;
    begin_pass(gaps, Real(-1.0f), Real(1.0f));
    Real open = Real(0.0f);
    for (;;) {
        for (uint i = 0u; i < distant.count; ++i) {
            Span span = span_at(distant, i);
            IN(Caster) first = caster_of(distant, span.start);
            IN(Caster) last = caster_of(distant, span.end);
            Interval hidden = {far_any(first, first.start, span.start, -1.0f, x, y),
                               far_any(last, last.end, span.end, 1.0f, x, y)};
            hide(gaps, hidden);
        }
        uint first_fading = close.count;
        for (uint i = 0u; any_close && i < close.count; ++i) {
            Span span = span_at(close, i);
            if (fades(span)) {
                first_fading = i < first_fading ? i : first_fading;
            } else {
                hide(gaps, close_span(gaps, caster_of(close, span.start), span, x, y));
            }
        }
        open = open + open_in_pass(gaps);
        for (uint i = first_fading; any_close && i < close.count; ++i) {
            Span span = span_at(close, i);
            if (fades(span)) open = open - faded_in_pass(gaps, lamp, caster_of(close, span.start), span, x, y);
        }
        if (!needs_another_pass(gaps)) return share_seen(gaps, open);
        begin_pass(gaps, max(gaps.low, gaps.spill), gaps.high);
    }
}
