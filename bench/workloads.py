"""The graphs in workloads/, each with the same work as OpenCV's documentation would write it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
Frame = Callable[[], object]
REPLICATE = cv2.BORDER_REPLICATE
INVERSE = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
TILT = np.array([[0.9375, -0.03125, 70], [0.03125, 0.9375, 4]])


@dataclass(frozen=True)
class Workload:
    name: str
    picture: str  # in samples/
    opencv: Callable[[Image, Image], Frame]  # allocates, and returns the work of one frame
    # Peers round differently. This share of the pixels may be more than `levels` from ours.
    share: float = 0
    levels: int = 0
    output_size: tuple[int, int] | None = None


def like(image: Image, count: int, dtype: type = np.uint8) -> list[Image]:
    return [np.empty(image.shape[:2], dtype) for _ in range(count)]


def edges(source: Image, result: Image) -> Frame:
    (blurred,) = like(source, 1)
    gx, gy, strength = like(source, 3, np.float32)
    steep = np.array([60.5])

    def frame() -> None:
        cv2.GaussianBlur(source, (3, 3), 0, blurred, borderType=REPLICATE)
        cv2.Sobel(blurred, cv2.CV_32F, 1, 0, gx, borderType=REPLICATE)
        cv2.Sobel(blurred, cv2.CV_32F, 0, 1, gy, borderType=REPLICATE)
        cv2.magnitude(gx, gy, strength)
        cv2.compare(strength, steep, cv2.CMP_GT, result)

    return frame


def unsharp(source: Image, result: Image) -> Frame:
    (blurred,) = like(source, 1)

    def frame() -> None:
        # One 5x5 binomial filter is two of 3x3.
        cv2.GaussianBlur(source, (5, 5), 0, blurred, borderType=REPLICATE)
        cv2.addWeighted(source, 2, blurred, -1, 0, result)

    return frame


def greenscreen(source: Image, result: Image) -> Frame:
    r, g, b, mask, lit = like(source, 5)
    darkest, brightest = np.array([60.0]), np.array([250.0])

    def frame() -> None:
        cv2.split(source, [r, g, b])
        cv2.max(r, b, mask)
        cv2.subtract(g, mask, mask)
        cv2.threshold(mask, 12, 255, cv2.THRESH_BINARY, mask)
        cv2.inRange(g, darkest, brightest, lit)
        cv2.bitwise_and(mask, lit, mask)
        cv2.bitwise_not(mask, result)

    return frame


def despeckle(source: Image, result: Image) -> Frame:
    median, opened = like(source, 2)
    square = cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3))

    def frame() -> None:
        cv2.medianBlur(source, 3, median)
        cv2.morphologyEx(median, cv2.MORPH_OPEN, square, opened)
        cv2.morphologyEx(opened, cv2.MORPH_CLOSE, square, result)

    return frame


def canny(source: Image, result: Image) -> Frame:
    (luma,) = like(source, 1)

    def frame() -> None:
        # BT.601, where OpenVX has BT.709: the same work, but some edges move.
        cv2.cvtColor(source, cv2.COLOR_RGB2GRAY, luma)
        cv2.Canny(luma, 70, 140, result)

    return frame


def rectify(source: Image, result: Image) -> Frame:
    (warped,) = like(result, 1)

    def frame() -> None:
        cv2.warpAffine(source, TILT, result.shape[::-1], warped, INVERSE)
        cv2.equalizeHist(warped, result)

    return frame


WORKLOADS = {
    workload.name: workload
    for workload in (
        Workload("edges", "cat.png", edges, share=0.01),
        Workload("unsharp", "cat.png", unsharp, levels=2),
        Workload("greenscreen", "cat-on-green.png", greenscreen),
        Workload("despeckle", "cat-speckled.png", despeckle),
        Workload("canny", "cat-on-green.png", canny, share=0.03),
        Workload("rectify", "cat.png", rectify, share=0.01, levels=6, output_size=(1920, 1080)),
    )
}
