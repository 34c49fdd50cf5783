"""resize, for a network's input, a smaller video and a display; and the pyramids."""

from functools import cache

import cv2
import numpy as np
from PIL import Image as Pillow

from cases import Case
from kernel_cases import FIVE
from operands import LEVELS, Operands
from workloads import Image

SMALL, SQUARE, VIDEO, LARGE = (640, 360), (224, 224), (1280, 720), (2560, 1440)


def row(method: str, pixels: str, size: tuple[int, int]) -> tuple[str, str]:
    width, height = size
    sides = f"scalar:INT32,{width} scalar:INT32,{height}"
    short = method.replace("PILLOW_", "pil_").removeprefix("OPENCV_").lower()
    name = f"org.runvx.resize/{short}/{pixels}/{height}"
    return name, f"${pixels} {sides} !{method} >image:{width},{height},{pixels}"


@cache
def picture(d: Operands, pixels: str) -> Pillow.Image:
    return Pillow.fromarray(d.of[pixels])


def like_pillow(method: str, pixels: str, size: tuple[int, int]) -> Case:
    return Case(
        *row(f"PILLOW_{method}", pixels, size),
        pillow=lambda d: picture(d, pixels).resize(size, Pillow.Resampling[method]),
    )


def like_opencv(method: str, pixels: str, size: tuple[int, int]) -> Case:
    flag = getattr(cv2, f"INTER_{method}")
    return Case(
        *row(f"OPENCV_{method}", pixels, size),
        lambda d: cv2.resize(d.of[pixels], size, d.out(pixels, size), interpolation=flag),
        1e-3 if pixels.startswith("F") else 1,
    )


def half(d: Operands, pixels: str, times: int) -> Image:
    level = d.of[pixels]
    for _ in range(times):
        size = ((level.shape[1] + 1) // 2, (level.shape[0] + 1) // 2)
        level = cv2.pyrDown(level, d.out(pixels, size))
    return level


def gaussians(d: Operands, pixels: str) -> Image:
    np.copyto(d.out(pixels), d.of[pixels])
    return half(d, pixels, LEVELS - 1)


def detail(d: Operands, pixels: str) -> Image:
    blurred = cv2.pyrUp(half(d, pixels, 1), d.out(pixels, key="blurred"))
    return cv2.subtract(d.of[pixels], blurred, d.out(pixels))


def halving(pixels: str) -> list[Case]:
    level = 1e-5 if pixels.startswith("F") else 1
    # fmt: off
    return [
        Case(f"halfscale_gaussian/{pixels}", f"${pixels} >image:$half_size,{pixels} {FIVE}", lambda d: half(d, pixels, 1), level),
        Case(f"gaussian_pyramid/{pixels}", f"${pixels} >pyramid:{LEVELS},half,$w,$h,{pixels}", lambda d: gaussians(d, pixels), 3 * level),
    ]
    # fmt: on


def laplacian(pixels: str) -> Case:
    arguments = f"${pixels} >pyramid:1,half,$w,$h,{pixels} image:$half_size,{pixels}"
    return Case(f"laplacian_pyramid/{pixels}", arguments, lambda d: detail(d, pixels), 1e-5)


CASES = [
    like_pillow("BICUBIC", "RGB2", SMALL),
    like_pillow("BICUBIC", "U008", SMALL),
    like_pillow("BILINEAR", "RGB2", SQUARE),
    like_pillow("LANCZOS", "RGB2", VIDEO),
    like_pillow("BICUBIC", "RGB2", LARGE),
    like_opencv("LINEAR", "RGB2", SMALL),
    like_opencv("LINEAR", "RGB2", VIDEO),
    like_opencv("LINEAR", "U008", VIDEO),
    like_opencv("CUBIC", "RGB2", SMALL),
    like_opencv("CUBIC", "RGB2", LARGE),
    like_opencv("CUBIC", "U008", VIDEO),
    like_opencv("CUBIC", "F032", VIDEO),
    like_opencv("AREA", "RGB2", SMALL),
    like_opencv("AREA", "RGB2", SQUARE),
    like_opencv("AREA", "U016", VIDEO),
    *(case for pixels in ("RGB2", "U016", "F032") for case in halving(pixels)),
    laplacian("F032"),
    laplacian("F332"),
]
