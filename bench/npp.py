"""Calls npp.c, in this process so that CUDA starts only once."""

import ctypes
import statistics

import numpy as np

from contest import Times
from runners import Job, RunError
from workloads import Image, Workload

# Its blur and gradient round otherwise, and its Canny does not follow a weak edge to its end.
SHARES = {"edges": 0.015, "canny": 0.04}


class Picture(ctypes.Structure):
    _fields_ = (
        ("pixels", ctypes.c_void_p),
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("channels", ctypes.c_int),
    )


def by_address(image: Image) -> object:
    height, width = image.shape[:2]
    return ctypes.byref(Picture(image.ctypes.data, width, height, image[0, 0].size))


class Npp:
    name, wall_name = "NPP", "NPP, wall"

    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)

    @classmethod
    def load(cls, path: str | None) -> "Npp | None":
        try:
            if not path:
                raise RunError("the CUDA toolkit with NPP was not found")
            npp = cls(path)
            npp.copy_ms(1, 1)
        except (OSError, RunError) as error:
            print(f"NPP and the copy: skipped: {error}")
            return None
        return npp

    def share(self, workload: Workload) -> float:
        """Of the pixels, that may differ from ours."""
        return SHARES.get(workload.name, workload.share)

    def call(self, name: str, *arguments: object) -> None:
        function = self.library[name]
        function.restype = ctypes.c_char_p
        if error := function(*arguments):
            raise RunError(error.decode())

    def median_ms(self, name: str, frames: int, *arguments: object) -> float:
        times = (ctypes.c_float * frames)()
        self.call(name, *arguments, frames, times)
        return float(statistics.median(times))

    def run(self, job: Job, frames: int) -> tuple[Image, Times]:
        result, wall = np.empty(job.output_size[::-1], np.uint8), ctypes.c_double()
        pictures = by_address(job.source), by_address(result)
        name = job.workload.name.encode()
        device = self.median_ms("time_workload", frames, name, *pictures, ctypes.byref(wall))
        return result, {self.name: device, self.wall_name: wall.value}

    def copy_ms(self, size: int, frames: int) -> float:
        return self.median_ms("time_copy", frames, ctypes.c_size_t(size))

    def upload_ms(self, size: int, with_download: bool) -> float:
        wall = ctypes.c_double()
        self.call("time_upload", ctypes.c_size_t(size), with_download, ctypes.byref(wall))
        return wall.value
