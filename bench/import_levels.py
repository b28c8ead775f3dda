#!/usr/bin/env python3
"""Times the loading of large Tiled maps, beside Tiled's own tmxrasterizer: import_levels.py [PATH_TO_GLOAM]."""

import base64
import json
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHEET = ROOT / "samples" / "crypt-tiles.png"


def write_map(folder: Path, side: int, encoding: str) -> Path:
    """A full floor, and three cells in ten walled at random, so that few of them merge."""
    rng = random.Random(1)
    layers = {"Floor": rng.choices(range(1, 65), k=side * side),
              "Walls": rng.choices([0] * 7 + [65, 66, 67], k=side * side)}
    path = folder / f"{side}-{encoding}.{'tmj' if encoding == 'json' else 'tmx'}"
    size, tile = {"width": side, "height": side}, {"tilewidth": 16, "tileheight": 16}
    if encoding == "json":
        path.write_text(json.dumps({
            "type": "map", "orientation": "orthogonal", **size, **tile,
            "tilesets": [{"firstgid": 1, "image": str(SHEET), **tile}],
            "layers": [{"name": name, "type": "tilelayer", "visible": True, "opacity": 1, "data": gids, **size}
                       for name, gids in layers.items()]}, sort_keys=True))
        return path

    def data(gids: list[int]) -> str:
        if encoding == "csv":
            return f'<data encoding="csv">{",".join(map(str, gids))}</data>'
        packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(gids)}I", *gids), 1)).decode()
        return f'<data encoding="base64" compression="zlib">{packed}</data>'

    size_text, tile_text = (" ".join(f'{key}="{value}"' for key, value in pairs.items()) for pairs in (size, tile))
    path.write_text(f'<map orientation="orthogonal" {size_text} {tile_text}>'
                    f'<tileset firstgid="1" {tile_text}><image source="{SHEET}"/></tileset>'
                    + "".join(f'<layer name="{name}" {size_text}>{data(gids)}</layer>' for name, gids in layers.items())
                    + "</map>")
    return path


def seconds(*command: str | Path) -> float:
    """The better of two runs."""
    times = []
    for _ in range(2):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    gloam = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "release" / "bin" / "gloam"
    print("| Cells | Encoding | gloam | tmxrasterizer |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "small.png"
        for side, encoding in ((316, "zlib"), (1000, "zlib"), (3162, "zlib"), (1000, "csv"), (1000, "json")):
            path = write_map(Path(folder), side, encoding)
            ours = seconds(gloam, "render", path, "--unlit", "--size", "64x64", "-o", picture)
            has_peer = shutil.which("tmxrasterizer")
            theirs = f"{seconds('tmxrasterizer', '--size', '64', path, picture):.2f} s" if has_peer else "not installed"
            print(f"| {side:,} x {side:,} | {encoding} | {ours:.2f} s | {theirs} |", flush=True)


if __name__ == "__main__":
    main()
