"""Seven of the scripts in workloads/ as Halide algorithms, with no schedule.

Each takes the size and its inputs, and returns its outputs.
"""

import math
from collections.abc import Iterable
from functools import reduce
from operator import add

import halide as hl  # type: ignore[import-untyped, import-not-found, unused-ignore]

from halide_peer import Expr, Func, middle
from pipelines import Size

x, y, c, dx, dy = (hl.Var(name) for name in ("x", "y", "c", "dx", "dy"))


def stage(value: Expr, *axes: Expr) -> Func:
    """A function of x, y and any more axes."""
    result = hl.Func()
    result[(x, y, *axes)] = value
    return result


def repeated(f: Func, size: Size) -> Func:
    return hl.BoundaryConditions.repeat_edge(f, [(0, extent) for extent in size])


def mirrored(f: Func, size: Size) -> Func:
    return hl.BoundaryConditions.mirror_interior(f, [(0, extent) for extent in size])


def total(terms: Iterable[Expr]) -> Expr:
    return reduce(add, terms)


def within(reach: int) -> range:
    return range(-reach, reach + 1)


def box(f: Func, reach: int, *axes: Expr) -> Func:
    columns = stage(total(f[(x, y + j, *axes)] for j in within(reach)), *axes)
    return stage(total(columns[(x + i, y, *axes)] for i in within(reach)), *axes)


def brightness(rgb: Func) -> Func:
    return stage(total(hl.f32(w) * rgb[x, y, i] for i, w in enumerate((0.299, 0.587, 0.114))))


def corners(size: Size, rgb: Func) -> list[Func]:
    grey, taps = repeated(brightness(rgb), size), {-1: 1, 0: 2, 1: 1}
    across = total(w * (grey[x + 1, y + j] - grey[x - 1, y + j]) for j, w in taps.items())
    down = total(w * (grey[x + i, y + 1] - grey[x + i, y - 1]) for i, w in taps.items())
    gx, gy = (stage(slope * hl.f32(1 / 12))[x, y] for slope in (across, down))

    def window(value: Expr) -> Expr:
        f = repeated(stage(value), size)
        return stage(total(f[x + i, y + j] for j in within(1) for i in within(1)))[x, y]

    xx, yy, xy = window(gx * gx), window(gy * gy), window(gx * gy)
    return [stage(xx * yy - xy * xy - hl.f32(0.04) * (xx + yy) * (xx + yy))]


def sharpen(size: Size, rgb: Func) -> list[Func]:
    sigma = 1.5
    bell = {i: hl.f32(math.exp(-i * i / (2 * sigma**2)) / (2.5066283 * sigma)) for i in within(3)}
    grey = repeated(brightness(rgb), size)
    columns = stage(total(w * grey[x, y + j] for j, w in bell.items()))
    blurred = stage(total(w * columns[x + i, y] for i, w in bell.items()))
    gain = stage((2 * grey[x, y] - blurred[x, y]) / grey[x, y])
    return [stage(rgb[x, y, c] * gain[x, y], c)]


def chain(size: Size, image: Func) -> list[Func]:
    for _ in range(32):
        f = repeated(image, size)
        image = stage(
            total((i + 3) * (j + 3) * f[x + i, y + j] for j in within(2) for i in within(2))
        )
    return [image]


def denoise(size: Size, rgb: Func) -> list[Func]:
    sigma, a = 0.12, repeated(rgb, size)
    differences = [rgb[x, y, i] - a[x + dx, y + dy, i] for i in range(3)]
    squares = repeated(stage(total(d * d for d in differences), dx, dy), size)
    distance = box(squares, 3, dx, dy)[x, y, dx, dy]
    weight = stage(hl.exp(distance * hl.f32(-1 / (49 * sigma**2))), dx, dy)

    near = hl.RDom([(-3, 7), (-3, 7)])
    w, sums = weight[x, y, near.x, near.y], stage((hl.f32(0),) * 4)
    terms = [*(w * a[x + near.x, y + near.y, i] for i in range(3)), w]
    sums[x, y] = tuple(sums[x, y][i] + term for i, term in enumerate(terms))
    colour = hl.mux(c, [sums[x, y][i] for i in range(3)])
    result = stage(hl.clamp(colour / sums[x, y][3], 0, 1), c)
    return [result.bound(c, 0, 3)]


