#!/usr/bin/env python3
"""Paints the sample's tilesets and lays out its map: writes crypt.tmx and two PNG files beside this script."""

import math
import random
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Color = tuple[float, float, float, float]  # sRGB from 0 to 255, then alpha from 0 to 1
Paint = Callable[[float, float], Color]
Point = tuple[float, float]

TILE, PROP, PATTERN = 32, 64, 8  # Pixels a tile and a prop; tiles after which the floor and the walls repeat.
CLEAR: Color = (0, 0, 0, 0)
PLAN = """
########################################
###......####..............####........#
##........##................###........#
#..........#.................##........#
#..........#.................##........#
#..........#..................#........#
#..........#...........................#
#......................................#
##.....................................#
##............................#........#
###...........................####..####
###...........................####..####
##.........#..................#........#
#..........#..................#........#
#..........#...........................#
#......................................#
#..............................#.......#
#..........#..................##.......#
#..........#.................###.......#
##........###................###.......#
####....######..............####.......#
########################################
""".split()
HALL: Point = (21 * TILE, 11 * TILE)


def grain(x: float, y: float, cell: int) -> float:
    """Smooth noise from -1 to 1 that repeats with the pattern."""
    def corner(i: int, j: int) -> float:
        count = TILE * PATTERN // cell
        return zlib.crc32(f"{i % count * 7919} {cell} {j % count * 104729}".encode()) ** 2 % 2003 / 1001 - 1

    (i, u), (j, v) = divmod(x / cell, 1), divmod(y / cell, 1)
    top, bottom = ((1 - u) * corner(int(i), row) + u * corner(int(i) + 1, row) for row in (int(j), int(j) + 1))
    return (1 - v) * top + v * bottom


def shaded(color: tuple[float, float, float], shade: float, alpha: float = 1) -> Color:
    return color[0] * shade, color[1] * shade, color[2] * shade, min(max(alpha, 0), 1)


def stone(color: tuple[float, float, float], x: float, y: float, name: str, to_joint: float) -> Color:
    """A point of the named block, `to_joint` pixels from the mortar round it."""
    own = random.Random(name).uniform(0.9, 1.06)
    rough = 1 + 0.035 * grain(x, y, 16) + 0.03 * grain(x, y, 4) + 0.02 * grain(x, y, 1)
    edge = to_joint + 0.6 * grain(x, y, 8)
    return shaded(color, own * rough * (0.6 + 0.4 * min(max(edge / 1.6, 0), 1)) * min(0.93 + edge / 80, 1))


def courses(color: tuple[float, float, float], width: int, height: int) -> Paint:
    """Rows of blocks, each row shifted against the last."""
    def paint(x: float, y: float) -> Color:
        row, down = divmod(y, height)
        column, across = divmod((x + row * 0.625 * width) % (TILE * PATTERN), width)
        return stone(color, x, y, f"{column} {row}", min(across, width - across, down, height - down))
    return paint


def mosaic(x: float, y: float) -> Color:
    """The round pavement in the middle of the hall."""
    dx, dy = x - TILE * PATTERN / 2, y - TILE * PATTERN / 2
    radius, turn = math.hypot(dx, dy), math.atan2(dy, dx) / math.tau % 1
    ring, outward = divmod(radius, 18)
    count = 6 + 6 * ring
    block, round_ = divmod(turn * count, 1)
    color = (222, 168, 146) if ring in (2, 5) else (255, 250, 238) if block % 2 or ring < 6 else (150, 176, 214)
    to_joint = min(outward, 18 - outward, min(round_, 1 - round_) * radius * math.tau / count)
    return (*stone(color, x, y, f"{ring} {block}", to_joint)[:3], min(max(126.5 - radius, 0), 1))


def skirting(is_wall: bool, unlike: tuple[Point, ...]) -> Paint:
    """A pale lip along a wall, or dirt along its foot, towards the neighbouring cells that are `unlike` this one."""
    def paint(x: float, y: float) -> Color:
        away = min(math.hypot(max(i * TILE - x, x - (i + 1) * TILE, 0), max(j * TILE - y, y - (j + 1) * TILE, 0))
                   for i, j in unlike)
        if not is_wall:
            return 20, 18, 26, 0.6 * max(1 - away / 14, 0) ** 2
        return (255, 255, 255, 0.85) if away < 4 else (20, 18, 26, 0.45 if away < 5 else 0.3 * min(away / TILE, 1))
    return paint


