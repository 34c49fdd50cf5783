"""Scaling, warps and lens correction, on colour, deep and YUV images."""

from collections.abc import Callable

import cv2
import numpy as np

from cases import Case
from kernel_cases import BLACK_BORDER, KEYSTONE, initial
from operands import Operands
from workloads import INVERSE, TILT, Image

METHODS = {
    "NEAREST_NEIGHBOR": cv2.INTER_NEAREST_EXACT,
    "BILINEAR": cv2.INTER_LINEAR,
    "AREA": cv2.INTER_AREA,
}
SMALLER = (1280, 720)
AFFINE = f"matrix:FLOAT32,2,3:{initial(TILT.T)}"
PERSPECTIVE = f"matrix:FLOAT32,3,3:{initial(KEYSTONE.T)}"

CAMERA = np.array([[1400.0, 0, 950], [0, 1410, 545], [0, 0, 1]])
DISTORTION = np.array([-0.25, 0.08, 0.001, -0.0005, -0.01])
PINHOLE = " ".join(f"scalar:FLOAT32,{CAMERA[i]}" for i in ((0, 0), (1, 1), (0, 2), (1, 2)))
K1, K2, P1, P2, K3 = (f"scalar:FLOAT32,{number:f}" for number in DISTORTION)

# How far apart the results may be, in all but a hundredth of the samples: OpenCV's remap and
# undistort round coordinates to 1/32 pixel.
LEVELS = {"U008": 2, "RGB2": 2, "RGBA": 2, "NV12": 2, "U016": 512, "F032": 0.008, "F332": 0.008}


def case(kernel: str, pixels: str, arguments: str, opencv: Callable[[Operands], Image]) -> Case:
    return Case(f"{kernel}/{pixels}", f"${pixels} {arguments}", opencv, LEVELS[pixels], 0.01)


def scaled(pixels: str, method: str) -> Case:
    return Case(
        f"scale_image/{pixels}-{method.partition('_')[0].lower()}",
        f"${pixels} >image:{SMALLER[0]},{SMALLER[1]},{pixels} !{method}",
        lambda d: cv2.resize(d.of[pixels], SMALLER, d.out(pixels, SMALLER), 0, 0, METHODS[method]),
        LEVELS[pixels],
        0.01,
    )


def nv12_planes(d: Operands) -> tuple[Image, Image]:
    width, height = d.size
    return d.of["NV12"][:height], d.of["NV12"][height:].reshape(height // 2, width // 2, 2)


def scale_nv12(d: Operands) -> Image:
    luma, chroma = nv12_planes(d)
    half = (SMALLER[0] // 2, SMALLER[1] // 2)
    cv2.resize(chroma, half, d.out("U016", half).view(np.uint8).reshape(*half[::-1], 2))
    return cv2.resize(luma, SMALLER, d.out("U008", SMALLER))


def warp_nv12(d: Operands) -> Image:
    luma, chroma = nv12_planes(d)
    result = d.out("U016", (chroma.shape[1], chroma.shape[0])).view(np.uint8).reshape(chroma.shape)
    cv2.warpAffine(chroma, TILT * [1, 1, 0.5], chroma.shape[1::-1], result, INVERSE)
    return cv2.warpAffine(luma, TILT, d.size, d.out("U008"), INVERSE)


def warps(pixels: str) -> list[Case]:
    rest = f"!BILINEAR >image:$w,$h,{pixels} {BLACK_BORDER}"
    # fmt: off
    return [
        case("warp_affine", pixels, f"{AFFINE} {rest}", lambda d: cv2.warpAffine(d.of[pixels], TILT, d.size, d.out(pixels), INVERSE)),
        case("warp_perspective", pixels, f"{PERSPECTIVE} {rest}", lambda d: cv2.warpPerspective(d.of[pixels], KEYSTONE, d.size, d.out(pixels), INVERSE)),
        case("remap", pixels, f"$lens {rest}", lambda d: cv2.remap(d.of[pixels], *d.lens, cv2.INTER_LINEAR, d.out(pixels))),
    ]
    # fmt: on


def undistorted(pixels: str) -> Case:
    return case(
        "org.runvx.undistort",
        pixels,
        f"{PINHOLE} {K1} {K2} >image:$w,$h,{pixels} {P1} {P2} {K3}",
        lambda d: cv2.undistort(d.of[pixels], CAMERA, DISTORTION, d.out(pixels)),
    )


# fmt: off
CASES = [
    *(scaled(pixels, "BILINEAR") for pixels in ("RGB2", "RGBA", "U016", "F032", "F332")),
    *(scaled(pixels, "NEAREST_NEIGHBOR") for pixels in ("RGB2", "U016")),
    *(scaled(pixels, "AREA") for pixels in ("RGB2", "F032")),
    case("scale_image", "NV12", f">image:{SMALLER[0]},{SMALLER[1]},NV12 !BILINEAR", scale_nv12),
    *(row for pixels in ("RGB2", "U016", "F032") for row in warps(pixels)),
    *(warps(pixels)[0] for pixels in ("RGBA", "F332")),
    case("warp_affine", "NV12", f"{AFFINE} !BILINEAR >image:$w,$h,NV12", warp_nv12),
    *(undistorted(pixels) for pixels in ("U008", "RGB2", "U016")),
]
# fmt: on
