"""The section that runs openvx-mark on the library beside runvx, and opencv-mark as its peer.

$OPENVX_MARK and $OPENCV_MARK name the programs. Neither keeps its outputs; each checks its own.
"""

import csv
import os
import shutil
from functools import partial
from pathlib import Path

from contest import (
    TRIAL_FRAMES,
    Entrant,
    Setting,
    Times,
    check_values,
    measure_rows,
    print_table,
    race,
)
from runners import RunError, Runvx

COMMON_KERNELS = """
    Box3x3 Gaussian3x3 Sobel3x3 Median3x3 Erode3x3 Dilate3x3 CustomConvolution
    ColorConvert_RGB2IYUV ChannelExtract ChannelCombine ConvertDepth WarpAffine ScaleImage_Half
    ScaleImage_Double WarpPerspective Remap And Or Xor Not AbsDiff Add Subtract Multiply Histogram
    EqualizeHist MeanStdDev MinMaxLoc IntegralImage Magnitude Phase TableLookup Threshold_Binary
    Threshold_Range WeightedAverage GaussianPyramid LaplacianPyramid HalfScaleGaussian
    CannyEdgeDetector HarrisCorners FastCorners
"""
ROWS = [f"mark/{kernel}" for kernel in COMMON_KERNELS.split()]
TURN_MS = 100


def median_ms(program: Runvx, kernel: str, setting: Setting, frames: int) -> float:
    report = setting.folder / "benchmark_results.csv"
    report.unlink(missing_ok=True)
    width, height = setting.size
    options = f"--kernel {kernel} --width {width} --height {height} --iterations {frames}"
    program.execute([*options.split(), "--format", "csv", "--output-dir", str(setting.folder)])
    lines = report.read_text().splitlines() if report.exists() else []
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        if row["supported"] == row["verified"] == "true":
            return float(row["median_ms"])
    raise RunError("it lacks the kernel, or its own check of the result failed")


def enter(program: Runvx, kernel: str, setting: Setting) -> Entrant:
    timer = partial(median_ms, program, kernel, setting)
    return Entrant(program.name, lambda: ([], timer(TRIAL_FRAMES)), timer)


def run(rows: list[str], setting: Setting) -> bool:
    ours, theirs = (
        shutil.which(os.environ.get(name, "")) for name in ("OPENVX_MARK", "OPENCV_MARK")
    )
    if not ours or not theirs:
        print("openvx-mark: skipped, since $OPENVX_MARK or $OPENCV_MARK names no program")
        return True
    runvx, _, device = setting.ours.command
    library = Path(shutil.which(runvx) or runvx).resolve().parent.parent / "lib"
    programs = [
        Runvx("runvx", ["env", f"LD_LIBRARY_PATH={library}", f"RUNVX_DEVICE={device}", ours]),
        Runvx("opencv-mark", [theirs]),
    ]

    def measure(row: str) -> Times:
        entrants = [enter(program, row.removeprefix("mark/"), setting) for program in programs]
        return race(row, entrants, check_values, setting, TURN_MS)

    results = measure_rows(rows, measure)
    print_table("openvx-mark, ms", results)
    return all(results.values())
