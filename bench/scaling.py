"""The section that shows how runvx's memory and time grow with frames, pixels, nodes and files."""

import os
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2

from contest import Setting, Times, measure_rows
from process import CLIP_FRAMES, compare_with_golden
from runners import Runvx, photograph, prepare, script, time_calls
from workloads import WORKLOADS

TIMED_FRAMES = 30
# A child's peak starts at its parent's size, so a small process stands in between.
PRINT_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

Peaks = dict[str, float]  # megabytes, by the number of frames


def memory(setting: Setting) -> Peaks:
    """Reads and compares every frame. Black has no edges, and a black clip takes no disk."""
    width, height = (extent // 2 for extent in setting.size)
    short = setting.frames or CLIP_FRAMES
    clip, image = setting.folder / "black.raw", f"image:{width},{height},U008"
    clip.touch()
    os.truncate(clip, width * height * short * 10)
    arguments = [script("edges"), f"{image}:READ,{clip}", f"{image}:COMPARE,{clip}"]
    compare_with_golden(setting.ours, ["-frames:1", *arguments], 1)  # the compiler's peak is higher

    watched = Runvx("runvx", [sys.executable, "-S", "-c", PRINT_PEAK, *setting.ours.command])
    peaks = {
        n: int(watched.execute([f"-frames:{n}", *arguments])) / 1024 for n in (short, short * 10)
    }
    print(f"\n{f'edges at {width}x{height}':<28}{'peak MB':>12}{'growth':>12}")
    for frames, peak in peaks.items():
        print(f"{f'{frames} frames':<28}{peak:12.1f}{peak / peaks[short]:11.2f}x")
    return {str(frames): peak for frames, peak in peaks.items()}


def pixels(setting: Setting) -> Times:
    edges = WORKLOADS["edges"]
    print(f"\n{'edges':<28}{'ms a frame':>12}{'ns a pixel':>12}")
    times = {}
    for halves in (1, 2, 4, 8):
        width, height = (extent * halves // 2 for extent in setting.size)
        job, label = prepare(edges, (width, height), setting.folder), f"{width}x{height}"
        turns = (
            setting.ours.median_ms(job, setting.frames or TIMED_FRAMES)
            for _ in range(setting.rounds)
        )
        times[label] = ms = statistics.median(turns)
        print(f"{label:<28}{ms:12.3f}{ms * 1e6 / (width * height):12.3f}")
    return times


def chain(length: int) -> str:
    links = [f"link{index}" for index in range(1, length)]
    lines = [f"data {link} = image-virtual:0,0,U008\n" for link in links]
    lines += [f"node gaussian_3x3 {a} {b}\n" for a, b in zip(["$1", *links], [*links, "$2"])]
    return "".join(lines)


def nodes(setting: Setting) -> Times:
    prepare(WORKLOADS["edges"], setting.size, setting.folder)
    path, image = setting.folder / "chain.gdf", "image:{},{},U008".format(*setting.size)
    arguments = [str(path), f"{image}:READ,{setting.folder / 'input.raw'}", image]
    print(
        f"\n{'a chain of gaussian_3x3':<28}{'ms a frame':>12}{'ms a node':>12}{'ms to start':>12}"
    )
    times = {}
    for length in (1, 4, 16, 64):
        path.write_text(chain(length))
        turns = (
            setting.ours.time_frames(arguments, setting.frames or TIMED_FRAMES)
            for _ in range(setting.rounds)
        )
        times[str(length)] = ms = statistics.median(turns)
        start_ms = time_calls(partial(setting.ours.time_frames, arguments, 1), setting.rounds)
        print(f"{length:<28}{ms:12.3f}{ms / length:12.3f}{start_ms:12.0f}")
    return times


def tiles(count: int) -> str:
    """Each is written, and then read both alone and as a part of the whole."""
    lines = [f"data a = uniform-image:1,1,U008,0\ndata row = image:{count},1,U008\n"]
    lines += [
        f"data t{i} = image-from-roi:row,rect{{{i};0;{i + 1};1}}\nnode not a t{i}\n"
        f"data o{i} = image:1,1,U008\nnode not t{i} o{i}\n"
        f"data m{i} = scalar:FLOAT32,0\nnode mean_stddev row m{i}\n"
        for i in range(count)
    ]
    return "".join(lines)


def delays(count: int) -> str:
    lines = ["data a = image:1,1,U008\n"]
    lines += [f"data d{i} = delay:a,2\ngraph auto-age d{i}\n" for i in range(count + 1)]
    lines += [f"node not d{i}[-1] d{i + 1}[0]\n" for i in range(count)]
    return "".join(lines)


def time_command(setting: Setting, *arguments: str) -> float:
    runvx = Runvx("runvx", setting.ours.command[:1])
    return time_calls(partial(runvx.execute, list(arguments)), setting.rounds)


def time_check(write: Callable[[int], str], setting: Setting, folder: Path, scale: int) -> float:
    (folder / "large.gdf").write_text(write(1000 * scale))
    return time_command(setting, "check", str(folder / "large.gdf"))


def time_folders(setting: Setting, folder: Path, scale: int) -> float:
    for index in range(500 * scale):
        (folder / str(index)).mkdir()
        (folder / str(index) / "test.gdf").touch()
        (folder / str(index) / "runvx.ini").write_text("[case one]\nscript = test.gdf\n")
    return time_command(setting, "test", "--list", str(folder))


def time_cases(setting: Setting, folder: Path, scale: int) -> float:
    cases = (f"[case {index}]\nscript = test.gdf\n" for index in range(2000 * scale))
    (folder / "runvx.ini").write_text("".join(cases))
    (folder / "test.gdf").touch()
    return time_command(setting, "test", "--list", str(folder))


def time_hough(setting: Setting, folder: Path, scale: int) -> float:
    width, height = (round(extent * (scale / 10) ** 0.5) for extent in setting.size)
    cv2.Canny(photograph("astronaut.png", (width, height)), 80, 160).tofile(folder / "edges.raw")
    image = f"image:{width},{height},U008:INIT,{folder / 'edges.raw'}"
    return setting.ours.time_frames([script("hough"), image], setting.rounds)


GROWTHS: dict[str, Callable[[Setting, Path, int], float]] = {
    "check, 1,000 ROIs": partial(time_check, tiles),
    "check, 1,000 delays": partial(time_check, delays),
    "test --list, 500 folders": time_folders,
    "test --list, 2,000 cases": time_cases,
    "hough_lines_p, 1/10 frame": time_hough,
}


def tenfold(setting: Setting) -> Times:
    print(f"\n{'ten times the work':<28}{'ms':>12}{'tenfold, ms':>12}{'growth':>12}")
    times = {}
    for label, measure in GROWTHS.items():
        small, large = (
            measure(setting, Path(tempfile.mkdtemp(dir=setting.folder)), scale) for scale in (1, 10)
        )
        print(f"{label:<28}{small:12.1f}{large:12.1f}{large / small:11.1f}x")
        times[label] = large
    return times


MEASURES = {"memory": memory, "pixels": pixels, "nodes": nodes, "tenfold": tenfold}
ROWS = list(MEASURES)


def run(rows: list[str], setting: Setting) -> bool:
    return all(measure_rows(rows, lambda row: MEASURES[row](setting)).values())
