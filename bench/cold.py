"""The section that times first runs of samples, with every cache empty, beside $RELEASED_RUNVX."""

import os
import shutil
import tempfile
from functools import partial

from contest import Entrant, Setting, Times, check_values, measure_rows, print_table, race
from runners import ROOT, Runvx, time_calls

SAMPLES = "canny despeckle edges greenscreen motion segmentation skin tracker unsharp"
ROWS = [f"cold/{sample}" for sample in SAMPLES.split()]
CACHES = ["XDG_CACHE_HOME", "RUNVX_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"]


def first_run_ms(program: Runvx, sample: str, setting: Setting, _frames: int) -> float:
    """A sample compares its results with goldens, and fails if they differ."""
    with tempfile.TemporaryDirectory(dir=setting.folder) as folder:
        caches = [f"{variable}={folder}/{variable}" for variable in CACHES]
        cold = Runvx(program.name, ["env", *caches, *program.command])
        return time_calls(partial(cold.execute, [str(ROOT / "samples" / f"{sample}.gdf")]), 1)


def measure(programs: list[Runvx], setting: Setting, row: str) -> Times:
    sample = row.removeprefix("cold/")
    entrants = [
        Entrant(program.name, lambda: ([], 0), partial(first_run_ms, program, sample, setting))
        for program in programs
    ]
    return race(row, entrants, check_values, setting, 0)


def run(rows: list[str], setting: Setting) -> bool:
    programs = [setting.ours]
    if path := shutil.which(os.environ.get("RELEASED_RUNVX", "")):
        programs.append(Runvx("the release", [path, *setting.ours.command[1:]]))
    else:
        print("the release: skipped, since $RELEASED_RUNVX names no program")
    results = measure_rows(rows, partial(measure, programs, setting))
    print_table("first run, ms", results)
    return all(results.values())
