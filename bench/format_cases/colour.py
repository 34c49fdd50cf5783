"""Convert, demosaic, grey, hsv and color_matrix."""

import cv2
import numpy as np

from cases import Case
from kernel_cases import initial

SENSOR = np.array([[1.64, -0.47, -0.17], [-0.23, 1.48, -0.25], [0.03, -0.55, 1.52]], np.float32)
VIDEO = "!BT601_625 !RESTRICTED"  # what OpenCV takes YUV to be


def out(pixels: str) -> str:
    return f">image:$w,$h,{pixels}"


def of_colour(pixels: str, grey: str) -> list[Case]:
    level = 1e-4 if pixels.startswith("F") else 1 if pixels == "RGB2" else 2
    # fmt: off
    return [
        Case(f"org.runvx.grey/{pixels}", f"${pixels} {out(grey)}", lambda d: cv2.cvtColor(d.of[pixels], cv2.COLOR_RGB2GRAY, d.out(grey)), level),
        Case(f"org.runvx.color_matrix/{pixels}", f"${pixels} matrix:FLOAT32,3,3:{initial(SENSOR)} {out(pixels)}", lambda d: cv2.transform(d.of[pixels], SENSOR, d.out(pixels)), level),
    ]
    # fmt: on


# OpenCV has no MALVAR, so that is timed against its edge-aware method, which agrees only roughly.
# It copies the pixels at the edge, and a hue beside a whole turn may round the other way.
# fmt: off
CASES = [
    Case("org.runvx.convert/NV12-RGB2", f"$NV12 !RGB2 {out('RGB2')} {VIDEO}", lambda d: cv2.cvtColor(d.of["NV12"], cv2.COLOR_YUV2RGB_NV12, d.out("RGB2")), 2),
    Case("org.runvx.convert/RGB2-F332", f"$RGB2 !F332 {out('F332')}", lambda d: cv2.addWeighted(d.of["RGB2"], 1 / 255, d.of["RGB2"], 0, 0, d.out("F332"), cv2.CV_32F), 1e-6),
    Case("org.runvx.convert/U016-U008", f"$U016 !U008 {out('U008')}", lambda d: cv2.convertScaleAbs(d.of["U016"], d.out("U008"), 1 / 257)),
    Case("org.runvx.convert/F332-RGB2", f"$F332 !RGB2 {out('RGB2')}", lambda d: cv2.convertScaleAbs(d.of["F332"], d.out("RGB2"), 255)),
    Case("org.runvx.demosaic/U008", f"$U008 !RGGB {out('RGB2')} !BILINEAR", lambda d: cv2.demosaicing(d.of["U008"], cv2.COLOR_BayerRGGB2RGB, d.out("RGB2")), 1, 0.01),
    Case("org.runvx.demosaic/U016", f"$U016 !RGGB {out('RGB4')} !BILINEAR", lambda d: cv2.demosaicing(d.of["U016"], cv2.COLOR_BayerRGGB2RGB, d.out("RGB4")), 1, 0.01),
    Case("org.runvx.demosaic/U008-MALVAR", f"$U008 !RGGB {out('RGB2')}", lambda d: cv2.demosaicing(d.of["U008"], cv2.COLOR_BayerRGGB2RGB_EA, d.out("RGB2")), 10, 0.05),
    Case("org.runvx.demosaic/U016-MALVAR", f"$U016 !RGGB {out('RGB4')}", lambda d: cv2.demosaicing(d.of["U016"], cv2.COLOR_BayerRGGB2RGB_EA, d.out("RGB4")), 10 * 257, 0.05),
    Case("org.runvx.hsv/RGB2", f"$RGB2 {out('RGB2')}", lambda d: cv2.cvtColor(d.of["RGB2"], cv2.COLOR_RGB2HSV_FULL, d.out("RGB2")), 1, 0.001),
    Case("org.runvx.hsv/F332", f"$F332 {out('F332')}", lambda d: cv2.cvtColor(d.of["F332"], cv2.COLOR_RGB2HSV_FULL, d.out("F332")), 0.02),
    *of_colour("RGB2", "U008"),
    *of_colour("RGB4", "U016"),
    *of_colour("F332", "F032"),
]
# fmt: on
