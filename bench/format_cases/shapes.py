"""Levels and shapes: Otsu's threshold, CLAHE, distances and connected components."""

from functools import cache

import cv2
import numpy as np

from cases import Case
from operands import Operands
from workloads import Image

LABELS = ">image:$w,$h,S032"
DISTANCES = ">image:$w,$h,F032"
OTSU = cv2.THRESH_BINARY | cv2.THRESH_OTSU


@cache
def equalizer() -> cv2.CLAHE:
    return cv2.createCLAHE(2, (8, 8))


def level(d: Operands, pixels: str) -> float:
    """OpenCV has no call that finds the level and does not apply it."""
    return cv2.threshold(d.of[pixels], 0, 255, OTSU, d.out(pixels))[0]


# Of OpenCV's methods, only Wu's numbers the components in raster order.
def label(d: Operands, mask: Image, connectivity: int) -> Image:
    cv2.connectedComponentsWithAlgorithm(mask, connectivity, cv2.CV_32S, cv2.CCL_WU, d.out("S032"))
    return d.out("S032")


def measure(d: Operands, mask: Image, connectivity: int) -> Image:
    return np.asarray(
        cv2.connectedComponentsWithStatsWithAlgorithm(
            mask, connectivity, cv2.CV_32S, cv2.CCL_WU, d.out("S032")
        )[1]
    )


# fmt: off
CASES = [
    Case("org.runvx.otsu/U008", "$U008 >scalar:INT32,0", lambda d: level(d, "U008")),
    Case("org.runvx.otsu/U016", "$U016 >scalar:INT32,0", lambda d: level(d, "U016")),
    Case("org.runvx.clahe/U008", "$U008 >image:$w,$h,U008", lambda d: equalizer().apply(d.of["U008"], d.out("U008")), 1),
    Case("org.runvx.clahe/U016", "$U016 >image:$w,$h,U016", lambda d: equalizer().apply(d.of["U016"], d.out("U016")), 1),
    Case("org.runvx.distance_transform/L2", f"$mask {DISTANCES}", lambda d: cv2.distanceTransform(d.mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, d.out("F032")), 1e-3),
    Case("org.runvx.distance_transform/L1", f"$mask {DISTANCES} !NORM_L1", lambda d: cv2.distanceTransform(d.mask, cv2.DIST_L1, 3, d.out("F032"))),
    Case("org.runvx.connected_components/8", f"$mask scalar:INT32,8 {LABELS}", lambda d: label(d, d.mask, 8)),
    Case("org.runvx.connected_components/4", f"$mask scalar:INT32,4 {LABELS}", lambda d: label(d, d.mask, 4)),
    Case("org.runvx.connected_components/blobs", f"$mask scalar:INT32,8 {LABELS} array:BLOB,1000000", lambda d: measure(d, d.mask, 8)),
]
# fmt: on
