"""The inputs and outputs of a case, as arrays for OpenCV and as descriptions for runvx."""

import re
from pathlib import Path

import cv2
import numpy as np

from runners import photograph
from workloads import Image

LEVELS = 4  # of a pyramid
CLASSES = 21  # scores for each place, as in a segmentation network
PATCH = 16  # the side of a template
SIDE = 512  # of a square matrix
KEYPOINT_WORDS = 7
PIXELS = {"U008": "u1", "U016": "u2", "S016": "i2", "U032": "u4", "S032": "i4", "F032": "f4"}
PIXELS |= {"RGB2": "3u1", "RGBA": "4u1", "RGB4": "3u2", "F332": "3f4"}
ELEMENTS = {"UINT8": "u1", "INT16": "i2", "FLOAT32": "f4"}


class Operands:
    """An array `x` here is `$x` in a case's arguments."""

    def __init__(self, size: tuple[int, int], folder: Path) -> None:
        self.folder, self.size = folder, size
        self.words = {"w": str(size[0]), "h": str(size[1])}
        for name, sign in (("inner", -1), ("outer", 1)):
            self.words[f"{name}_w"] = str(size[0] + sign * 64)
            self.words[f"{name}_h"] = str(size[1] + sign * 32)
        self.words["half_size"] = f"{size[0] // 2},{size[1] // 2}"
        self.make_images()
        self.make_formats()
        self.make_pyramids()
        self.make_tensors()
        self.make_outputs()

    def read_from(self, name: str, description: str, array: Image) -> Image:
        array.tofile(self.folder / f"{name}.raw")
        # Every peer loads an image once; `read` would bring it in again for each frame.
        verb = "INIT" if description.startswith("image") else "READ"
        self.words[name] = f"{description}:{verb},{self.folder / name}.raw"
        return array

    def image(self, name: str, pixels: str, array: Image) -> Image:
        return self.read_from(name, f"image:{array.shape[1]},{array.shape[0]},{pixels}", array)

    def tensor(self, name: str, array: Image) -> Image:
        return self.read_from(name, describe_tensor(array), array)

    def make_images(self) -> None:
        self.a = self.image("a", "U008", photograph("cat.png", self.size))
        self.b = self.image("b", "U008", np.roll(self.a, (1, 3), (0, 1)))  # the camera has panned
        self.c = self.image("c", "U008", ~self.a)
        self.rgb = self.image("rgb", "RGB2", photograph("cat-on-green.png", self.size))
        self.gx = self.image("gx", "S016", cv2.Sobel(self.a, cv2.CV_16S, 1, 0))
        self.gy = self.image("gy", "S016", cv2.Sobel(self.a, cv2.CV_16S, 0, 1))
        self.mask = self.image("mask", "U008", np.where(self.a > 128, 255, 0).astype(np.uint8))
        self.patch = self.image("patch", "U008", self.a[32:, 32:][:PATCH, :PATCH].copy())
        gamma = np.sqrt(np.arange(256) * 255).astype(np.uint8)
        self.lut = self.read_from("lut", "lut:UINT8,256", gamma)

        x, y = np.meshgrid(*(np.arange(extent, dtype=np.float32) for extent in self.size))
        lens = np.dstack([x * 0.9375 + 8 + 4 * np.sin(y / 64), y * 0.9375 + 8 + 4 * np.sin(x / 64)])
        self.read_from("lens", "remap:{0},{1},{0},{1}".format(*self.size), lens)
        self.lens = cv2.convertMaps(lens[..., 0], lens[..., 1], cv2.CV_16SC2)

        self.points = cv2.goodFeaturesToTrack(self.a, 500, 0.01, 10)
        records = np.zeros((len(self.points), KEYPOINT_WORDS), np.int32)
        records[:, :2], records[:, 5] = self.points[:, 0], 1
        self.read_from("points", "array:KEYPOINT,500", records)
        self.strongest_corner = float(cv2.cornerHarris(self.a, 3, 3, 0.04).max())

    def make_formats(self) -> None:
        """`of["RGB4"]` is `$RGB4`, and `next_of["RGB4"]` is `$next_RGB4`, the frame after it."""
        deep, real = self.rgb.astype(np.uint16) * 257, self.rgb.astype(np.float32) / 255
        self.of = {"U008": self.a, "S016": self.gx, "RGB2": self.rgb, "RGB4": deep, "F332": real}
        self.of["U016"], self.of["F032"] = deep[..., 0].copy(), real[..., 0].copy()
        self.of["RGBA"] = np.dstack([self.rgb, self.a])
        self.next_of = {name: np.roll(array, (1, 3), (0, 1)) for name, array in self.of.items()}
        for name in self.of:
            self.image(name, name, self.of[name])
            self.image(f"next_{name}", name, self.next_of[name])

        self.bayer = self.image("bayer", "U016", sensor_readout(self.size))
        self.of["NV12"] = to_nv12(self.rgb)
        self.read_from("NV12", "image:{},{},NV12".format(*self.size), self.of["NV12"])

    def make_pyramids(self) -> None:
        for name, level in (("pyramid_a", self.a), ("pyramid_b", self.b)):
            for index in range(LEVELS):
                level.tofile(self.folder / f"{name}{index}.raw")
                level = cv2.pyrDown(level)
            self.words[name] = (
                f"{self.describe_pyramid(LEVELS, 'U008')}:READ,{self.folder / name}%d.raw"
            )
        self.words["pyramid"] = self.describe_pyramid(LEVELS, "U008")
        self.words["detail"] = self.describe_pyramid(1, "S016")
        self.small = self.image("small", "U008", cv2.pyrDown(self.a))
        self.residue = cv2.subtract(self.a, cv2.pyrUp(self.small), dtype=cv2.CV_16S)
        self.residue.tofile(self.folder / "residue0.raw")
        self.words["residue"] = f"{self.words['detail']}:READ,{self.folder}/residue%d.raw"

    def describe_pyramid(self, levels: int, pixels: str) -> str:
        return f"pyramid:{levels},half,{self.size[0]},{self.size[1]},{pixels}"

    def make_tensors(self) -> None:
        random = np.random.default_rng(1).random
        self.ta = self.tensor("ta", self.a)
        self.fa = self.tensor("fa", self.a.astype(np.float32))
        self.fb = self.tensor("fb", self.b.astype(np.float32))
        self.square = self.tensor("square", random((SIDE, SIDE), np.float32))
        self.scores = self.tensor("scores", random((1, CLASSES, *self.small.shape), np.float32))

    def make_outputs(self) -> None:
        self.outputs: list[Image] = []
        self.made: dict[tuple[object, ...], Image] = {}
        shape = self.a.shape
        self.u8, self.spare_u8 = (self.output("u8", shape, "U008") for _ in range(2))
        self.s16, self.spare_s16 = (self.output("s16", shape, "S016") for _ in range(2))
        self.half = self.output("half", self.small.shape, "U008")
        self.reduced = self.output("reduced", (shape[0] * 2 // 3, shape[1] * 2 // 3), "U008")
        self.rgba = self.output("rgba", shape, "RGBA")
        self.matches = self.output("matches", (shape[0] - PATCH + 1, shape[1] - PATCH + 1), "S016")
        self.match_scores = np.zeros(self.matches.shape, np.float32)
        self.column_sums = np.zeros((1, shape[1]), np.float32)
        self.f32, self.fx, self.fy = (np.zeros(shape, np.float32) for _ in range(3))
        self.turned = np.zeros(shape[::-1], np.float32)
        self.product = np.zeros_like(self.square)
        self.sums = np.zeros((shape[0] + 1, shape[1] + 1), np.int32)
        self.i420 = np.zeros((shape[0] * 3 // 2, shape[1]), np.uint8)
        self.classes = np.zeros((1, *self.small.shape), np.intp)
        self.class_plane = np.zeros((1, 1, *self.small.shape), np.int32)
        self.lower_levels = [cv2.pyrDown(self.small)]
        self.lower_levels.append(cv2.pyrDown(self.lower_levels[0]))
        self.outputs += [self.f32, self.turned, self.product, *self.lower_levels]
        for name in ("f32", "turned", "product", "column_sums"):
            self.words[name] = describe_tensor(getattr(self, name))
        self.words["t8"] = describe_tensor(self.u8)

    def output(self, name: str, shape: tuple[int, ...], pixels: str) -> Image:
        self.words[name] = f"image:{shape[1]},{shape[0]},{pixels}"
        self.outputs.append(np.zeros(shape, PIXELS[pixels]))
        return self.outputs[-1]

    def out(self, pixels: str, size: tuple[int, int] | None = None, key: str = "") -> Image:
        """An output of the usual size, or another, that is made once for each key."""
        width, height = size or self.size
        if (index := (pixels, width, height, key)) not in self.made:
            self.made[index] = np.zeros((height, width), PIXELS[pixels])
            self.outputs.append(self.made[index])
        return self.made[index]

    def clear_outputs(self) -> None:
        for output in self.outputs:
            output.fill(0)


def sensor_readout(size: tuple[int, int]) -> Image:
    """A photograph as a 12-bit RGGB sensor would see it."""
    colours = np.add.outer(np.arange(size[1]) % 2, np.arange(size[0]) % 2)
    soft = cv2.GaussianBlur(photograph("astronaut.png", size), (0, 0), 4)  # no aliasing
    scene = (soft / 255) ** 2.2 / [1.9, 1, 1.6]
    light = np.take_along_axis(scene, colours[..., None], 2)[..., 0]
    return np.array(300 + 3000 * light, np.uint16)


def to_nv12(rgb: Image) -> Image:
    height, width = rgb.shape[:2]
    planar = cv2.cvtColor(rgb, cv2.COLOR_RGB2YUV_I420)
    luma, chroma = planar[:height], planar[height:].reshape(2, -1)
    return np.vstack([luma, chroma.T.reshape(-1, width)])


def describe_tensor(array: Image) -> str:
    element = next(name for name, dtype in ELEMENTS.items() if array.dtype == dtype)
    return f"tensor:{array.ndim},{{{','.join(map(str, array.shape[::-1]))}}},{element},0"


def first_frame(path: Path, dtype: str, width: int, height: int) -> Image:
    values = np.fromfile(path, dtype, width * height)
    return values.reshape(height, width, *values.shape[1:])


def read_output(description: str, path: Path) -> Image:
    """What runvx wrote for an object: the last level of a pyramid, the luma of an IYUV image."""
    match re.split("[:,{}]+", description):
        case ["image", width, height, pixels]:
            return first_frame(path, PIXELS.get(pixels, "u1"), int(width), int(height))
        case ["pyramid", levels, _, width, height, pixels]:
            last = int(levels) - 1
            extents = (-(-int(extent) >> last) for extent in (width, height))
            return first_frame(path.with_name(path.name % last), PIXELS[pixels], *extents)
        case ["tensor", "2", width, height, element, _]:
            return first_frame(path, ELEMENTS[element], int(width), int(height))
        case ["tensor", "4", width, height, planes, "1", element, _]:
            return first_frame(path, ELEMENTS[element], int(width), int(height) * int(planes))
        case ["array", "KEYPOINT", _]:
            records = np.fromfile(path, np.int32).reshape(-1, KEYPOINT_WORDS)
            return records[records[:, 5] != 0, :2]
        case ["distribution", bins, *_]:
            return np.fromfile(path, np.uint32, int(bins))
        case ["scalar", *_]:
            return np.array(float(path.read_text().split()[0]))
    raise ValueError(description)
