"""OpenCV's OpenCL path: the calls of workloads.py, on images that stay on the device."""

from typing import Any

import cv2

from contest import Times
from runners import Job, RunError, time_calls
from workloads import INVERSE, REPLICATE, TILT, Image, Workload

UMat = Any  # OpenCV's stubs do not let a UMat meet a scalar


def blur(source: UMat, size: int, result: UMat) -> UMat:
    """GaussianBlur would take 8-bit images to the host and back."""
    taps = cv2.getGaussianKernel(size, 0, cv2.CV_32F)
    return cv2.sepFilter2D(source, -1, taps, taps, result, borderType=REPLICATE)


def edges(source: UMat, result: UMat, u8: list[UMat], f32: list[UMat]) -> None:
    blur(source, 3, u8[0])
    cv2.Sobel(u8[0], cv2.CV_32F, 1, 0, f32[0], borderType=REPLICATE)
    cv2.Sobel(u8[0], cv2.CV_32F, 0, 1, f32[1], borderType=REPLICATE)
    cv2.convertScaleAbs(cv2.magnitude(f32[0], f32[1], f32[2]), u8[0])
    cv2.threshold(u8[0], 60, 255, cv2.THRESH_BINARY, result)


def unsharp(source: UMat, result: UMat, u8: list[UMat], _: list[UMat]) -> None:
    cv2.addWeighted(source, 2, blur(source, 5, u8[0]), -1, 0, result)


def greenscreen(source: UMat, result: UMat, u8: list[UMat], _: list[UMat]) -> None:
    r, g, b = cv2.split(source, u8)
    cv2.threshold(g, 59, 0, cv2.THRESH_TOZERO, g)
    cv2.threshold(g, 250, 0, cv2.THRESH_TOZERO_INV, g)
    cv2.threshold(cv2.subtract(g, cv2.max(r, b, r), g), 12, 255, cv2.THRESH_BINARY_INV, result)


def despeckle(source: UMat, result: UMat, u8: list[UMat], _: list[UMat]) -> None:
    square: UMat = None  # 3x3
    cv2.erode(cv2.medianBlur(source, 3, u8[0]), square, u8[1])
    cv2.erode(cv2.dilate(u8[1], square, u8[0], iterations=2), square, result)


def canny(source: UMat, result: UMat, u8: list[UMat], _: list[UMat]) -> None:
    cv2.Canny(cv2.cvtColor(source, cv2.COLOR_RGB2GRAY, u8[0]), 70, 140, result)


def rectify(source: UMat, result: UMat, u8: list[UMat], _: list[UMat]) -> None:
    cv2.equalizeHist(cv2.warpAffine(source, TILT, (1920, 1080), u8[0], INVERSE), result)


FRAMES = {f.__name__: f for f in (edges, unsharp, greenscreen, despeckle, canny, rectify)}


class OpenCVOnDevice:
    name = f"OpenCV {cv2.getVersionString()}"

    @classmethod
    def find(cls) -> "OpenCVOnDevice | None":
        if not cv2.ocl.useOpenCL():
            print(f"{cls.name}: skipped, since it finds no OpenCL device")
            return None
        print(f"{cls.name} runs on {cv2.ocl.Device.getDefault().name()}")
        return cls()

    def share(self, workload: Workload) -> float:
        return workload.share

    def run(self, job: Job, frames: int) -> tuple[Image, Times]:
        new: UMat = cv2.UMat
        width, height = job.output_size
        source = new(job.source)
        result, *u8 = (new(height, width, cv2.CV_8U) for _ in range(4))
        f32 = [new(height, width, cv2.CV_32F) for _ in range(3)]

        def frame() -> None:
            FRAMES[job.workload.name](source, result, u8, f32)
            cv2.ocl.finish()

        try:
            milliseconds = time_calls(frame, frames)
        except cv2.error as error:
            raise RunError(str(error).strip()) from error
        return result.get(), {self.name: milliseconds}
