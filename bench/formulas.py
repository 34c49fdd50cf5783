"""The arithmetic of the scripts in workloads/, for Halide's expressions and PyTorch's tensors."""

import math
from collections.abc import Callable, Iterable
from functools import reduce
from operator import add
from typing import Any

import numpy as np

Value = Any
Neighbour = Callable[[int, int], Value]  # the pixel so far to the right, and so far down
Sites = tuple[Value, Value, Value, Value]  # one for each of R, G, G and B on a sensor


def single(number: float) -> float:
    """Halide warns of a constant that is not exactly a FLOAT32."""
    return float(np.float32(number))


def total(terms: Iterable[Value]) -> Value:
    return reduce(add, terms)


def within(reach: int) -> range:
    return range(-reach, reach + 1)


def weighted(weights: Iterable[float], terms: Iterable[Value]) -> Value:
    return total(weight * term for weight, term in zip(weights, terms))


def across(at: Neighbour, reach: int) -> list[Value]:
    return [at(i, 0) for i in within(reach)]


def down(at: Neighbour, reach: int) -> list[Value]:
    return [at(0, j) for j in within(reach)]


def window(at: Neighbour, reach: int) -> list[Value]:
    return [at(i, j) for j in within(reach) for i in within(reach)]


LUMA = [single(weight) for weight in (0.299, 0.587, 0.114)]
BINOMIAL = (1, 2, 1)
BELL = [single(math.exp(-i * i / (2 * 1.5**2)) / (2.5066283 * 1.5)) for i in within(3)]
CHAIN_STEPS, CHAIN_WEIGHTS = 32, window(lambda i, j: (i + 3) * (j + 3), 2)
DENOISE_SIGMA = 0.12
DENOISE_FALLOFF = single(-1 / (49 * DENOISE_SIGMA**2))
BLACK, WHITE, GAINS = 256, 4095, (490, 256, 256, 410)
TO_SRGB = [(420, -120, -44), (-60, 380, -64), (8, -140, 388)]
GAMMA = single(1 / 2.2)
DISPARITIES = 64
MOTION_RATE, MOTION_LEVEL = single(0.01), 25


def gradients(at: Neighbour) -> tuple[Value, Value]:
    gx = weighted(BINOMIAL, (at(1, j) - at(-1, j) for j in within(1)))
    gy = weighted(BINOMIAL, (at(i, 1) - at(i, -1) for i in within(1)))
    return gx * single(1 / 12), gy * single(1 / 12)


def harris(xx: Value, yy: Value, xy: Value) -> Value:
    return xx * yy - xy * xy - single(0.04) * (xx + yy) * (xx + yy)


def malvar(at: Neighbour) -> list[Sites]:
    """Sixteen times red, green and blue."""
    own, h, v = at(0, 0), at(-1, 0) + at(1, 0), at(0, -1) + at(0, 1)
    diagonal = at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1)
    bend_x, bend_y = 2 * own - at(-2, 0) - at(2, 0), 2 * own - at(0, -2) - at(0, 2)
    green = 4 * (h + v) + 2 * (bend_x + bend_y)
    opposite = 4 * diagonal + 3 * (bend_x + bend_y)
    of_row = 8 * h + 2 * (4 * own - diagonal + bend_x) - bend_y
    of_column = 8 * v + 2 * (4 * own - diagonal + bend_y) - bend_x
    return [
        (16 * own, of_row, of_column, opposite),
        (green, 16 * own, 16 * own, green),
        (opposite, of_column, of_row, 16 * own),
    ]
