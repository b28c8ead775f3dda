#!/usr/bin/env python3
"""Prints the table of docs/sky.md, through `gloam bench`: sky.py GLOAM LEVEL..."""

import subprocess
import sys
from pathlib import Path

ROUNDS = 3


def least_ms(gloam: str, level: str, *options: str) -> tuple[float, float]:
    """Of the first frame, and of the later ones."""
    command = [gloam, "bench", level, "--frames", "5", "--threads", "1", *options]
    reports = [dict(line.split("=") for line in
                    subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines())
               for _ in range(ROUNDS)]
    return min(float(each["first_ms"]) for each in reports), min(float(each["frame_ms"]) for each in reports)


def main(gloam: str, *levels: str) -> None:
    print("| Milliseconds | First frame | With the sky | Later frames | With the sky |\n|---|---|---|---|---|")
    for level in levels:
        plain, with_sky = (least_ms(gloam, level, "--sky", color) for color in ("0,0,0", "0.3,0.3,0.3"))
        print(f"| {Path(level).stem} | {plain[0]:.0f} | {with_sky[0]:.0f} | {plain[1]:.1f} | {with_sky[1]:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
