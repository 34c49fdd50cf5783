"""The section that times whole processes, from start to exit, with a warm cache."""

from functools import partial
from pathlib import Path

import numpy as np

from contest import Entrant, Setting, Times, check_values, measure_rows, print_table, race
from operands import first_frame
from runners import RunError, Runvx, photograph, script, time_calls
from workloads import Image

CLIP_FRAMES = 200
SCRIPTS = {"golden": "edges", "startup": "one_node"}
ROWS = list(SCRIPTS)


def write_clip(path: Path, size: tuple[int, int], frames: int) -> None:
    picture = photograph("cat.png", size)
    with path.open("wb") as clip:
        for frame in range(frames):
            np.roll(picture, frame, axis=1).tofile(clip)


def compare_with_golden(program: Runvx, arguments: list[str], frames: int) -> None:
    if f"COMPARE MATCHED for {frames} frame" not in program.execute(arguments):
        raise RunError(f"it did not compare {frames} frames")


def enter(program: Runvx, row: str, clip: Path, frames: int, size: tuple[int, int]) -> Entrant:
    """Each program writes its own golden, since their undefined borders differ."""
    image, golden = f"image:{size[0]},{size[1]},U008", clip.with_name(f"{program.name[0]}.raw")
    arguments = [f"-frames:{frames}", script(SCRIPTS[row]), f"{image}:READ,{clip}"]
    run = partial(compare_with_golden, program, [*arguments, f"{image}:COMPARE,{golden}"], frames)

    def trial() -> tuple[list[Image], float]:
        golden.unlink(missing_ok=True)
        program.execute([*arguments, f"{image}:WRITE,{golden}"])
        return [first_frame(golden, "u1", *size)], 0

    return Entrant(program.name, trial, lambda _: time_calls(run, 1))


def measure(setting: Setting, row: str) -> Times:
    frames = 1 if row == "startup" else setting.frames or CLIP_FRAMES
    clip = setting.folder / "clip.raw"
    write_clip(clip, setting.size, frames)
    entrants = [enter(program, row, clip, frames, setting.size) for program in setting.programs]
    return race(row, entrants, partial(check_values, levels=1, share=0.01), setting, 0)


def run(rows: list[str], setting: Setting) -> bool:
    results = measure_rows(rows, partial(measure, setting))
    titles = {"golden": f"edges, {setting.frames or CLIP_FRAMES} frames", "startup": "one node"}
    for row, times in results.items():
        print_table("whole process, ms", {titles[row]: times})
    return all(results.values())
