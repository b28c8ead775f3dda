// The picture of the shadow grid.

/// A square's colour at a pixel `x`, `y` from its corner. Its top and left sides are drawn brighter.
/// Lights combine by the maximum, so any light's penumbra shows through another's lit squares.
KERNEL void mark_square(INOUT(Rgb) marks, bool penumbra, Real x, Real y) {
    Real strength = select(less(min(x, y), 1.0f), Real(0.7f), Real(0.35f));
    marks.red = max(marks.red, strength);
    if (penumbra) {
        marks.blue = max(marks.blue, strength);
    } else {
        marks.green = max(marks.green, strength);
    }
}

/// Magenta for penumbra, amber for lit and blue for dark.
KERNEL Rgb color_of_marks(Rgb marks) {
    Mask penumbra = greater(marks.blue, 0.0f);
    Mask dark = less(marks.red, 0.01f);
    Rgb color = {select(penumbra, marks.blue, select(dark, Real(0.01f), marks.red)),
                 select(penumbra, Real(0.02f), select(dark, Real(0.025f), marks.green * 0.5f)),
                 select(penumbra, marks.blue * 0.7f, select(dark, Real(0.12f), Real(0.02f)))};
    return color;
}
