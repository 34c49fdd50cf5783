"""The programs that are timed, behind one interface."""

import re
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from workloads import Frame, Image, Workload

ROOT = Path(__file__).resolve().parent.parent


class RunError(Exception):
    """A program could not run a workload."""


@dataclass(frozen=True)
class Job:
    workload: Workload
    source: Image
    folder: Path  # holds the source as input.raw

    @property
    def output_size(self) -> tuple[int, int]:
        return self.workload.output_size or (self.source.shape[1], self.source.shape[0])


def photograph(name: str, size: tuple[int, int]) -> Image:
    """Mirrors a photograph across the frame, which keeps its detail at any size."""
    picture = cv2.imread(str(ROOT / "samples" / name), cv2.IMREAD_UNCHANGED)
    assert picture is not None
    if picture.ndim == 3:
        picture = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
    width, height = size
    tiled = cv2.copyMakeBorder(picture, 0, height, 0, width, cv2.BORDER_REFLECT)
    return np.ascontiguousarray(tiled[:height, :width])


def prepare(workload: Workload, size: tuple[int, int], folder: Path) -> Job:
    source = photograph(workload.picture, size)
    source.tofile(folder / "input.raw")
    return Job(workload, source, folder)


def time_calls(frame: Frame, count: int) -> float:
    """The median, in milliseconds."""
    times = []
    for _ in range(count):
        start = time.perf_counter()
        frame()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def script(name: str) -> str:
    return str(ROOT / "bench" / "workloads" / f"{name}.gdf")


def reported_median(output: str) -> float:
    found = re.search(r"csv,OVERALL,.*\(median ([0-9.]+)\)", output)
    if not found:
        raise RunError("it printed no median")
    return max(float(found[1]), 0.001)  # the least that it can print


def reported_device_ms(output: str) -> float:
    found = re.search(r"> device time: median ([0-9.]+) ms", output)
    if not found:
        raise RunError("it printed no device time")
    return float(found[1])


class Runner(Protocol):
    name: str

    def output(self, job: Job) -> Image: ...

    def median_ms(self, job: Job, frames: int) -> float: ...


@dataclass
class Runvx:
    """Ours or AMD's: they take the same arguments and print the same timing line."""

    name: str
    command: list[str]

    def run(self, job: Job, frames: str, output_suffix: str = "") -> str:
        height, width = job.source.shape[:2]
        pixels = "RGB2" if job.source.ndim == 3 else "U008"
        arguments = [
            f"-frames:{frames}",
            script(job.workload.name),
            f"image:{width},{height},{pixels}:INIT,{job.folder / 'input.raw'}",
            f"image:{job.output_size[0]},{job.output_size[1]},U008{output_suffix}",
        ]
        return self.execute(arguments)

    def execute(self, arguments: list[str]) -> str:
        done = subprocess.run(self.command + arguments, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            last_words = (done.stderr or done.stdout).strip().rpartition("\n")[2]
            raise RunError(f"exit status {done.returncode}: {last_words}")
        return done.stdout

    def output(self, job: Job) -> Image:
        path = job.folder / "output.raw"
        path.unlink(missing_ok=True)
        self.run(job, "1", f":WRITE,{path}")
        return np.fromfile(path, np.uint8).reshape(job.output_size[::-1])

    def median_ms(self, job: Job, frames: int) -> float:
        return reported_median(self.run(job, f"{frames},loop"))

    def time_frames(self, arguments: list[str], frames: int) -> float:
        return reported_median(self.execute([f"-frames:{frames},loop", *arguments]))

    def device_ms(self, arguments: list[str], frames: int) -> float:
        output = self.execute(["-dump-profile", f"-frames:{frames},loop", *arguments])
        return reported_device_ms(output)


@dataclass
class OpenCV:
    name: str = f"OpenCV {cv2.getVersionString()}"

    def output(self, job: Job) -> Image:
        result = np.zeros(job.output_size[::-1], np.uint8)
        job.workload.opencv(job.source, result)()
        return result

    def median_ms(self, job: Job, frames: int) -> float:
        frame = job.workload.opencv(job.source, np.zeros(job.output_size[::-1], np.uint8))
        return time_calls(frame, frames)
