"""Times programs in turn on the same work, once their outputs agree, and prints the ratios."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from runners import RunError, Runvx
from workloads import Image

# Borders are undefined in these graphs, and five 3x3 windows reach this far in.
MARGIN = 5
TRIAL_FRAMES = 3
PAUSE_S = 0.15  # the idle threads of OpenCV, OpenBLAS and Halide spin for a while before they sleep
FASTER_PEER = "faster peer"

Times = dict[str, float]  # milliseconds, by program; ours comes first
Check = Callable[[Image, Image], None]  # raises RunError unless the second is like the first


@dataclass(frozen=True)
class Setting:
    """What the command line chose."""

    ours: Runvx
    amd: Runvx | None
    size: tuple[int, int]
    rounds: int
    frames: int | None  # in a turn; otherwise as many as fit its time
    folder: Path

    @property
    def programs(self) -> list[Runvx]:
        return [self.ours, self.amd] if self.amd else [self.ours]


@dataclass(frozen=True)
class Entrant:
    name: str
    trial: Callable[[], tuple[list[Image], float]]  # its outputs, and a rough time for a frame
    median_ms: Callable[[int], float]  # over so many frames
    check: Check | None = None  # if it is held to another than the rest
    expected: list[Image] | None = None  # where it may rightly give other outputs than ours


def check_values(
    ours: Image, theirs: Image, levels: float = 0, share: float = 0, margin: int = MARGIN
) -> None:
    """At most `share` of the values may be more than `levels` apart."""
    if ours.size != theirs.size:
        raise RunError(f"it gives {theirs.size} values for our {ours.size}")
    close = np.abs(ours.astype(np.float64) - theirs.reshape(ours.shape)) <= levels
    if close.ndim > 1 and min(close.shape[:2]) > 2 * margin > 0:
        close = close[margin:-margin, margin:-margin]
    if (found := 1 - close.mean()) > share:
        raise RunError(f"{100 * found:.2g}% of its values are more than {levels} from ours")


def check_points(ours: Image, theirs: Image, levels: float, share: float) -> None:
    """At most `share` of either list may have no partner within `levels` pixels in the other."""
    lists = [set(map(tuple, np.rint(points).reshape(-1, 2).tolist())) for points in (ours, theirs)]
    if not all(lists):
        raise RunError(f"it finds {len(lists[1])} points, and we find {len(lists[0])}")
    steps = range(-int(levels), int(levels) + 1)
    for points, others in (lists, lists[::-1]):
        near = {(x + dx, y + dy) for x, y in others for dx in steps for dy in steps}
        if (found := len(points - near) / len(points)) > share:
            raise RunError(f"{found:.2%} of the points have no partner")


def race(
    row: str, entrants: Sequence[Entrant], check: Check, setting: Setting, turn_ms: float
) -> Times:
    """Leaves out a peer that cannot do the job. They take turns, to share the machine's moods."""
    ours, *peers = entrants
    expected, rough_ms = ours.trial()
    admitted = [(ours, rough_ms)]
    for peer in peers:
        try:
            outputs, rough_ms = peer.trial()
            for pair in zip(peer.expected or expected, outputs):
                (peer.check or check)(*pair)
            admitted.append((peer, rough_ms))
        except RunError as error:
            print(f"{row}: {peer.name} is left out: {error}")

    turns: dict[str, list[float]] = {entrant.name: [] for entrant, _ in admitted}
    for _ in range(setting.rounds):
        for entrant, rough_ms in admitted:
            frames = setting.frames or max(TRIAL_FRAMES, int(turn_ms / max(rough_ms, 0.05)))
            is_hopeless = entrant is not ours and rough_ms > 10 * turn_ms  # its trial will do
            time.sleep(PAUSE_S)
            turns[entrant.name].append(rough_ms if is_hopeless else entrant.median_ms(frames))
    return {name: statistics.median(times) for name, times in turns.items()}


def measure_rows(names: Iterable[str], measure: Callable[[str], Times]) -> dict[str, Times]:
    """A row that fails is reported and left empty, and the rest still run."""
    results: dict[str, Times] = {}
    for name in names:
        try:
            results[name] = measure(name)
        except RunError as error:
            print(f"{name}: does not run: {error}")
            results[name] = {}
    return results


def with_faster_peer(times: Times) -> Times:
    peers = list(times.values())[1:]
    return times | {FASTER_PEER: min(peers)} if peers else times


def print_table(title: str, results: dict[str, Times]) -> None:
    rows = {row: times for row, times in results.items() if times}
    if not rows:
        return
    ours, *peers = dict.fromkeys(name for times in rows.values() for name in times)
    peers.sort(key=lambda name: name == FASTER_PEER)
    ratios = {p: {row: t[p] / t[ours] for row, t in rows.items() if p in t} for p in peers}

    print(f"\n{title:<28}{ours:>9}" + "".join(f"{peer:>19}" for peer in peers))
    for row, times in rows.items():
        cells = (f"{times[p]:.3f} {ratios[p][row]:6.2f}x" if p in times else "-" for p in peers)
        print(f"{row:<28}{times[ours]:9.3f}" + "".join(f"{cell:>19}" for cell in cells))
    if len(rows) > 1 and peers:
        print_summary(
            "geometric mean", (statistics.geometric_mean(ratios[p].values()) for p in peers)
        )
        print_summary("least", (min(ratios[p].values()) for p in peers))
    print()


def print_summary(label: str, ratios: Iterable[float]) -> None:
    print(f"{label:<37}" + "".join(f"{ratio:18.2f}x" for ratio in ratios))
