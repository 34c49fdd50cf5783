"""A piece of work given as runvx's arguments, beside the library calls that do the same."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from string import Template

import cv2
import numpy as np
import PIL

from contest import TRIAL_FRAMES, Entrant, Setting, Times, check_points, check_values, race
from operands import Operands, read_output
from runners import OpenCV, RunError, Runvx, time_calls
from workloads import Image

Call = Callable[[Operands], object]  # returns the checked output, or a tuple of them


@dataclass(frozen=True)
class Case:
    name: str
    arguments: str  # `$x` is an operand, and `>` marks an output to check
    opencv: Call | None = None
    # Peers round differently. This share of the values may be more than `levels` from ours.
    levels: float = 0
    share: float = 0
    amd: bool = True  # whether AMD's runvx has the kernel on a CPU
    numpy: Call | None = None
    amd_gives: Callable[[Operands], Image] | None = None  # if not what ours does
    pillow: Call | None = None
    seen_as: Callable[[Image], Image] = np.asarray  # what is checked of an output


def enter_runvx(program: Runvx, form: list[str], case: Case, operands: Operands) -> Entrant:
    words = [Template(word).substitute(operands.words) for word in case.arguments.split()]
    objects = [word.removeprefix(">") for word in words]
    paths = {
        index: operands.folder / f"output{index}{'-%d' if 'pyramid:' in word else ''}.raw"
        for index, word in enumerate(words)
        if word.startswith(">")
    }

    def trial() -> tuple[list[Image], float]:
        for stale in operands.folder.glob("output*"):
            stale.unlink()
        written = [f"{o}:WRITE,{paths[i]}" if i in paths else o for i, o in enumerate(objects)]
        rough_ms = program.time_frames(form + written, TRIAL_FRAMES)
        try:
            return [read_output(objects[i], path) for i, path in paths.items()], rough_ms
        except (OSError, ValueError, IndexError) as error:
            raise RunError(f"its output cannot be read: {error}") from error

    return Entrant(program.name, trial, partial(program.time_frames, form + objects))


def enter_library(name: str, call: Call, operands: Operands) -> Entrant:
    frame = partial(call, operands)

    def trial() -> tuple[list[Image], float]:
        operands.clear_outputs()
        try:
            result = frame()
        except cv2.error as error:
            raise RunError(str(error).strip()) from error
        outputs = [np.array(part) for part in (result if isinstance(result, tuple) else [result])]
        return outputs, time_calls(frame, TRIAL_FRAMES)

    return Entrant(name, trial, partial(time_calls, frame))


def race_case(
    case: Case, form: list[str], operands: Operands, setting: Setting, turn_ms: float
) -> Times:
    entrants = [enter_runvx(setting.ours, form, case, operands)]
    if setting.amd and case.amd:
        expected = [case.amd_gives(operands)] if case.amd_gives else None
        entrants.append(replace(enter_runvx(setting.amd, form, case, operands), expected=expected))
    libraries = {
        OpenCV.name: case.opencv,
        f"NumPy {np.__version__}": case.numpy,
        f"Pillow {PIL.__version__}": case.pillow,
    }
    for name, call in libraries.items():
        if call:
            entrants.append(enter_library(name, call, operands))
    compare = check_points if ">array:KEYPOINT" in case.arguments else check_values

    def check(ours: Image, theirs: Image) -> None:
        compare(case.seen_as(ours), case.seen_as(theirs), case.levels, case.share)

    return race(case.name, entrants, check, setting, turn_ms)
