"""Times runvx beside OpenCV, and beside AMD's runvx if $AMD_RUNVX names one."""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

try:
    import cv2
    import numpy as np
except ImportError as error:
    sys.exit(f"bench: {error}; `scripts/setup bench` installs what is needed")

from runners import Job, OpenCV, RunError, Runner, Runvx, prepare
from workloads import WORKLOADS, Image

# Borders are undefined in these graphs, and five 3x3 windows reach this far in.
MARGIN = 5

Times = dict[str, float]  # milliseconds a frame, by runner


def parse_size(text: str) -> tuple[int, int]:
    width, height = map(int, text.split("x"))
    if min(width, height) <= 2 * MARGIN:
        raise ValueError(text)
    return width, height


def parse_options() -> argparse.Namespace:
    names = [workload.name for workload in WORKLOADS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"some of {', '.join(names)} (all)")
    parser.add_argument("--runvx", default="build/bin/runvx", help="the program under test")
    parser.add_argument("--device", default="cpu", help="its device (%(default)s)")
    parser.add_argument("--size", type=parse_size, default="1920x1080", help="(%(default)s)")
    parser.add_argument("--rounds", type=int, default=5, help="turns for each (%(default)s)")
    parser.add_argument("--frames", type=int, default=100, help="in a turn (%(default)s)")
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(names):
        parser.error(f"no workload is called {', '.join(unknown)}; there are {', '.join(names)}")
    if min(options.rounds, options.frames) < 1:
        parser.error("--rounds and --frames must be at least 1")
    return options


def find_peers() -> list[Runner]:
    amd = os.environ.get("AMD_RUNVX", "")
    if shutil.which(amd):
        return [OpenCV(), Runvx("AMD runvx", [amd, "-affinity:CPU"])]
    print("AMD runvx: skipped, since $AMD_RUNVX names no program")
    return [OpenCV()]


def check_output(job: Job, ours: Image, theirs: Image) -> None:
    inside = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
    share = np.mean(cv2.absdiff(ours[inside], theirs[inside]) > job.workload.levels)
    if share > job.workload.share:
        raise RunError(f"{share:.2%} of its pixels differ from ours")


def measure(job: Job, ours: Runner, peers: list[Runner], options: argparse.Namespace) -> Times:
    """Leaves out a peer that cannot do the job. They take turns, to share the machine's moods."""
    expected = ours.output(job)
    runners = [ours]
    for peer in peers:
        try:
            check_output(job, expected, peer.output(job))
            runners.append(peer)
        except RunError as error:
            print(f"{job.workload.name}: {peer.name} is left out: {error}")

    turns: dict[str, list[float]] = {runner.name: [] for runner in runners}
    for _ in range(options.rounds):
        for runner in runners:
            turns[runner.name].append(runner.median_ms(job, options.frames))
    return {name: statistics.median(times) for name, times in turns.items()}


def print_table(results: dict[str, Times], ours: Runner, peers: list[Runner]) -> None:
    print(f"\n{'ms a frame':<16}{ours.name:>8}" + "".join(f"{peer.name:>20}" for peer in peers))
    ratios: dict[str, list[float]] = {peer.name: [] for peer in peers}
    for workload, times in results.items():
        row = f"{workload:<16}{times[ours.name]:8.3f}"
        for name, so_far in ratios.items():
            if name in times:
                so_far.append(times[name] / times[ours.name])
            row += f"{times[name]:12.3f}{so_far[-1]:7.2f}x" if name in times else f"{'-':>20}"
        print(row)
    means = (
        f"{statistics.geometric_mean(r):19.2f}x" if r else f"{'-':>20}" for r in ratios.values()
    )
    print(f"{'geometric mean':<24}{''.join(means)}")
    print(f"\nA ratio is the peer's time over {ours.name}'s: above 1, {ours.name} is faster.")


def main() -> int:
    options = parse_options()
    threads = len(os.sched_getaffinity(0))
    cv2.setNumThreads(threads)
    os.environ["POCL_MAX_PTHREAD_COUNT"] = str(threads)
    print(
        f"{options.size[0]}x{options.size[1]}, device {options.device}, {threads} threads, "
        f"median of {options.rounds} rounds of {options.frames} frames"
    )

    ours, peers = Runvx("runvx", [options.runvx, "--device", options.device]), find_peers()
    chosen = [w for w in WORKLOADS if w.name in options.workloads or not options.workloads]
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for workload in chosen:
            try:
                job = prepare(workload, options.size, Path(folder))
                results[workload.name] = measure(job, ours, peers, options)
            except RunError as error:
                print(f"{workload.name}: does not run: {error}")
    print_table(results, ours, peers)
    return 0 if len(results) == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
