#!/usr/bin/env python3
"""Paints the gallery's sprites and its mask, into the folder `gallery` beside this script."""

import math
from pathlib import Path

from make_crypt import CLEAR, Color, Paint, grain, shaded, write_sheet

INKS = {"w": (236, 228, 204), "g": (176, 166, 148), "p": (122, 84, 150), "d": (84, 58, 112), "r": (255, 84, 64)}
# The left halves, which are mirrored.
SKELETON = """
......ww
.....www
.....w.w
.....www
......gw
...wwwwg
..w.g..w
..w.wwww
.w..g..w
.g...www
ww.....g
.....www
.....w..
....g...
....w...
...ww...
""".split()
SPIDER = """
....d...
...d....
d..d....
d..d..g.
.d..d.pp
..dd.drp
....dppp
.ddd.dpp
d...ddpp
d..d.ppp
..d.pppr
.d..pprr
.d..pppr
.d..dppp
..d..dpp
......dd
""".split()
CAVE_SIDE = 448


def mirrored(half: list[str]) -> Paint:
    def paint(x: float, y: float) -> Color:
        ink = (half[int(y)] + half[int(y)][::-1])[int(x)]
        return shaded(INKS[ink], 1) if ink in INKS else CLEAR
    return paint


def distance_to_tunnel(x: float, y: float) -> float:
    """Negative in the open: two chambers and the burrows between them."""
    x, y = x + 13 * grain(x, y, 64) + 5 * grain(x, y, 16), y + 13 * grain(y, x, 64) + 4 * grain(y, x, 16)
    chambers = min(math.hypot((x - 140) / 1.15, y - 215) - 96, math.hypot(x - 345, (y - 245) / 1.1) - 72)
    burrow = abs(y - 200 - 26 * math.sin(x / 52)) - 24
    pillars = ((188, 176, 9), (196, 246, 12), (96, 258, 7), (84, 176, 6), (322, 228, 8), (150, 278, 6))
    return max(min(chambers, burrow), *(radius - math.hypot(x - cx, y - cy) for cx, cy, radius in pillars))


def cave(x: float, y: float) -> Color:
    depth = distance_to_tunnel(x, y)
    if depth > 0:
        return shaded((158, 122, 92), 0.86 + 0.1 * grain(x, 3 * y, 32) + 0.07 * grain(x, y, 4) + 0.05 * grain(x, y, 2))
    billows = 0.7 + 0.5 * grain(x + 20 * grain(y, x, 32), y, 32) + 0.2 * grain(x, y, 8)
    return shaded((250, 252, 255), 1, 0.75 * billows * math.exp(-(((x - 128) / 24) ** 2) - ((y - 176) / 19) ** 2))


if __name__ == "__main__":
    for name, paint, side in (("skeleton", mirrored(SKELETON), 16), ("spider", mirrored(SPIDER), 16),
                              ("cave", cave, CAVE_SIDE)):
        write_sheet(Path(__file__).parent / "gallery" / f"{name}.png", [paint], side, 1)
