// The share of a source that a pixel sees: the union of what its spans hide, measured exactly.

const int kSlots = 8;

/// Most intervals cover one side of the source, and only narrow the window between `low` and `high`. Of the
/// rest, the starts and the ends are sorted separately: the gaps then run from each end to the next start.
/// If the slots run out, all is still known up to `spill`, and another pass goes on from there.
struct Gaps {
    Real low, high, spill;
    Real starts[kSlots], ends[kSlots];
    int used;
};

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

/// Hides what the spans hide, apart from those that fade. Returns whether there are any of those.
KERNEL bool hide_spans(INOUT(Gaps) gaps, INOUT(Real) passed, IN(SpanList) list, Real x, Real y) {
    bool fades = false;
    for (uint i = 0u; i < list.count; ++i) {
        Span span = span_at(list, i);
        Interval hidden;
        if (has(span.start, kClose)) {
            if (has(span.start, kFades)) {
                fades = true;
                continue;
            }
            IN(Caster) caster = caster_of(list, span.start);
            Blockage blockage = has(span.start, kRound) ? close_circle(caster, x, y) : close_edge(caster, span, x, y);
            passed = min(passed, blockage.passed);
            hidden = blockage.hidden;
        } else if (has(span.start, kOpen)) {
            gaps.low = max(gaps.low, far_end(caster_of(list, span.end), span.end, x, y));
            continue;
        } else if (has(span.end, kOpen)) {
            gaps.high = min(gaps.high, far_start(caster_of(list, span.start), span.start, x, y));
            continue;
        } else if (has(span.start, kRound) && !has(span.start ^ span.end, kCasterIndex)) {
            hidden = far_circle(caster_of(list, span.start), x, y);
        } else {
            hidden.low = far_start(caster_of(list, span.start), span.start, x, y);
            hidden.high = far_end(caster_of(list, span.end), span.end, x, y);
        }
        hide(gaps, hidden);
    }
    return fades;
}

/// What the gaps lose inside bleeding solids. An open ray has entered at most one, so the losses simply add.
KERNEL Real faded(IN(Gaps) gaps, Real high, IN(Lamp) lamp, IN(SpanList) list, Real x, Real y) {
    Real lost = Real(0.0f);
    for (uint i = 0u; i < list.count; ++i) {
        Span span = span_at(list, i);
        if (!has(span.start, kClose) || !has(span.start, kFades)) continue;
        Blockage entry = fading_edge(lamp, caster_of(list, span.start), span, x, y);
        Real entering = open_between(gaps, max(entry.hidden.low, gaps.low), min(entry.hidden.high, high));
        lost = fma(entering, 1.0f - entry.passed, lost);
    }
    return lost;
}

KERNEL Real visibility(IN(Lamp) lamp, IN(SpanList) list, Real x, Real y) {
    Gaps gaps;
    gaps.low = Real(-1.0f);
    gaps.high = Real(1.0f);
    Real open = Real(0.0f);
    Real passed = Real(1.0f);
    for (;;) {
        gaps.used = 0;
        gaps.spill = Real(kOffSource);
        bool fades = hide_spans(gaps, passed, list, x, y);
        Real known = min(gaps.high, gaps.spill);
        open = open + open_between(gaps, gaps.low, known);
        if (fades) open = max(open - faded(gaps, known, lamp, list, x, y), 0.0f);
        if (gaps.used < kSlots) break;
        gaps.low = max(gaps.low, gaps.spill);
        if (!any(less(gaps.low, gaps.high))) break;
    }
    return open * passed * 0.5f;
}
