"""Three of the graphs in Halide, scheduled by hand: parallel strips, each a sliding window."""

from collections.abc import Callable
from typing import Any

import cv2
import halide as hl  # type: ignore[import-untyped, import-not-found, unused-ignore]
import numpy as np

from runners import Job, time_calls
from workloads import REPLICATE, Frame, Image

Func = Any
Expr = Any
STRIP = 64  # rows
PADDING = 64  # added beforehand, so that no stage tests for the border and rows stay aligned
LANES = hl.get_host_target().natural_vector_size(hl.UInt(8))
x, y, strip = hl.Var("x"), hl.Var("y"), hl.Var("strip")


class Stages:
    """The functions whose rows are kept, and not computed again for each use."""

    def __init__(self) -> None:
        self.kept: list[Func] = []

    def keep(self, value: Expr) -> Func:
        stage = hl.Func()
        stage[x, y] = value
        self.kept.append(stage)
        return stage

    def schedule(self, value: Expr) -> Func:
        result = hl.Func()
        result[x, y] = value
        result.split(y, strip, y, STRIP).parallel(strip).vectorize(x, LANES)
        for stage in self.kept:
            stage.store_at(result, strip).compute_at(result, y).vectorize(x, LANES)
        return result


def across(f: Func, row: Expr = y) -> list[Expr]:
    return [f[x + step, row] for step in (-1, 0, 1)]


def down(f: Func, column: Expr = x) -> list[Expr]:
    return [f[column, y + step] for step in (-1, 0, 1)]


def binomial(taps: list[Expr]) -> Expr:
    return hl.i16(taps[0]) + hl.i16(taps[1]) * 2 + hl.i16(taps[2])


def middle(a: Expr, b: Expr, c: Expr) -> Expr:
    return hl.max(hl.min(a, b), hl.min(hl.max(a, b), c))


def gaussian(stages: Stages, source: Func) -> Expr:
    return binomial(down(stages.keep(binomial(across(source))))) >> 4


def edges(stages: Stages, source: Func) -> Expr:
    blurred = stages.keep(gaussian(stages, source))
    gx = hl.i32(binomial(down(blurred, x + 1)) - binomial(down(blurred, x - 1)))
    gy = hl.i32(binomial(across(blurred, y + 1)) - binomial(across(blurred, y - 1)))
    # The root rounds to more than 60 from here on, so it need not be taken.
    return hl.select(gx * gx + gy * gy > 3660, hl.u8(255), hl.u8(0))


def unsharp(stages: Stages, source: Func) -> Expr:
    twice = gaussian(stages, stages.keep(gaussian(stages, source)))
    return hl.u8(hl.clamp(hl.i16(source[x, y]) * 2 - twice, 0, 255))


def despeckle(stages: Stages, source: Func) -> Expr:
    column = down(source)
    low, mid, high = (stages.keep(pick(*column)) for pick in (hl.min, middle, hl.max))
    value = middle(hl.max(*across(low)), middle(*across(mid)), hl.min(*across(high)))
    for pick in (hl.min, hl.max, hl.max, hl.min):
        value = pick(*across(stages.keep(pick(*down(stages.keep(value))))))
    return value


PIPELINES: dict[str, Callable[[Stages, Func], Expr]] = {
    "edges": edges,
    "unsharp": unsharp,
    "despeckle": despeckle,
}


class Halide:
    name = "Halide"

    def __init__(self, workload: str) -> None:
        stages, source = Stages(), hl.ImageParam(hl.UInt(8), 2)
        result = stages.schedule(PIPELINES[workload](stages, source))
        self.pipeline = result.compile_to_callable([source], hl.get_host_target())

    def bind(self, job: Job, result: Image) -> Frame:
        padded = cv2.copyMakeBorder(job.source, PADDING, PADDING, PADDING, PADDING, REPLICATE)
        source, target = hl.Buffer(padded), hl.Buffer(result)
        source.set_min([-PADDING, -PADDING])
        return lambda: self.pipeline(source, target)

    def output(self, job: Job) -> Image:
        result = np.zeros_like(job.source)
        self.bind(job, result)()
        return result

    def median_ms(self, job: Job, frames: int) -> float:
        return time_calls(self.bind(job, np.zeros_like(job.source)), frames)
