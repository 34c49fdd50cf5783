"""Eight of the scripts in workloads/ in PyTorch, written so that torch.compile can fuse them.

Windows are sums of slices, since a convolution would go to cuDNN and fuse with nothing.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch  # type: ignore[import-not-found, unused-ignore]

import formulas
from formulas import Neighbour, Sites, total, weighted, window

Tensor = Any
CURVE = (255 * (torch.arange(4096) / formulas.WHITE) ** formulas.GAMMA).round().byte().cuda()
REPEATS = {"chain": formulas.CHAIN_STEPS}  # one step is compiled, and called so many times

# Left alone, the compiler clamps the coordinates of every tap. That saves a pass over memory, but
# makes some windows many times slower, so the benchmark tries both ways.
stores_borders = False


def stored(a: Tensor) -> Tensor:
    """The compiler cannot see through as_strided, so it must put the tensor in memory."""
    return a.as_strided(a.shape, a.stride()) if stores_borders else a


def padded(a: Tensor, reach: int, border: str = "replicate") -> Tensor:
    return stored(torch.nn.functional.pad(a[None], (reach,) * 4, border))[0]


def slices(a: Tensor, axis: int, count: int) -> list[Tensor]:
    return [a.narrow(axis, start, a.shape[axis] - count + 1) for start in range(count)]


def near(a: Tensor, reach: int, border: str = "replicate") -> Neighbour:
    height, width = a.shape[-2:]
    wider = padded(a, reach, border)
    return lambda i, j: wider.narrow(-1, reach + i, width).narrow(-2, reach + j, height)


def separable(a: Tensor, weights: Sequence[float]) -> Tensor:
    count, reach = len(weights), len(weights) // 2
    if stores_borders:
        columns = weighted(weights, slices(padded(a, reach), -2, count))
    else:  # each half pads its own axis, and the compiler then stores what lies between them
        pad = torch.nn.functional.pad
        columns = weighted(
            weights, slices(pad(a[None], (0, 0, reach, reach), "replicate"), -2, count)
        )
        columns = pad(columns, (reach, reach, 0, 0), "replicate")[0]
    return weighted(weights, slices(columns, -1, count))


def coordinates(a: Tensor) -> tuple[Tensor, Tensor]:
    height, width = a.shape[-2:]
    return torch.arange(width, device=a.device), torch.arange(height, device=a.device)[:, None]


def shifts(a: Tensor, dx: Tensor, dy: Tensor) -> Tensor:
    """A plane for each pair of offsets."""
    x, y = coordinates(a)
    height, width = a.shape
    rows, columns = y + dy[:, None, None], x + dx[:, None, None]
    return a[rows.clamp(0, height - 1), columns.clamp(0, width - 1)]


def corners(rgb: Tensor) -> Tensor:
    gx, gy = formulas.gradients(near(weighted(formulas.LUMA, rgb), 1))
    return formulas.harris(*(total(window(near(a, 1), 1)) for a in (gx * gx, gy * gy, gx * gy)))


def sharpen(rgb: Tensor) -> Tensor:
    grey = weighted(formulas.LUMA, rgb)
    return rgb * ((2 * grey - separable(grey, formulas.BELL)) / grey)


def chain(image: Tensor) -> Tensor:
    return weighted(formulas.CHAIN_WEIGHTS, window(near(image, 2), 2))


def denoise(rgb: Tensor) -> Tensor:
    place = torch.arange(49, device=rgb.device)
    others = [shifts(plane, place % 7 - 3, place // 7 - 3) for plane in rgb]
    squares = total((plane - other) ** 2 for plane, other in zip(rgb, others))
    weights = torch.exp(separable(squares, [1] * 7) * formulas.DENOISE_FALLOFF)
    return (torch.stack([(weights * other).sum(0) for other in others]) / weights.sum(0)).clamp(
        0, 1
    )


def camera(readout: Tensor) -> Tensor:
    x, y = coordinates(readout)

    def by_site(sites: Sites) -> Tensor:
        upper, lower = torch.where(x % 2 == 0, *sites[:2]), torch.where(x % 2 == 0, *sites[2:])
        return torch.where(y % 2 == 0, upper, lower).int()

    raw, white = near(readout, 2, "reflect"), formulas.WHITE
    brightest = raw(-2, 0).maximum(raw(2, 0)).maximum(raw(0, -2)).maximum(raw(0, 2))
    lit = readout.minimum(brightest).clamp(formulas.BLACK, white) - formulas.BLACK
    balanced = near((lit * by_site(formulas.GAINS) >> 8).clamp(max=white).short(), 2, "reflect")
    colours = formulas.malvar(lambda i, j: balanced(i, j).int())
    sensor = [((by_site(sites) + 8) >> 4).clamp(0, 65535) for sites in colours]
    linear = [(weighted(row, sensor) >> 8).clamp(0, white) for row in formulas.TO_SRGB]
    toned = torch.stack([CURVE[channel] for channel in linear])
    blurred = separable(toned.short(), formulas.BINOMIAL) >> 4
    return (2 * toned.short() - blurred).clamp(0, 255).byte()


def stereo(left: Tensor, right: Tensor) -> Tensor:
    shift = torch.arange(formulas.DISPARITIES, device=left.device)
    difference = (left.short() - shifts(right, -shift, 0 * shift)).abs()
    cost = separable(difference, [1] * 9).int()
    # One plain minimum of both is cheaper than argmin.
    return ((cost * len(shift) + shift.int()[:, None, None]).amin(0) % len(shift)).byte()


def least(a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    return a.minimum(b).minimum(c)


def middle(a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    return a.minimum(b).maximum(a.maximum(b).minimum(c))


def greatest(a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    return a.maximum(b).maximum(c)


def motion(rgb: Tensor, background: Tensor) -> Tensor:
    background += formulas.MOTION_RATE * (rgb - background)
    at = near(((rgb - background).abs().amax(0) > formulas.MOTION_LEVEL).byte() * 255, 1)
    columns = [(at(i, -1), at(i, 0), at(i, 1)) for i in (-1, 0, 1)]
    low, mid, high = ([pick(*column) for column in columns] for pick in (least, middle, greatest))
    return middle(greatest(*low), middle(*mid), least(*high))


def letterbox(nv12: Tensor) -> Tensor:
    luma, chroma = nv12.split(len(nv12) * 2 // 3)
    u, v = (chroma[:, i::2].repeat_interleave(2, 0).repeat_interleave(2, 1) - 128.0 for i in (0, 1))
    tints = 1.596 * v, -0.3918 * u - 0.813 * v, 2.0172 * u
    planes = [(1.1644 * (luma - 16.0) + tint).round().clamp(0, 255).byte() for tint in tints]
    colour = stored(torch.stack(planes)).float()
    small = torch.nn.functional.interpolate(colour[None], (360, 640), mode="bilinear")
    return torch.nn.functional.pad((small + 0.5).floor(), (0, 0, 140, 140), value=114) / 255


def compiled(name: str, with_stored_borders: bool) -> Callable[..., Tensor]:
    global stores_borders
    stores_borders = with_stored_borders
    step = torch.compile(globals()[name], fullgraph=True, dynamic=False)

    def pipeline(*inputs: Tensor) -> Tensor:
        for _ in range(REPEATS.get(name, 1)):
            inputs = (step(*inputs),)
        return inputs[0]

    return pipeline
