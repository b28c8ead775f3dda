#!/usr/bin/env python3
"""Prints the table of docs/look.md, through `gloam bench`: look.py [GLOAM]."""

import json
import random
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path
from typing import Any

Scene = dict[str, Any]
ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT, ROUNDS = 1920, 1080, 5
DICE = random.Random(1)


def anywhere() -> list[float]:
    return [DICE.uniform(0, WIDTH), DICE.uniform(0, HEIGHT)]


SCENES: dict[str, Scene] = {
    "Crypt": {"map": str(ROOT / "samples/crypt.tmx"),
              "view": {"center": [640, 352], "zoom": 1.5, "size": [WIDTH, HEIGHT]}},
    "Field": {"view": {"center": [WIDTH / 2, HEIGHT / 2], "size": [WIDTH, HEIGHT]},
              "lights": [{"position": anywhere(), "range": 2200, "radius": 16, "intensity": 0.1} for _ in range(16)],
              "occluders": [{"type": "circle", "position": anywhere(), "radius": DICE.uniform(6, 20)}
                            for _ in range(300)]},
}
SPARKS = [{"type": "circle", "position": anywhere(), "radius": 8} for _ in range(200)]
POSTER = [{"type": "image", "image": str(ROOT / "samples/gallery/leaves.png"), "size": [4000, 4000]}]
EFFECTS: dict[str, Scene] = {
    "The default look": {},
    "No dither": {"look": {"dither": False}},
    "Exposure": {"look": {"exposure": 1}},
    "Vignette": {"look": {"vignette": 1}},
    "Bands": {"look": {"bands": 6}},
    "`blur` 2": {"look": {"blur": 2}},
    "`blur` 8": {"look": {"blur": 8}},
    "`blur` 64": {"look": {"blur": 64}},
    "`resolution` 0.5": {"look": {"resolution": 0.5}},
    "`resolution` 0.25": {"look": {"resolution": 0.25}},
    "`pixel_size` 4": {"look": {"pixel_size": 4}},
    "200 round glows": {"glows": SPARKS},
    "The same with bloom": {"glows": SPARKS, "look": {"bloom": 1}},
    "A glowing image that fills the view": {"glows": POSTER},
}


def frame_ms(gloam: str, scene: Scene, *options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.json"
        path.write_text(json.dumps({"gloam": 1, **scene}), encoding="utf-8")
        command = [gloam, "bench", str(path), "--frames", "11", "--threads", "1", *options]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(dict(line.split("=") for line in report.splitlines())["frame_ms"])


def copy_ms() -> float:
    source, target = bytearray(b"\1" * (4 * WIDTH * HEIGHT)), memoryview(bytearray(4 * WIDTH * HEIGHT))
    return 1000 * sorted(timeit.repeat(lambda: target.__setitem__(slice(None), source), number=1, repeat=41))[20]


def measure(gloam: str) -> dict[str, list[float]]:
    rows = {name: [frame_ms(gloam, scene | effect) for scene in SCENES.values()] for name, effect in EFFECTS.items()}
    rows["Nothing has changed"] = [frame_ms(gloam, scene, "--moving-lights", "0") for scene in SCENES.values()]
    rows["Copying the image, for comparison"] = [copy_ms() for _ in SCENES]
    return rows


def main() -> None:
    gloam = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/release/bin/gloam")
    rounds = [measure(gloam) for _ in range(ROUNDS)]  # In turn, so that a busy spell spoils no one row.
    print("| Milliseconds a frame | " + " | ".join(SCENES) + " |\n" + "|---" * (len(SCENES) + 1) + "|")
    for name in rounds[0]:
        best = [min(times) for times in zip(*(rows[name] for rows in rounds))]
        print(f"| {name} | " + " | ".join(f"{time:.2f}" if time < 1 else f"{time:.1f}" for time in best) + " |")


if __name__ == "__main__":
    main()
