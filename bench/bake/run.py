#!/usr/bin/env python3
"""Times the whole `gloam bake` command on generated towns of growing size, or on your models beside Blender."""

import argparse
import math
import os
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent

# Runs inside Blender. Only the unwrap and the bake are timed: not starting, importing or saving.
BLENDER_SCRIPT = """
import bpy, numpy, os, time
vars(numpy).setdefault("bool", bool)  # Blender 3.4's glTF importer needs it.
model, size = os.environ["MODEL"], int(os.environ["SIZE"])
bpy.ops.wm.read_factory_settings(use_empty=True)
(bpy.ops.wm.obj_import if model.endswith(".obj") else bpy.ops.import_scene.gltf)(filepath=model)
scene, objects = bpy.context.scene, bpy.context.view_layer.objects
for item in objects:
    item.select_set(item.type == "MESH")
objects.active = bpy.context.selected_objects[0]
bpy.ops.object.make_single_user(object=True, obdata=True)
bpy.ops.object.join()
material = bpy.data.materials.new("target")
material.use_nodes = True
material.node_tree.nodes.active = node = material.node_tree.nodes.new("ShaderNodeTexImage")
node.image = bpy.data.images.new("sky", size, size)
objects.active.data.materials.clear()
objects.active.data.materials.append(material)
scene.render.engine, scene.world = "CYCLES", bpy.data.worlds.new("sky")
scene.world.light_settings.distance = 1e9
scene.cycles.samples, scene.cycles.use_adaptive_sampling, scene.cycles.use_denoising = 64, False, False

start = time.perf_counter()
bpy.ops.object.mode_set(mode="EDIT")
bpy.ops.mesh.select_all(action="SELECT")
bpy.ops.mesh.remove_doubles(threshold=1e-6)
bpy.ops.uv.smart_project(island_margin=1 / size)
bpy.ops.object.mode_set(mode="OBJECT")
bpy.ops.object.bake(type="AO", margin=2)
print(f"seconds={time.perf_counter() - start:.2f}")
"""


def write_town(path: Path, blocks: int) -> None:
    """A square of blocks, each of 236 triangles: rolling ground, and three boxes that overlap."""
    rng = random.Random(1)
    cells = 10 * blocks
    lines = [f"v {x} {0.4 * math.sin(x / 3) * math.sin(z / 4):.4f} {z}"
             for x in range(cells + 1) for z in range(cells + 1)]
    for x in range(cells):
        for z in range(cells):
            first = x * (cells + 1) + z + 1
            lines.append(f"f {first} {first + 1} {first + cells + 2} {first + cells + 1}")
    for block in range(blocks * blocks):
        middle = 10 * (block // blocks) + 5, 10 * (block % blocks) + 5
        for _ in range(3):
            (left, right), (near, far) = ((at - rng.uniform(0.5, 3.5), at + rng.uniform(0.5, 3.5)) for at in middle)
            outline = (left, near), (right, near), (right, far), (left, far)
            lines += [f"v {x:.3f} {y:.3f} {z:.3f}" for y in (-1, rng.uniform(2, 8)) for x, z in outline]
            lines += ["f -8 -7 -6 -5", "f -1 -2 -3 -4"]
            lines += [f"f {side - 8} {side - 4} {(side + 1) % 4 - 4} {(side + 1) % 4 - 8}" for side in range(4)]
    path.write_text("\n".join(lines) + "\n")


def measure(command: list[str | Path], **environment: str) -> dict[str, str]:
    """The command's `key=value` lines, with its wall time and peak memory."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        assert process.stdout
        values = dict(line.strip().split("=", 1) for line in process.stdout if "=" in line)
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command[0]} failed")
    return values | {"wall": f"{time.perf_counter() - start:.2f} s", "memory": f"{usage.ru_maxrss / 1000:.0f} MB"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Path, help="baked at 1024 x 1024, in place of the towns")
    parser.add_argument("--blender", action="store_true", help="also time Blender, on the maps of 1024 x 1024")
    parser.add_argument("--gloam", type=Path, default=ROOT / "build" / "release" / "bin" / "gloam")
    arguments = parser.parse_args()

    print("| Model | Triangles | Size | Time | Peak memory | Coverage | Blender |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        runs = [(model.resolve(), 1024) for model in arguments.models]
        for blocks, size in () if runs else ((17, 1024), (33, 2048), (66, 4096)):
            runs.append((Path(folder) / f"town-{blocks}.obj", size))
            write_town(runs[-1][0], blocks)
        for model, size in runs:
            ours = measure([arguments.gloam, "bake", model, "-o", Path(folder) / "out.glb", "--size", str(size)])
            theirs = ""
            if arguments.blender and size == 1024:
                # Debian's Blender takes its Python from PATH, where another installation may come first.
                theirs = measure([shutil.which("blender") or "blender", "-b", "--python-exit-code", "1",
                                  "--python-expr", BLENDER_SCRIPT],
                                 MODEL=str(model), SIZE=str(size), PATH=os.defpath)["seconds"] + " s"
            print(f"| {model.stem} | {int(ours['triangles']):,} | {size} | {ours['wall']} | {ours['memory']} "
                  f"| {ours['coverage']} | {theirs} |", flush=True)


if __name__ == "__main__":
    main()
