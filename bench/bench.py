"""Times runvx beside OpenCV, Halide and ONNX Runtime, and beside the peers that variables name:
$AMD_RUNVX, $RELEASED_RUNVX, $OPENVX_MARK and $OPENCV_MARK are programs, and $HALIDE_APPS is a folder
that holds harris.so, unsharp.so, stencil_chain.so and nl_means.so, each with a function of that name.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

try:
    import cv2
except ImportError as error:
    sys.exit(f"bench: {error}; `scripts/setup bench` installs what is needed")

import cold
import formats
import graphs
import halide_section
import kernels
import mark
import networks
import process
import scaling
from contest import Setting
from runners import Runvx

SIZE = (1920, 1080)  # unless a section has its own
SECTIONS = {
    "graphs": graphs,
    "kernels": kernels,
    "formats": formats,
    "networks": networks,
    "process": process,
    "cold": cold,
    "scaling": scaling,
    "mark": mark,
    "halide": halide_section,
}


def parse_size(text: str) -> tuple[int, int]:
    width, height = map(int, text.split("x"))
    if min(width, height) < 64 or width % 2 or height % 2:
        raise argparse.ArgumentTypeError("the width and height must be even, and at least 64")
    return width, height


def parse_count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    listing = " ".join(f"{name}: {', '.join(section.ROWS)}." for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=listing)
    parser.add_argument("names", nargs="*", help="sections, or rows of them, as below (all)")
    parser.add_argument("--runvx", default="build/bin/runvx", help="the program under test")
    parser.add_argument("--device", default="cpu", help="its device (%(default)s)")
    parser.add_argument("--size", type=parse_size, help="(1920x1080; for halide, 1536x2560)")
    parser.add_argument("--rounds", type=parse_count, default=3, help="turns each (%(default)s)")
    parser.add_argument("--frames", type=parse_count, help="in a turn (as many as fit its time)")
    options = parser.parse_intermixed_args()
    known = set(SECTIONS).union(*(section.ROWS for section in SECTIONS.values()))
    if unknown := set(options.names) - known:
        parser.error(f"no section or row is called {', '.join(unknown)}; --help lists them")
    return options


def choose_rows(section: str, names: list[str]) -> list[str]:
    """Those that are named, or else all of a section that is."""
    rows: list[str] = SECTIONS[section].ROWS
    named = [row for row in rows if row in names]
    return named or (rows if section in names or not names else [])


def find_amd() -> Runvx | None:
    if path := shutil.which(os.environ.get("AMD_RUNVX", "")):
        return Runvx("AMD runvx", [path, "-affinity:CPU"])
    print("AMD runvx: skipped, since $AMD_RUNVX names no program")
    return None


def main() -> int:
    options = parse_options()
    threads = len(os.sched_getaffinity(0))
    cv2.setNumThreads(threads)
    os.environ["POCL_MAX_PTHREAD_COUNT"] = os.environ["HL_NUM_THREADS"] = str(threads)
    print(
        "{}x{}".format(*options.size or SIZE),
        f"device {options.device}, {threads} threads",
        sep=", ",
    )
    print("Times are medians. A ratio is the peer's time over runvx's: above 1, runvx is faster.")

    ours, amd = Runvx("runvx", [options.runvx, "--device", options.device]), find_amd()
    passed = True
    for name, section in SECTIONS.items():
        if rows := choose_rows(name, options.names):
            with tempfile.TemporaryDirectory() as folder:
                size = options.size or getattr(section, "SIZE", SIZE)
                setting = Setting(ours, amd, size, options.rounds, options.frames, Path(folder))
                passed &= section.run(rows, setting)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