def pillar(x: float, y: float) -> Color:
    radius, angle = math.hypot(x, y), math.atan2(y, x)
    shade = 0.86 + 0.1 * math.cos(16 * angle) if radius > 10.5 else 0.6 if radius > 9.3 else 1 + 0.04 * grain(x, y, 4)
    return shaded((255, 253, 248), shade, 15.5 - radius) if radius < 15 else (20, 18, 26, max(1 - radius / 22, 0) * 1.3)


def brazier(x: float, y: float) -> Color:
    radius = math.hypot(x, y)
    heat = 1 - (radius / 10 + 0.2 * grain(x, y, 2)) ** 2
    if radius < 10:
        return 255, 150 + 105 * heat, 60 + 195 * max(heat, 0) ** 2, 1
    return shaded((96, 78, 66), 1.25 if 11 < radius < 12.5 else 0.7, 14 - radius)


def lamp(x: float, y: float) -> Color:
    radius = math.hypot(x, y)
    return (255, 255, 255, 1) if radius < 5 else shaded((92, 84, 84), 1, 7.5 - radius)


def crystal(x: float, y: float) -> Color:
    radius, (facet, turn) = math.hypot(x, y), divmod(math.atan2(y, x) / math.tau % 1 * 6, 1)
    reach = radius * math.cos((turn - 0.5) * math.tau / 6)
    return shaded((250, 250, 255), 1 if reach < 5 else (0.95, 0.7, 0.85, 0.62, 0.9, 0.75)[int(facet)], 11 - reach)


def tomb(x: float, y: float) -> Color:
    inside = min(26 - abs(x), 12 - abs(y))
    is_carved = 3 < inside < 4.5 or (abs(y) < 1.2 and abs(x) < 16) or (abs(x + 7) < 1.2 and abs(y) < 5.5)
    shade = 0.4 if inside < 1.5 else 0.62 if is_carved else 1 + 0.05 * grain(x, y, 4)
    return shaded((255, 253, 250), shade, inside + 0.5)


def bar(x: float, y: float) -> Color:
    return shaded((120, 116, 122), 1.2 - math.hypot(x, y) / 6, 3.7 - math.hypot(x, y))


BOULDER: list[Point] = [(15, -4), (12, 9), (2, 15), (-11, 11), (-16, -1), (-8, -13), (6, -14)]


