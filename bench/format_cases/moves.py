"""Crop, pad, flip and rotate90."""

import cv2
import numpy as np

from cases import Case
from operands import Operands
from workloads import Image


def numbers(*values: int) -> str:
    return " ".join(f"scalar:INT32,{value}" for value in values)


def moves(pixels: str) -> list[Case]:
    def crop(d: Operands) -> Image:
        out = d.out(pixels, (d.size[0] - 64, d.size[1] - 32))
        np.copyto(out, d.of[pixels][16:-16, 32:-32])
        return out

    def pad(d: Operands) -> Image:
        out = d.out(pixels, (d.size[0] + 64, d.size[1] + 32))
        return cv2.copyMakeBorder(
            d.of[pixels], 16, 16, 32, 32, cv2.BORDER_CONSTANT, out, (114,) * 3
        )

    # fmt: off
    return [
        Case(f"org.runvx.crop/{pixels}", f"${pixels} {numbers(32, 16)} scalar:INT32,$inner_w scalar:INT32,$inner_h >image:$inner_w,$inner_h,{pixels}", crop),
        Case(f"org.runvx.pad/{pixels}", f"${pixels} {numbers(32, 16, 32, 16)} >image:$outer_w,$outer_h,{pixels} {numbers(114)}", pad),
        Case(f"org.runvx.flip/{pixels}", f"${pixels} !HORIZONTAL >image:$w,$h,{pixels}", lambda d: cv2.flip(d.of[pixels], 1, d.out(pixels))),
        Case(f"org.runvx.rotate90/{pixels}", f"${pixels} >image:$h,$w,{pixels}", lambda d: cv2.rotate(d.of[pixels], cv2.ROTATE_90_COUNTERCLOCKWISE, d.out(pixels, d.size[::-1]))),
    ]
    # fmt: on


CASES = moves("U008") + moves("RGB2")
