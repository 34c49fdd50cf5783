"""The filters over a square of any size."""

import cv2
import numpy as np

from cases import Case
from kernel_cases import initial
from workloads import REPLICATE


def output(pixels: str) -> str:
    return f">image:$w,$h,{pixels}"


def sized(kernel: str, pixels: str, size: int) -> tuple[str, str]:
    return f"org.runvx.{kernel}/{pixels}/{size}", f"${pixels} scalar:INT32,{size} {output(pixels)}"


def gaussian(pixels: str, sigma: float) -> Case:
    """OpenCV chooses its own size, which for 8 bits is no larger than ours."""
    return Case(
        f"org.runvx.gaussian/{pixels}/{sigma}",
        f"${pixels} scalar:FLOAT32,{sigma} {output(pixels)}",
        lambda d: cv2.GaussianBlur(
            d.of[pixels], (0, 0), sigma, d.out(pixels), borderType=REPLICATE
        ),
        {"F032": 1e-3, "U016": 1}.get(pixels, 2),
    )


def box(pixels: str, size: int) -> Case:
    return Case(
        *sized("box", pixels, size),
        lambda d: cv2.blur(d.of[pixels], (size, size), d.out(pixels), borderType=REPLICATE),
        1e-3 if pixels == "F032" else 1,
    )


def morphology(kernel: str, pixels: str, size: int) -> Case:
    square, call = np.ones((size, size), np.uint8), cv2.erode if kernel == "erode" else cv2.dilate
    return Case(*sized(kernel, pixels, size), lambda d: call(d.of[pixels], square, d.out(pixels)))


def median(pixels: str, size: int) -> Case:
    return Case(
        *sized("median", pixels, size), lambda d: cv2.medianBlur(d.of[pixels], size, d.out(pixels))
    )


def under_disk(pixels: str, size: int) -> Case:
    y, x = np.ogrid[:size, :size]
    disk = (np.hypot(x - size // 2, y - size // 2) <= size / 2).astype(np.uint8)
    mask = f"matrix:UINT8,{size},{size}:{initial(disk)}"
    return Case(
        f"non_linear_filter/{pixels}/{size}",
        f"!NONLINEAR_FILTER_MIN ${pixels} {mask} {output(pixels)}",
        lambda d: cv2.erode(d.of[pixels], disk, d.out(pixels)),
    )


CASES = [
    *(gaussian("U008", sigma) for sigma in (1.5, 3, 10)),
    *(gaussian(pixels, 1.5) for pixels in ("RGB2", "U016", "F032")),
    *(box("U008", size) for size in (5, 15, 101)),
    *(box(pixels, 15) for pixels in ("RGB2", "U016", "F032")),
    *(morphology("erode", "U008", size) for size in (5, 15, 101)),
    *(morphology("dilate", pixels, 15) for pixels in ("RGB2", "U016", "F032")),
    *(median("U008", size) for size in (3, 5, 7, 15, 31)),
    *(median(pixels, 5) for pixels in ("RGB2", "U016", "F032")),
    *(under_disk(pixels, size) for pixels, size in (("U008", 15), ("U016", 5), ("RGB2", 5))),
]
