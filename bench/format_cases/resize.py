"""resize, for a network's input, a smaller video and a display; and the pyramids."""

from functools import cache

import cv2
from PIL import Image as Pillow

from cases import Case
from operands import Operands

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
]