def boulder(x: float, y: float) -> Color:
    sides = zip(BOULDER, BOULDER[1:] + BOULDER[:1])
    inside, side = min((((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / math.dist(a, b), index)
                       for index, (a, b) in enumerate(sides))
    facet = 1 if inside > 6 + 2 * grain(x, y, 8) else 0.74 + 0.07 * (side * 3 % 4)
    return shaded((250, 250, 255), facet * min(0.35 + inside / 2.5, 1) + 0.05 * grain(x, y, 2), inside + 0.5)


def disc(radius: float) -> str:
    corner, side = PROP / 2 - radius, 2 * radius
    return f'<object x="{corner}" y="{corner}" width="{side}" height="{side}"><ellipse/></object>'


def polygon(points: list[Point]) -> str:
    pairs = " ".join(f"{x},{y}" for x, y in points)
    return f'<object x="{PROP / 2}" y="{PROP / 2}"><polygon points="{pairs}"/></object>'


# Each prop's paint, about its centre, and its collision shape.
PROPS: dict[str, tuple[Paint, str]] = {
    "pillar": (pillar, disc(15)),
    "bar": (bar, disc(3)),
    "tomb": (tomb, '<object x="6" y="20" width="52" height="24"/>'),
    "boulder": (boulder, polygon(BOULDER)),
    "brazier": (brazier, ""),
    "lamp": (lamp, ""),
    "crystal": (crystal, ""),
}


def write_sheet(path: Path, paints: list[Paint], side: int, columns: int) -> None:
    rows = bytearray()
    height = -(-len(paints) // columns) * side
    for y in range(height):
        rows.append(0)
        for x in range(columns * side):
            index = y // side * columns + x // side
            *rgb, alpha = paints[index](x % side + 0.5, y % side + 0.5) if index < len(paints) else CLEAR
            rows += bytes(round(min(max(value, 0), 255)) for value in (*rgb, 255 * alpha)) if alpha > 0 else bytes(4)
    chunks = ((b"IHDR", struct.pack(">IIBBBBB", columns * side, height, 8, 6, 0, 0, 0)),
              (b"IDAT", zlib.compress(rows, 9)), (b"IEND", b""))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks))


def shifted(paint: Paint, dx: float, dy: float) -> Paint:
    return lambda x, y: paint(x + dx, y + dy)


class Level:
    def __init__(self) -> None:
        self.tiles: list[Paint] = []
        self.gids: dict[object, int] = {}
        self.layers: list[str] = []
        self.props: list[str] = []
        self.lights: list[str] = []

    def gid(self, key: object, paint: Paint) -> int:
        if key not in self.gids:
            self.tiles.append(paint)
            self.gids[key] = len(PROPS) + len(self.tiles)
        return self.gids[key]

    def pattern_gid(self, paint: Paint, x: int, y: int) -> int:
        return self.gid((paint, x % PATTERN, y % PATTERN), shifted(paint, x % PATTERN * TILE, y % PATTERN * TILE))

    def add_layer(self, name: str, gid_at: Callable[[int, int], int]) -> None:
        rows = ",\n".join(",".join(str(gid_at(x, y)) for x in range(len(row))) for y, row in enumerate(PLAN))
        self.layers.append(f' <layer name="{name}" width="{len(PLAN[0])}" height="{len(PLAN)}">\n'
                           f'  <data encoding="csv">\n{rows}\n</data>\n </layer>')

    def add_prop(self, name: str, at: Point, rotation: float = 0, scale: float = 1) -> None:
        self.props.append(f'  <object gid="{1 + list(PROPS).index(name)}" x="{at[0]:.0f}" y="{at[1]:.0f}" '
                          f'width="{PROP * scale:.0f}" height="{PROP * scale:.0f}" rotation="{rotation:.0f}"/>')

    def add_lamp(self, prop: str, at: Point, color: str, reach: float, radius: float, intensity: float) -> None:
        """A wide light, with smaller ones that give it a hot centre."""
        self.add_prop(prop, at)
        self.add_light(at, color, range=reach, radius=radius, intensity=intensity)
        self.add_light(at, color, range=round(reach * 0.45), radius=radius, intensity=0.4)
        self.add_light(at, "ffffff", range=round(reach * 0.2), radius=radius, intensity=0.3)
        self.add_light(at, "ffffff", range=14, radius=0, intensity=4)

    def add_light(self, at: Point, color: str, **numbers: float) -> None:
        lines = [f'<property name="color" type="color" value="#ff{color}"/>']
        lines += [f'<property name="{name}" type="float" value="{value}"/>' for name, value in numbers.items()]
        self.lights.append(f'  <object type="light" x="{at[0]:.0f}" y="{at[1]:.0f}">\n   <properties>\n    '
                           + "\n    ".join(lines) + "\n   </properties>\n   <point/>\n  </object>")

    def write(self, folder: Path) -> None:
        write_sheet(folder / "crypt-tiles.png", self.tiles, TILE, 16)
        props = [shifted(paint, -PROP / 2, -PROP / 2) for paint, _ in PROPS.values()]
        write_sheet(folder / "crypt-props.png", props, PROP, len(PROPS))
        shapes = [f'  <tile id="{index}"><objectgroup>{shape}</objectgroup></tile>'
                  for index, (_, shape) in enumerate(PROPS.values()) if shape]
        (folder / "crypt.tmx").write_text("\n".join([
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<map version="1.8" orientation="orthogonal" width="{len(PLAN[0])}" height="{len(PLAN)}" '
            f'tilewidth="{TILE}" tileheight="{TILE}">',
            ' <properties>\n  <property name="ambient" type="color" value="#ff232842"/>\n </properties>',
            f' <tileset firstgid="1" name="props" tilewidth="{PROP}" tileheight="{PROP}" objectalignment="center">',
            '  <image source="crypt-props.png"/>', *shapes, " </tileset>",
            f' <tileset firstgid="{1 + len(PROPS)}" name="tiles" tilewidth="{TILE}" tileheight="{TILE}">',
            '  <image source="crypt-tiles.png"/>', " </tileset>",
            *self.layers,
            ' <objectgroup name="Props">',
            '  <properties>\n   <property name="bleed" type="float" value="72"/>\n  </properties>',
            *self.props, " </objectgroup>",
            ' <objectgroup name="Lights">', *self.lights, " </objectgroup>",
            "</map>\n"]), encoding="utf-8")


def is_wall(x: int, y: int) -> bool:
    return not (0 <= y < len(PLAN) and 0 <= x < len(PLAN[0])) or PLAN[y][x] == "#"


def lay_tiles(level: Level) -> None:
    flagstones, bricks = courses((244, 240, 236), 64, 32), courses((226, 216, 214), 32, 16)
    left, top = (int(side / TILE - PATTERN / 2) for side in HALL)

    def mosaic_gid(x: int, y: int) -> int:
        return level.pattern_gid(mosaic, x - left, y - top) if 0 <= x - left < PATTERN and 0 <= y - top < PATTERN else 0

    def skirting_gid(x: int, y: int) -> int:
        unlike = tuple((i, j) for j in (-1, 0, 1) for i in (-1, 0, 1) if is_wall(x + i, y + j) != is_wall(x, y))
        if is_wall(x, y):
            unlike = unlike or ((3, 3),)
        return level.gid((is_wall(x, y), unlike), skirting(is_wall(x, y), unlike)) if unlike else 0

    level.add_layer("Floor", lambda x, y: level.pattern_gid(flagstones, x, y))
    level.add_layer("Mosaic", mosaic_gid)
    level.add_layer("Walls", lambda x, y: level.pattern_gid(bricks, x, y) if is_wall(x, y) else 0)
    level.add_layer("Skirting", skirting_gid)


def furnish(level: Level) -> None:
    for step in range(12):
        angle = math.tau * (step + 0.5) / 12
        level.add_prop("pillar", (HALL[0] + 148 * math.cos(angle), HALL[1] + 148 * math.sin(angle)))
    level.add_lamp("brazier", HALL, "ffb870", reach=490, radius=20, intensity=0.6)

    for x, y, rotation, scale in ((232, 112, 20, 1), (226, 214, 130, 1.3), (110, 236, 75, 0.8), (84, 112, 200, 0.6),
                                  (296, 168, 300, 0.6), (196, 352, 10, 1.5), (240, 500, 250, 1.1), (112, 476, 40, 0.7),
                                  (246, 590, 160, 0.7), (96, 580, 95, 0.6), (300, 420, 60, 0.8)):
        level.add_prop("boulder", (x, y), rotation, scale)
    level.add_lamp("crystal", (158, 156), "48e0e0", reach=330, radius=16, intensity=0.36)
    level.add_lamp("crystal", (170, 546), "a878ff", reach=350, radius=16, intensity=0.5)

    for y in range(200, 288, 18):
        level.add_prop("bar", (30.5 * TILE, y + 4))
    level.add_lamp("lamp", (1072, 232), "78b0ff", reach=420, radius=7, intensity=0.5)
    for x in (1048, 1120, 1192):
        level.add_prop("tomb", (x, 112), 90)
    for x, y in ((1076, 560), (1076, 620), (1200, 450), (1070, 440)):
        level.add_prop("tomb", (x, y))
    level.add_lamp("lamp", (1166, 540), "ff7860", reach=290, radius=14, intensity=0.45)


if __name__ == "__main__":
    crypt = Level()
    lay_tiles(crypt)
    furnish(crypt)
    crypt.write(Path(__file__).parent)
