"""The section that times whole graphs: six of 8-bit kernels, and others such as a camera's."""

from dataclasses import replace
from functools import cache, partial
from importlib.util import find_spec

import cv2
import numpy as np

from cases import Case, race_case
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
from kernel_cases import harris
from operands import Operands
from pipeline_cases import PIPELINES
from runners import Job, OpenCV, Runner, prepare, script
from workloads import WORKLOADS, Image, Workload

TURN_MS = 150
PYRAMIDS = "virtual-pyramid:4,half,$w,$h,U008 " * 2


def follow(d: Operands, points: Image) -> Image:
    criteria = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 0.01)
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        d.a, d.b, points, np.empty_like(points), winSize=(9, 9), maxLevel=3, criteria=criteria
    )
    return np.compress(found.ravel() != 0, moved, axis=0)


FLOW = Case(
    "flow", f"$a $b {PYRAMIDS} $points >array:KEYPOINT,500", lambda d: follow(d, d.points), 1, 0.1
)
TRACKER = Case(
    "tracker",
    f"$a $b {PYRAMIDS} array:KEYPOINT,50000 >array:KEYPOINT,50000",
    lambda d: follow(d, harris(d)),
    2,
    0.25,
)
ARGMAX = Case(
    "argmax",
    "$scores >$half",
    lambda d: cv2.reduceArgMax(d.scores, 1, d.class_plane),
    numpy=lambda d: np.argmax(d.scores, 1, d.classes),
    amd=False,
)
CASES = {case.name: case for case in (FLOW, TRACKER, ARGMAX, *PIPELINES)}
BARE_EDGES = "bare_edges"
ROWS = [*WORKLOADS, BARE_EDGES, *CASES]


def enter(runner: Runner, job: Job) -> Entrant:
    def trial() -> tuple[list[Image], float]:
        return [runner.output(job)], runner.median_ms(job, TRIAL_FRAMES)

    return Entrant(runner.name, trial, partial(runner.median_ms, job))


def enter_floor(job: Job, setting: Setting) -> Entrant:
    """A copy that reads and writes as many bytes in all as the job."""
    width, height = job.output_size
    rows = (job.source.size // width + height) // 2
    path, image = job.folder / "floor.raw", f"image:{width},{rows},U008"
    np.resize(job.source, (rows, width)).tofile(path)
    median_ms = partial(setting.ours.time_frames, ["node", "copy", f"{image}:INIT,{path}", image])
    return Entrant("copy (floor)", lambda: ([], median_ms(TRIAL_FRAMES)), median_ms)


@cache
def has_halide() -> bool:
    if not (found := find_spec("halide")):
        print("Halide: skipped, since Python has no module `halide`")
    return bool(found)


def enter_halide(job: Job) -> list[Entrant]:
    if not has_halide():
        return []
    import halide_peer

    if job.workload.name not in halide_peer.PIPELINES:
        return []
    return [replace(enter(halide_peer.Halide(job.workload.name), job), check=check_values)]


def race_expressions(setting: Setting) -> Times:
    """Edges written with no kernel, beside the same work as built-in nodes."""
    nodes = prepare(WORKLOADS["edges"], setting.size, setting.folder)
    bare = replace(nodes, workload=replace(nodes.workload, name=BARE_EDGES))
    peer = replace(enter(setting.ours, nodes), name="built-in nodes")
    return race(BARE_EDGES, [enter(setting.ours, bare), peer], check_values, setting, TURN_MS)


def race_pipeline(workload: Workload, setting: Setting) -> Times:
    job = prepare(workload, setting.size, setting.folder)
    entrants = [enter(program, job) for program in setting.programs]
    entrants += [enter(OpenCV(), job), *enter_halide(job), enter_floor(job, setting)]
    check = partial(check_values, levels=workload.levels, share=workload.share)
    return race(workload.name, entrants, check, setting, TURN_MS)


def run(rows: list[str], setting: Setting) -> bool:
    pipelines = measure_rows(
        (row for row in rows if row in WORKLOADS),
        lambda row: race_pipeline(WORKLOADS[row], setting),
    )
    print_table("graphs, ms a frame", pipelines)

    bare = measure_rows({BARE_EDGES} & set(rows), lambda _: race_expressions(setting))
    print_table("expressions, ms a frame", bare)

    operands = Operands(setting.size, setting.folder)
    others = measure_rows(
        (row for row in rows if row in CASES),
        lambda row: race_case(CASES[row], [script(row)], operands, setting, TURN_MS),
    )
    print_table("other graphs, ms a frame", others)
    return all((pipelines | bare | others).values())
