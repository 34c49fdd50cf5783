"""Three whole jobs, beside the same steps in OpenCV, which writes to arrays made beforehand."""

from functools import cache

import cv2
import numpy as np

import formulas
from cases import Case
from operands import Operands
from workloads import REPLICATE, Image

SMALL, SQUARE = (640, 360), (640, 640)
SAME_COLOUR = np.zeros((5, 5), np.uint8)
SAME_COLOUR[2, ::4] = SAME_COLOUR[::4, 2] = 1
TO_SRGB = np.array(formulas.TO_SRGB) / 256
CURVE = np.rint(255 * (np.minimum(np.arange(65536), 4095) / 4095) ** (1 / 2.2)).astype(np.uint8)
SQUARE5 = np.ones((5, 5), np.uint8)


def letterbox(d: Operands) -> Image:
    colour = cv2.cvtColor(d.of["NV12"], cv2.COLOR_YUV2RGB_NV12, d.out("RGB2"))
    small = cv2.resize(colour, SMALL, d.out("RGB2", SMALL))
    padded = cv2.copyMakeBorder(
        small, 140, 140, 0, 0, cv2.BORDER_CONSTANT, d.out("RGB2", SQUARE), (114, 114, 114)
    )
    planes, tensor = d.out("U008", (640, 3 * 640)), d.out("F032", (640, 3 * 640))
    cv2.split(padded, list(planes.reshape(3, *SQUARE)))
    return np.multiply(planes, np.float32(1 / 255), tensor)


@cache
def gains(size: tuple[int, int]) -> Image:
    return np.tile(np.array([[490, 256], [256, 410]], np.uint16), (size[1] // 2, size[0] // 2))


def camera(d: Operands) -> Image:
    """OpenCV demosaics bilinearly, which is less work than ours."""
    raw = cv2.dilate(d.bayer, SAME_COLOUR, d.out("U016"), borderType=cv2.BORDER_REFLECT_101)
    cv2.subtract(cv2.min(d.bayer, raw, raw), np.array([256.0]), raw)
    cv2.threshold(cv2.multiply(raw, gains(d.size), raw, 1 / 256), 4095, 0, cv2.THRESH_TRUNC, raw)
    sensor = cv2.demosaicing(raw, cv2.COLOR_BayerRGGB2RGB, d.out("RGB4"))
    toned = cv2.LUT(cv2.transform(sensor, TO_SRGB, sensor), CURVE, d.out("RGB2"))
    blurred = cv2.GaussianBlur(toned, (3, 3), 0, d.out("RGB2", key="blurred"), borderType=REPLICATE)
    return cv2.addWeighted(toned, 2, blurred, -1, 0, blurred)


def inspect(d: Operands) -> Image:
    fine = cv2.GaussianBlur(d.a, (0, 0), 1.5, d.u8, borderType=REPLICATE)
    light = cv2.blur(d.a, (101, 101), d.spare_u8, borderType=REPLICATE)
    mask = cv2.addWeighted(fine, 1, light, -1, 128, fine)
    cv2.threshold(mask, 0, 255, cv2.THRESH_OTSU, mask)
    cv2.dilate(cv2.erode(mask, SQUARE5, light), SQUARE5, mask)
    return cv2.connectedComponentsWithStats(mask, d.out("S032"))[1]


PIPELINES = [
    Case("letterbox", "$NV12 >tensor:4,{640,640,3,1},FLOAT32,0", letterbox, 2.5 / 255, amd=False),
    Case("camera", "$bayer >image:$w,$h,RGB2", camera, 6, 0.02, amd=False),
    # One blob more or less would change every later label.
    Case("inspect", "$a >image:$w,$h,S032", inspect, 0, 0.005, amd=False, seen_as=np.sign),
]
