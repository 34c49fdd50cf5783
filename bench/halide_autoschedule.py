"""Has Halide schedule and compile a pipeline. That can take minutes, so build/ keeps the result."""

import hashlib
import os
import subprocess
from importlib.metadata import version
from inspect import getsource
from pathlib import Path
from typing import Any

import halide as hl  # type: ignore[import-untyped, import-not-found, unused-ignore]
import numpy as np

import formulas
import halide_pipelines
from halide_library import CACHE_LINE, Library
from pipelines import Task, to_planes
from runners import ROOT, RunError
from workloads import Image

AUTOSCHEDULER = "Adams2019"
FOLDER = ROOT / "build" / "bench" / "halide"


def fix_layout(buffer: Any, extents: tuple[int, ...]) -> None:
    """runvx knows its sizes when it compiles, so Halide is told them too."""
    stride = 1
    for axis, extent in enumerate(extents):
        buffer.dim(axis).set_bounds(0, extent).set_stride(stride).set_estimate(0, extent)
        stride *= extent
    buffer.set_host_alignment(CACHE_LINE)


def parameter_like(planes: Image) -> Any:
    element = hl.Float if planes.dtype.kind == "f" else hl.UInt
    parameter = hl.ImageParam(element(8 * planes.itemsize), planes.ndim)
    fix_layout(parameter, planes.shape[::-1])
    return parameter


def build(task: Task, threads: int, path: Path) -> None:
    inputs = [to_planes(image) for image in task.clip[0]]
    if task.pipeline.has_background:
        inputs.append(inputs[0].astype(np.float32))
    parameters = [parameter_like(planes) for planes in inputs]
    outputs = getattr(halide_pipelines, task.pipeline.name)(task.size, *parameters)
    for output in outputs:
        extents = (*task.size, 3)[: output.dimensions()]
        fix_layout(output.output_buffer(), extents)
        output.set_estimates([(0, extent) for extent in extents])
        for axis, extent in zip(output.args(), extents):
            output.bound(axis, 0, extent)

    hl.load_plugin(str(next(Path(hl.install_dir()).glob("lib*/libautoschedule_adams2019.*"))))
    pipeline, target = hl.Pipeline(outputs), hl.get_host_target()
    options = hl.AutoschedulerParams(AUTOSCHEDULER, {"parallelism": str(threads)})
    schedule = pipeline.apply_autoscheduler(target, options).schedule_source
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".schedule").write_text(schedule)
    compiled = path.with_suffix(".o")
    pipeline.compile_to_object(str(compiled), parameters, task.pipeline.name, target)
    subprocess.run(["cc", "-shared", "-pthread", compiled, "-o", path], check=True)


def autoschedule(task: Task) -> Library:
    name, threads = task.pipeline.name, len(os.sched_getaffinity(0))
    sources = getsource(formulas), getsource(halide_pipelines), Path(__file__).read_text()
    key = repr((sources, task.size, threads, version("halide"), hl.get_host_target()))
    path = FOLDER / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.so"
    if not path.exists():
        print(f"{name}: {AUTOSCHEDULER} is looking for a schedule", flush=True)
        try:
            build(task, threads, path)
        except (hl.HalideError, OSError, subprocess.CalledProcessError) as error:
            raise RunError(str(error).strip()) from error
    return Library(path, name)
