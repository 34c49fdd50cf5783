"""Calls a pipeline that Halide compiled ahead of time into a shared library."""

import ctypes
from ctypes import POINTER, c_int32, c_uint8, c_uint16, c_uint64, c_void_p
from functools import partial
from pathlib import Path

import numpy as np

from runners import RunError
from workloads import Frame, Image

CACHE_LINE = 64
TYPE_CODES = "iuf"  # NumPy's kinds, in Halide's order
M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4


class Buffer(ctypes.Structure):
    """A halide_buffer_t. Each of its axes is a start, an extent, a stride and flags."""

    _fields_ = (
        ("device", c_uint64),
        ("device_interface", c_void_p),
        ("host", c_void_p),
        ("flags", c_uint64),
        ("type_code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("dimensions", c_int32),
        ("axes", POINTER(c_int32)),
        ("padding", c_void_p),
    )


def by_address(array: Image, inset: int = 0) -> object:
    """Leaves out `inset` pixels on each side. The caller keeps the array alive."""
    part = array[..., inset : array.shape[-2] - inset, inset : array.shape[-1] - inset]
    axes: list[int] = []
    for start, extent, stride in zip((inset, inset, 0), part.shape[::-1], part.strides[::-1]):
        axes += [start, extent, stride // part.itemsize, 0]
    element = TYPE_CODES.index(part.dtype.kind), 8 * part.itemsize, 1
    table = (c_int32 * len(axes))(*axes)
    return ctypes.byref(Buffer(0, None, part.ctypes.data, 0, *element, part.ndim, table))


def aligned(array: Image) -> Image:
    """A copy that starts on a cache line, as Halide's own buffers do."""
    room = np.empty(array.nbytes + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    copy = room[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def keep_freed_memory() -> None:
    """Halide allocates its temporaries in each frame, and would pay for fresh pages each time."""
    libc = ctypes.CDLL(None)
    libc.mallopt(M_MMAP_MAX, 0)
    libc.mallopt(M_TRIM_THRESHOLD, -1)


class Library:
    def __init__(self, path: Path, function: str) -> None:
        try:
            self.function = ctypes.CDLL(str(path.resolve()))[function]
        except (OSError, AttributeError) as error:
            raise RunError(str(error)) from error

    def call(self, *arguments: object) -> None:
        if status := self.function(*arguments):
            raise RunError(f"it returns {status}")

    def bind(self, *arguments: object) -> Frame:
        return partial(self.call, *arguments)
