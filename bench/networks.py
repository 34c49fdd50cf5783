"""The section that times networks beside ONNX Runtime: those in the folder that $MODELS names."""

import os
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped, import-not-found, unused-ignore]

from contest import Entrant, Setting, Times, measure_rows, print_table, race
from runners import ROOT, RunError, Runvx, photograph, time_calls
from workloads import Image

FOLDER = Path(os.environ.get("MODELS") or ROOT / "samples").resolve()
ROWS = sorted(model.stem for model in FOLDER.glob("*.onnx"))
OPEN_SIDE = 224
TURN_MS = 800


def check_close(ours: Image, theirs: Image) -> None:
    """A result near 0 carries the rounding of the largest ones, in any runtime."""
    slack = 1e-4 * max(1, float(np.abs(theirs).max()))
    if ours.size != theirs.size or not np.allclose(ours.ravel(), theirs.ravel(), 1e-3, slack):
        raise RunError(f"its results are not within {slack:.2g} + 0.1% of ours")


def batch_of(count: int, width: int, height: int) -> Image:
    """A photograph as a network takes it, a little further to the left each time."""
    planes = (photograph("astronaut.png", (width, height)).transpose(2, 0, 1) - 115.0) / 58
    return np.stack([np.roll(planes, -i, axis=2) for i in range(count)]).astype(np.float32)


def enter_runvx(program: Runvx, model: Path, batch: Image, count: int, folder: Path) -> Entrant:
    """The batch is loaded once. The model has `count` outputs."""
    np.save(folder / "batch.npy", batch)
    (folder / "model.onnx").unlink(missing_ok=True)
    (folder / "model.onnx").symlink_to(model)
    names = [f"output{i}" for i in range(count)]
    dims = ",".join(map(str, batch.shape[::-1]))
    script = folder / "network.gdf"
    script.write_text(
        f"data batch = tensor:4,{{{dims}}},FLOAT32,0:init,batch.npy\n"
        f'let {", ".join(names)} = onnx("model.onnx", batch)\n'
        + "".join(f"write {name} {name}.npy\n" for name in names)
    )

    def trial() -> tuple[list[Image], float]:
        rough_ms = program.time_frames([str(script)], 3)
        program.execute(["-frames:1", str(script)])
        return [np.load(folder / f"{name}.npy") for name in names], rough_ms

    return Entrant(program.name, trial, partial(program.time_frames, [str(script)]))


def measure(setting: Setting, row: str) -> Times:
    model = FOLDER / f"{row}.onnx"
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    inputs = session.get_inputs()
    if len(inputs) != 1 or len(inputs[0].shape) != 4 or inputs[0].shape[1] != 3:
        raise RunError("it does not take one colour image")
    height, width = (side if isinstance(side, int) else OPEN_SIDE for side in inputs[0].shape[2:])
    batch = batch_of(1, width, height)

    frame = partial(session.run, None, {inputs[0].name: batch})
    peer = Entrant(
        "ONNX Runtime", lambda: (frame(), time_calls(frame, 3)), partial(time_calls, frame)
    )
    ours = enter_runvx(setting.ours, model, batch, len(session.get_outputs()), setting.folder)
    return race(row, [ours, peer], check_close, setting, TURN_MS)


def run(rows: list[str], setting: Setting) -> bool:
    results = measure_rows(rows, partial(measure, setting))
    print_table("networks, ms", results)
    return all(results.values())
