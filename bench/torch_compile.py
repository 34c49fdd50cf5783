"""Times pipelines on a GPU beside torch.compile. Both times are sums of kernels, without gaps."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from contest import Entrant, Setting, Times, measure_rows, print_table, race, with_faster_peer
from pipelines import PIPELINES, Size, Task, from_planes, to_planes
from runners import RunError, Runvx
from workloads import Image

ROWS = list(PIPELINES)
SIZE = (3840, 2160)
FRAMES = 20
STORES_BORDERS = {"torch.compile": False, "borders stored": True}


class Peer:
    def __init__(self, name: str, size: Size, stores_borders: bool) -> None:
        self.torch, self.pipeline = import_module("torch"), PIPELINES[name]
        self.function = import_module("torch_pipelines").compiled(name, stores_borders)
        self.clip = [list(map(self.upload, inputs)) for inputs in self.pipeline.clip(size)]
        self.state = [self.clip[0][0].float()] if self.pipeline.has_background else []

    def upload(self, image: Image) -> Any:
        """PyTorch has no arithmetic on uint16, but int16 wraps to the same bits."""
        planes = np.ascontiguousarray(to_planes(image))
        return self.torch.tensor(planes.view("i2") if image.dtype == "u2" else planes).cuda()

    def output(self) -> Image:
        results = [self.function(*inputs, *self.state) for inputs in self.clip]
        self.device_ms(1)  # the profiler is slow to start, and should do so while others compile
        planes = results[-1].cpu().numpy()
        return from_planes(planes.view("u2") if planes.dtype == "i2" else planes)

    def device_ms(self, frames: int) -> float:
        profiler = self.torch.profiler
        with profiler.profile(activities=[profiler.ProfilerActivity.CUDA]) as profile:
            for _ in range(frames):
                self.function(*self.clip[0], *self.state)
            self.torch.cuda.synchronize()
        kernels = [event for event in profile.events() if event.device_type.name == "CUDA"]
        if not kernels:
            raise RunError("PyTorch's profiler saw no kernel")
        return float(sum(kernel.time_range.elapsed_us() for kernel in kernels)) / 1000 / frames


peer = cache(Peer)  # each has a process of its own, which keeps it between calls
Choice = tuple[str, Size, bool]  # the arguments of Peer


def peer_output(choice: Choice) -> Image:
    try:
        return peer(*choice).output()
    except (RuntimeError, AssertionError) as error:  # the second, if it was built without CUDA
        raise RunError(str(error).strip().partition("\n")[0]) from None


def peer_ms(choice: Choice, frames: int) -> float:
    return peer(*choice).device_ms(frames)


class Compilers:
    """Starts each entrant's first frame at once, so that they all compile side by side."""

    def __init__(self, setting: Setting, stack: ExitStack) -> None:
        self.setting, self.stack = setting, stack
        self.outputs: list[Future[Image]] = []

    def enter(self, name: str, output: Future[Image], timer: Callable[[int], float]) -> Entrant:
        self.outputs.append(output)
        return Entrant(name, lambda: ([output.result()], 0), timer)

    def enter_runvx(self, row: str) -> Entrant:
        ours, task = self.setting.ours, Task(PIPELINES[row], self.setting.size, self.setting.folder)
        output = self.stack.enter_context(ThreadPoolExecutor(1)).submit(task.output, ours)
        return self.enter(ours.name, output, partial(ours.device_ms, task.arguments()))

    def enter_torch(self, row: str, name: str) -> Entrant:
        process = self.stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
        choice = row, self.setting.size, STORES_BORDERS[name]
        output = process.submit(peer_output, choice)
        return self.enter(name, output, lambda n: process.submit(peer_ms, choice, n).result())


def run(rows: list[str], ours: Runvx, folder: Path) -> bool:
    if not find_spec("torch"):
        print("torch.compile: skipped, since Python has no module `torch`")
        return True
    setting = Setting(ours, None, SIZE, 1, FRAMES, folder)  # a device's clock is steady
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"  # the peers already fill the processors
    with ExitStack() as stack:
        compilers = Compilers(setting, stack)
        theirs = {
            row: [compilers.enter_torch(row, name) for name in STORES_BORDERS] for row in rows
        }
        entrants = {row: [compilers.enter_runvx(row), *theirs[row]] for row in rows}
        wait(compilers.outputs)

        def measure(row: str) -> Times:
            return with_faster_peer(race(row, entrants[row], PIPELINES[row].check, setting, 0))

        results = measure_rows(rows, measure)
    print_table("{}x{}, device ms".format(*SIZE), results)
    return all(results.values())