def demosaic(f: Func) -> list[Func]:
    """Malvar's, from RGGB. The sums of 12-bit samples need more than 16 bits."""

    def at(i: int, j: int) -> Expr:
        return hl.i32(f[x + i, y + j])

    own, h, v = at(0, 0), at(-1, 0) + at(1, 0), at(0, -1) + at(0, 1)
    diagonal = at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1)
    bend_x, bend_y = 2 * own - at(-2, 0) - at(2, 0), 2 * own - at(0, -2) - at(0, 2)
    green = 4 * (h + v) + 2 * (bend_x + bend_y)
    opposite = 4 * diagonal + 3 * (bend_x + bend_y)
    across = 8 * h + 2 * (4 * own - diagonal + bend_x) - bend_y
    down = 8 * v + 2 * (4 * own - diagonal + bend_y) - bend_x
    channels = [
        by_site(16 * own, across, down, opposite),
        by_site(green, 16 * own, 16 * own, green),
        by_site(opposite, down, across, 16 * own),
    ]
    return [stage(hl.u16_sat((sixteenths + 8) >> 4)) for sixteenths in channels]


def by_site(red: Expr, beside: Expr, below: Expr, blue: Expr) -> Expr:
    is_left = x % 2 == 0
    return hl.select(y % 2 == 0, hl.select(is_left, red, beside), hl.select(is_left, below, blue))


def camera(size: Size, readout: Func) -> list[Func]:
    black, raw = 256, mirrored(readout, size)
    brightest = hl.max(raw[x - 2, y], raw[x + 2, y], raw[x, y - 2], raw[x, y + 2])
    calm = hl.i32(hl.min(readout[x, y], brightest, 4095))
    balanced = hl.min(hl.max(calm - black, 0) * by_site(490, 256, 256, 410) >> 8, 4095)
    sensor = demosaic(mirrored(stage(hl.u16(balanced)), size))

    matrix = [(420, -120, -44), (-60, 380, -64), (8, -140, 388)]
    linear = [total(w * hl.i32(f[x, y]) for w, f in zip(row, sensor)) >> 8 for row in matrix]
    curve = hl.Func()
    curve[x] = hl.u8(hl.round(255 * hl.pow(hl.f32(x) / 4095, hl.f32(1 / 2.2))))

    def sharpened(channel: Expr) -> Expr:
        toned = repeated(stage(curve[hl.clamp(channel, 0, 4095)]), size)
        rows = stage(hl.i16(toned[x - 1, y]) + 2 * hl.i16(toned[x, y]) + toned[x + 1, y])
        blurred = (rows[x, y - 1] + 2 * rows[x, y] + rows[x, y + 1]) >> 4
        return hl.u8_sat(2 * hl.i16(toned[x, y]) - blurred)

    return [stage(hl.mux(c, [sharpened(channel) for channel in linear]), c).bound(c, 0, 3)]


def stereo(size: Size, left: Func, right: Func) -> list[Func]:
    difference = stage(hl.u16(hl.absd(left[x, y], repeated(right, size)[x - dx, y])), dx)
    cost = box(repeated(difference, size), 4, dx)
    shift, best = hl.RDom([(0, 64)]).x, stage((hl.u16(65535), hl.u8(0)))
    least, place, here = best[x, y][0], best[x, y][1], cost[x, y, shift]
    best[x, y] = hl.min(here, least), hl.select(here < least, hl.u8(shift), place)
    return [stage(best[x, y][1])]


def motion(size: Size, rgb: Func, before: Func) -> list[Func]:
    background = stage(before[x, y, c] + hl.f32(0.01) * (rgb[x, y, c] - before[x, y, c]), c)
    away = hl.max(*(hl.abs(rgb[x, y, i] - background[x, y, i]) for i in range(3)))
    mask = repeated(stage(hl.select(away > 25, hl.u8(255), hl.u8(0))), size)
    column = [mask[x, y + j] for j in within(1)]
    low, mid, high = (
        [sorted_[x + i, y] for i in within(1)]
        for sorted_ in (stage(pick(*column)) for pick in (hl.min, middle, hl.max))
    )
    return [stage(background[x, y, c], c), stage(middle(hl.max(*low), middle(*mid), hl.min(*high)))]
