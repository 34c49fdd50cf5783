"""The section that times pipelines beside Halide: its own apps as their authors scheduled them,
from the folder that $HALIDE_APPS names, and halide_pipelines.py under an autoscheduler.
"""

import os
from collections.abc import Callable
from ctypes import c_float
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np

from contest import (
    TRIAL_FRAMES,
    Entrant,
    Setting,
    Times,
    check_values,
    measure_rows,
    print_table,
    race,
)
from formulas import DENOISE_SIGMA
from graphs import has_halide
from halide_library import Library, aligned, by_address, keep_freed_memory
from operands import PIXELS
from pipelines import PIPELINES, Task, from_planes, to_planes
from runners import time_calls
from workloads import Frame, Image

SIZE = (1536, 2560)
ROWS = [f"halide/{name}" for name in PIPELINES if name != "letterbox"]
TURN_MS = 300
FOLDER = os.environ.get("HALIDE_APPS")


@dataclass(frozen=True)
class App:
    name: str
    margin: int  # the apps repeat the edge of their input alone, and we that of every stage
    levels: float
    inset: int = 0  # how much of the edge it cannot compute
    scalars: tuple[object, ...] = ()


APPS = {
    "corners": App("harris", 3, 1e-6, inset=3),
    "sharpen": App("unsharp", 0, 1e-5),
    "chain": App("stencil_chain", 64, 0),
    "denoise": App("nl_means", 3, 1e-4, scalars=(7, 7, c_float(DENOISE_SIGMA))),
}


def enter_library(
    name: str, load: Callable[[], Library], task: Task, app: App | None = None
) -> Entrant:
    """It takes the inputs, any scalars, any background before and after, and the result."""
    clip = [[aligned(to_planes(image)) for image in inputs] for inputs in task.clip]
    result = aligned(to_planes(np.zeros(task.size[::-1], PIXELS[task.pipeline.output])))
    count = 2 if task.pipeline.has_background else 0
    backgrounds = [aligned(clip[0][0].astype(np.float32)) for _ in range(count)]
    scalars, inset = (app.scalars, app.inset) if app else ((), 0)

    def bind(frame: int, inputs: list[Image]) -> Frame:
        states = map(by_address, backgrounds[::-1] if frame % 2 else backgrounds)
        return load().bind(*map(by_address, inputs), *scalars, *states, by_address(result, inset))

    def median_ms(frames: int) -> float:
        calls = cycle([bind(frame, clip[0]) for frame in range(2)])
        return time_calls(lambda: next(calls)(), frames)

    def trial() -> tuple[list[Image], float]:
        for frame, inputs in enumerate(clip):
            bind(frame, inputs)()
        return [from_planes(result).copy()], median_ms(TRIAL_FRAMES)

    check = partial(check_values, levels=app.levels, margin=app.margin) if app else None
    return Entrant(name, trial, median_ms, check)


def measure(setting: Setting, row: str) -> Times:
    name = row.removeprefix("halide/")
    task = Task(PIPELINES[name], setting.size, setting.folder)
    ours_ms = partial(setting.ours.time_frames, task.arguments())

    def trial() -> tuple[list[Image], float]:
        return [task.output(setting.ours)], ours_ms(TRIAL_FRAMES)

    entrants = [Entrant(setting.ours.name, trial, ours_ms)]
    if FOLDER and (app := APPS.get(name)):
        load = partial(Library, Path(FOLDER, f"{app.name}.so"), app.name)
        entrants.append(enter_library("Halide's apps", load, task, app))
    if has_halide():
        from halide_autoschedule import AUTOSCHEDULER, autoschedule

        entrants.append(enter_library(AUTOSCHEDULER, partial(autoschedule, task), task))
    return race(row, entrants, task.pipeline.check, setting, TURN_MS)


def run(rows: list[str], setting: Setting) -> bool:
    if not FOLDER:
        print("Halide's apps: skipped, since $HALIDE_APPS names no folder")
    keep_freed_memory()
    results = measure_rows(rows, partial(measure, setting))
    print_table("pipelines, {}x{}, ms".format(*setting.size), results)
    return all(results.values())
