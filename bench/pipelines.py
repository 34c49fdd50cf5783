"""The scripts in workloads/ that other compilers are given too, with their inputs and checks."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from contest import check_values
from operands import read_output, sensor_readout, to_nv12
from runners import Runvx, photograph, script
from workloads import Image

Size = tuple[int, int]
Clip = list[list[Image]]  # the inputs of each frame


@dataclass(frozen=True)
class Pipeline:
    name: str
    clip: Callable[[Size], Clip]
    pixels: str  # of each input
    output: str  # the format of an image of the same size, or a whole description
    # Peers fuse and reorder float operations. This share may be more than `levels` from ours.
    levels: float = 0
    share: float = 0
    has_background: bool = False  # peers keep it for the next frame; it starts as the first

    def check(self, ours: Image, theirs: Image) -> None:
        check_values(ours, theirs, self.levels, self.share, margin=0)


def floats(size: Size) -> Clip:
    """No pixel is black, since sharpen divides by its brightness."""
    return [[(photograph("astronaut-noisy.png", size) + np.float32(1)) / 256]]


def deep(size: Size) -> Clip:
    return [[photograph("cat.png", size) * np.uint16(257)]]


def bayer(size: Size) -> Clip:
    return [[sensor_readout(size)]]


def two_views(size: Size) -> Clip:
    return [[photograph(name, size) for name in ("cat.png", "cat-from-right.png")]]


def panning(size: Size) -> Clip:
    picture = photograph("astronaut.png", size)
    return [[np.roll(picture, 5 * frame, axis=1)] for frame in range(3)]


def video(size: Size) -> Clip:
    return [[to_nv12(photograph("astronaut.png", size))]]


PIPELINES = {
    pipeline.name: pipeline
    for pipeline in (
        Pipeline("corners", floats, "F332", "F032", 1e-6),
        Pipeline("sharpen", floats, "F332", "F332", 1e-5),
        Pipeline("chain", deep, "U016", "U016"),
        Pipeline("denoise", floats, "F332", "F332", 1e-5),
        Pipeline("camera", bayer, "U016", "RGB2"),
        Pipeline("stereo", two_views, "U008", "U008"),
        Pipeline("motion", panning, "RGB2", "U008", share=1e-5, has_background=True),
        Pipeline("letterbox", video, "NV12", "tensor:4,{640,640,3,1},FLOAT32,0", 1.5 / 255),
    )
}


def to_planes(image: Image) -> Image:
    """Peers get colour in planes, which suits them best. Ours stays interleaved."""
    return image.transpose(2, 0, 1) if image.ndim == 3 else image


def from_planes(planes: Image) -> Image:
    return planes.transpose(1, 2, 0) if planes.ndim == 3 else planes


class Task:
    """A pipeline at one size, with its clip in files for runvx."""

    def __init__(self, pipeline: Pipeline, size: Size, folder: Path) -> None:
        self.pipeline, self.size, self.clip = pipeline, size, pipeline.clip(size)
        self.paths = [folder / f"{pipeline.name}{i}.raw" for i in range(len(self.clip[0]))]
        for path, frames in zip(self.paths, zip(*self.clip)):
            np.stack(frames).tofile(path)

    def describe(self, pixels: str) -> str:
        return pixels if ":" in pixels else "image:{},{},{}".format(*self.size, pixels)

    def arguments(self, verb: str = "INIT") -> list[str]:
        """INIT loads the first frame, once."""
        inputs = [f"{self.describe(self.pipeline.pixels)}:{verb},{path}" for path in self.paths]
        return [script(self.pipeline.name), *inputs, self.describe(self.pipeline.output)]

    def output(self, program: Runvx) -> Image:
        """Of the clip's last frame."""
        *others, result = self.arguments("READ")
        stem, frames = self.paths[0].with_suffix(""), len(self.clip)
        program.execute([f"-frames:{frames}", *others, f"{result}:WRITE,{stem}-%d.raw"])
        return read_output(result, Path(f"{stem}-{frames - 1}.raw"))
