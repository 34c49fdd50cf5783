"""OpenVX's point and 3x3 kernels, on the formats that it does not give them."""

import cv2

from cases import Case
from kernel_cases import NEAREST_EVEN, QUARTER, SHARPEN, SQUARE3, initial
from workloads import REPLICATE


def of_two(pixels: str) -> list[Case]:
    both, out = f"${pixels} $next_{pixels}", f">image:$w,$h,{pixels}"
    level = 1e-5 if pixels.startswith("F") else 1
    # fmt: off
    return [
        Case(f"add/{pixels}", f"{both} !SATURATE {out}", lambda d: cv2.add(d.of[pixels], d.next_of[pixels], d.out(pixels))),
        Case(f"absdiff/{pixels}", f"{both} {out}", lambda d: cv2.absdiff(d.of[pixels], d.next_of[pixels], d.out(pixels))),
        Case(f"multiply/{pixels}", f"{both} scalar:FLOAT32,0.00390625 {NEAREST_EVEN} {out}", lambda d: cv2.multiply(d.of[pixels], d.next_of[pixels], d.out(pixels), 1 / 256), level),
        Case(f"weighted_average/{pixels}", f"${pixels} {QUARTER} $next_{pixels} {out}", lambda d: cv2.addWeighted(d.of[pixels], 0.25, d.next_of[pixels], 0.75, 0, d.out(pixels)), level),
    ]
    # fmt: on


def of_windows(pixels: str) -> list[Case]:
    out = f">image:$w,$h,{pixels}"
    level = 1e-5 if pixels.startswith("F") else 1
    # fmt: off
    return [
        Case(f"box_3x3/{pixels}", f"${pixels} {out}", lambda d: cv2.blur(d.of[pixels], (3, 3), d.out(pixels), borderType=REPLICATE), level),
        Case(f"gaussian_3x3/{pixels}", f"${pixels} {out}", lambda d: cv2.GaussianBlur(d.of[pixels], (3, 3), 0, d.out(pixels), borderType=REPLICATE), level),
        Case(f"erode_3x3/{pixels}", f"${pixels} {out}", lambda d: cv2.erode(d.of[pixels], SQUARE3, d.out(pixels))),
        Case(f"median_3x3/{pixels}", f"${pixels} {out}", lambda d: cv2.medianBlur(d.of[pixels], 3, d.out(pixels))),
        Case(f"custom_convolution/{pixels}", f"${pixels} convolution:3,3:{initial(SHARPEN)}:scale,16 {out}", lambda d: cv2.filter2D(d.of[pixels], -1, SHARPEN / 16, d.out(pixels), borderType=REPLICATE), level),
    ]
    # fmt: on


CASES = [
    case for pixels in ("RGB2", "U016", "F032") for case in of_two(pixels) + of_windows(pixels)
]
