"""Seven of the scripts in workloads/ as Halide algorithms, with no schedule.

Each takes the size and its inputs, and returns its outputs.
"""

import halide as hl  # type: ignore[import-untyped, import-not-found, unused-ignore]

import formulas
from formulas import Neighbour, Sites, across, down, total, weighted, window
from halide_peer import Expr, Func, middle
from pipelines import Size

x, y, c, dx, dy = (hl.Var(name) for name in ("x", "y", "c", "dx", "dy"))


def stage(value: Expr, *axes: Expr) -> Func:
    """A function of x, y and any more axes."""
    result = hl.Func()
    result[(x, y, *axes)] = value
    return result


def near(f: Func, *axes: Expr) -> Neighbour:
    return lambda i, j: f[(x + i, y + j, *axes)]


def repeated(f: Func, size: Size) -> Func:
    return hl.BoundaryConditions.repeat_edge(f, [(0, extent) for extent in size])


def mirrored(f: Func, size: Size) -> Func:
    return hl.BoundaryConditions.mirror_interior(f, [(0, extent) for extent in size])


def box(f: Func, reach: int, *axes: Expr) -> Func:
    columns = stage(total(down(near(f, *axes), reach)), *axes)
    return stage(total(across(near(columns, *axes), reach)), *axes)


def brightness(rgb: Func) -> Func:
    return stage(weighted(formulas.LUMA, (rgb[x, y, i] for i in range(3))))


def corners(size: Size, rgb: Func) -> list[Func]:
    grey = repeated(brightness(rgb), size)
    gx, gy = (stage(slope)[x, y] for slope in formulas.gradients(near(grey)))
    products = (repeated(stage(product), size) for product in (gx * gx, gy * gy, gx * gy))
    return [stage(formulas.harris(*(stage(total(window(near(f), 1)))[x, y] for f in products)))]


def sharpen(size: Size, rgb: Func) -> list[Func]:
    grey = repeated(brightness(rgb), size)
    columns = stage(weighted(formulas.BELL, down(near(grey), 3)))
    blurred = stage(weighted(formulas.BELL, across(near(columns), 3)))
    gain = stage((2 * grey[x, y] - blurred[x, y]) / grey[x, y])
    return [stage(rgb[x, y, c] * gain[x, y], c)]


def chain(size: Size, image: Func) -> list[Func]:
    for _ in range(formulas.CHAIN_STEPS):
        image = stage(weighted(formulas.CHAIN_WEIGHTS, window(near(repeated(image, size)), 2)))
    return [image]


def denoise(size: Size, rgb: Func) -> list[Func]:
    a = repeated(rgb, size)
    differences = [rgb[x, y, i] - a[x + dx, y + dy, i] for i in range(3)]
    squares = repeated(stage(total(d * d for d in differences), dx, dy), size)
    distance = box(squares, 3, dx, dy)[x, y, dx, dy]
    weight = stage(hl.exp(distance * formulas.DENOISE_FALLOFF), dx, dy)

    search = hl.RDom([(-3, 7), (-3, 7)])
    w, sums = weight[x, y, search.x, search.y], stage((hl.f32(0),) * 4)
    terms = [*(w * a[x + search.x, y + search.y, i] for i in range(3)), w]
    sums[x, y] = tuple(sums[x, y][i] + term for i, term in enumerate(terms))
    colour = hl.mux(c, [sums[x, y][i] for i in range(3)])
    return [stage(hl.clamp(colour / sums[x, y][3], 0, 1), c)]


def by_site(sites: Sites) -> Expr:
    upper, lower = hl.select(x % 2 == 0, *sites[:2]), hl.select(x % 2 == 0, *sites[2:])
    return hl.select(y % 2 == 0, upper, lower)


def camera(size: Size, readout: Func) -> list[Func]:
    raw, white = near(mirrored(readout, size)), formulas.WHITE
    calm = hl.min(readout[x, y], hl.max(raw(-2, 0), raw(2, 0), raw(0, -2), raw(0, 2)), white)
    lit = hl.max(hl.i32(calm) - formulas.BLACK, 0)
    balanced = mirrored(stage(hl.u16(hl.min(lit * by_site(formulas.GAINS) >> 8, white))), size)
    colours = formulas.malvar(lambda i, j: hl.i32(balanced[x + i, y + j]))
    sensor = [hl.i32(stage(hl.u16_sat((by_site(sites) + 8) >> 4))[x, y]) for sites in colours]
    curve = hl.Func()
    curve[x] = hl.u8(hl.round(255 * hl.pow(hl.f32(x) / white, formulas.GAMMA)))

    def sharpened(linear: Expr) -> Expr:
        toned = repeated(stage(curve[hl.clamp(linear, 0, white)]), size)
        rows = stage(weighted(formulas.BINOMIAL, map(hl.i16, across(near(toned), 1))))
        blurred = weighted(formulas.BINOMIAL, down(near(rows), 1)) >> 4
        return hl.u8_sat(2 * hl.i16(toned[x, y]) - blurred)

    channels = [sharpened(weighted(row, sensor) >> 8) for row in formulas.TO_SRGB]
    return [stage(hl.mux(c, channels), c)]


def stereo(size: Size, left: Func, right: Func) -> list[Func]:
    difference = stage(hl.u16(hl.absd(left[x, y], repeated(right, size)[x - dx, y])), dx)
    cost = box(repeated(difference, size), 4, dx)
    shift, best = hl.RDom([(0, formulas.DISPARITIES)]).x, stage((hl.u16(65535), hl.u8(0)))
    least, place, here = best[x, y][0], best[x, y][1], cost[x, y, shift]
    best[x, y] = hl.min(here, least), hl.select(here < least, hl.u8(shift), place)
    return [stage(best[x, y][1])]


def motion(size: Size, rgb: Func, before: Func) -> list[Func]:
    change = formulas.MOTION_RATE * (rgb[x, y, c] - before[x, y, c])
    background = stage(before[x, y, c] + change, c)
    away = hl.max(*(hl.abs(rgb[x, y, i] - background[x, y, i]) for i in range(3)))
    mask = repeated(stage(hl.select(away > formulas.MOTION_LEVEL, hl.u8(255), hl.u8(0))), size)
    column = down(near(mask), 1)
    low, mid, high = (across(near(stage(pick(*column))), 1) for pick in (hl.min, middle, hl.max))
    return [stage(background[x, y, c], c), stage(middle(hl.max(*low), middle(*mid), hl.min(*high)))]
