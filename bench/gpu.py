"""Times runvx on a GPU beside NVIDIA's NPP, OpenCV's OpenCL path, PyTorch and a device copy."""

import argparse
import re
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import torch_compile
import torch_peer
from contest import Setting, Times, check_values, measure_rows, print_table
from npp import Npp
from process import write_clip
from runners import Job, RunError, Runvx, photograph, prepare, reported_device_ms, script
from umat import OpenCVOnDevice
from workloads import WORKLOADS, Workload

PARTS = ["images", "networks", "pipelines"]
SIZES = [(3840, 2160), (15360, 8640)]
FRAMES = 200
PEER_FRAMES = 15
WALL_MS = 1000  # of a launch, whose time is printed in hundredths of a second
CLIP_FRAMES, CLIP_ROUNDS = 400, 5
OURS, OUR_WALL, COPY = "runvx", "runvx, wall", "copy"

# `<` marks an image that is read, and `>` one that is written.
KERNELS = {
    "not": "<U008 >U008",
    "add": "<U008 <U008 !SATURATE >U008",
    "multiply": "<U008 <U008 scalar:FLOAT32,0.25 !SATURATE !ROUND_POLICY_TO_ZERO >S016",
    "threshold": "<U008 threshold:BINARY,U008,U008:INIT,60 >U008",
    "channel_extract": "<RGB2 !CHANNEL_G >U008",
    "box_3x3": "<U008 >U008",
    "gaussian_3x3": "<U008 >U008",
    "sobel_3x3": "<U008 >S016 >S016",
    "erode_3x3": "<U008 >U008",
    "median_3x3": "<U008 >U008",
}
PICTURES = {"U008": "cat.png", "RGB2": "cat-on-green.png"}
PIXEL_BYTES = {"U008": 1, "S016": 2, "RGB2": 3}


def elapsed_ms(output: str) -> float:
    """A whole launch, from reading the first frame to comparing the last."""
    found = re.search(r"> total elapsed time: *([0-9.]+) sec", output)
    if not found:
        raise RunError("it printed no elapsed time")
    return 1000 * float(found[1])


def bytes_moved(job: Job) -> int:
    """A graph with a smaller output reads only about as many pixels as it writes."""
    width, height = job.output_size
    return width * height * (int(job.source[0, 0].size) + 1)


@dataclass
class Bench:
    ours: Runvx
    npp: Npp | None
    opencv: OpenCVOnDevice | None
    folder: Path

    @property
    def profiled(self) -> Runvx:
        """Reading the device's clock slows a frame, so wall time comes from another run."""
        return Runvx(OURS, [*self.ours.command, "-dump-profile"])

    def floor(self, moved: int) -> Times:
        """A copy moves each of its bytes twice."""
        return {COPY: self.npp.copy_ms(moved // 2, FRAMES)} if self.npp else {}

    def graph(self, workload: Workload, size: tuple[int, int]) -> Times:
        job = prepare(workload, size, self.folder)
        expected = self.ours.output(job)
        times = {OURS: reported_device_ms(self.profiled.run(job, f"{FRAMES},loop"))}
        frames = int(WALL_MS / times[OURS])
        times[OUR_WALL] = elapsed_ms(self.ours.run(job, f"{frames},loop")) / frames
        peers: list[Npp | OpenCVOnDevice] = [peer for peer in (self.npp, self.opencv) if peer]
        for peer in peers:
            try:
                output, peer_times = peer.run(job, PEER_FRAMES)
                check_values(expected, output, workload.levels, peer.share(workload))
                times |= peer_times
            except RunError as error:
                print(f"{workload.name}: {peer.name} is left out: {error}")
        return times | self.floor(bytes_moved(job))

    def clip(self, name: str, size: tuple[int, int]) -> Times:
        """Reads each frame from a file in the page cache, and compares its result with another."""
        clip, golden = self.folder / "clip.raw", self.folder / "golden.raw"
        write_clip(clip, size, CLIP_FRAMES)
        image = "image:{},{},U008".format(*size)
        command = [f"-frames:{CLIP_FRAMES}", script(name), f"{image}:READ,{clip}"]
        self.ours.execute([*command, f"{image}:WRITE,{golden}"])
        command.append(f"{image}:COMPARE,{golden}")
        launches = [elapsed_ms(self.ours.execute(command)) for _ in range(CLIP_ROUNDS)]
        times = {OURS: statistics.mean(launches) / CLIP_FRAMES}
        if self.npp:
            times["upload"] = self.npp.upload_ms(size[0] * size[1], with_download=False)
            times["up and down"] = self.npp.upload_ms(size[0] * size[1], with_download=True)
        return times

    def kernel(self, name: str, size: tuple[int, int]) -> Times:
        arguments, pixel_bytes = [], 0
        for word in KERNELS[name].split():
            if pixels := word[1:] if word[0] in "<>" else "":
                pixel_bytes += PIXEL_BYTES[pixels]
                source = f":INIT,{self.folder / pixels}.raw" if word[0] == "<" else ""
                word = f"image:{size[0]},{size[1]},{pixels}{source}"
            arguments.append(word)
        command = [f"-frames:{FRAMES},loop", "node", f"org.khronos.openvx.{name}", *arguments]
        times = {OURS: reported_device_ms(self.profiled.execute(command))}
        return times | self.floor(size[0] * size[1] * pixel_bytes)


def print_columns(title: str, results: dict[str, Times], names: list[str]) -> None:
    chosen = {row: {n: times[n] for n in names if n in times} for row, times in results.items()}
    print_table(title, chosen)


def run_graphs(bench: Bench, size: tuple[int, int]) -> bool:
    results = measure_rows(WORKLOADS, lambda row: bench.graph(WORKLOADS[row], size))
    print_columns("{}x{}, device ms".format(*size), results, [OURS, Npp.name, COPY])
    print_columns(
        "{}x{}, wall ms".format(*size), results, [OUR_WALL, Npp.wall_name, OpenCVOnDevice.name]
    )
    return all(results.values())


def run_clip(bench: Bench, size: tuple[int, int]) -> bool:
    results = measure_rows(["edges"], lambda row: bench.clip(row, size))
    print_table("{}x{}, golden, wall ms".format(*size), results)
    return all(results.values())


def run_kernels(bench: Bench, size: tuple[int, int]) -> bool:
    for pixels, picture in PICTURES.items():
        photograph(picture, size).tofile(bench.folder / f"{pixels}.raw")
    results = measure_rows(KERNELS, lambda row: bench.kernel(row, size))
    print_table("{}x{}, device ms".format(*size), results)
    return all(results.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runvx", default="build/bin/runvx", help="the program under test")
    parser.add_argument("--npp", help="the library built from npp.c")
    choices = [*PARTS, *torch_compile.ROWS]
    parser.add_argument(
        "--only", nargs="+", choices=choices, default=PARTS, help="parts, or pipelines"
    )
    options = parser.parse_args()

    ours = Runvx(OURS, [options.runvx, "--device", "gpu"])
    try:
        print(Runvx(OURS, [options.runvx]).execute(["devices"]), end="")
    except RunError as error:
        sys.exit(f"bench: {error}")
    print("Times are medians. A ratio is the peer's time over runvx's: above 1, runvx is faster.")
    print("Device time sums runvx's launches and clears, without gaps; NPP's spans a whole frame.")
    print("Wall time is a mean over frames in flight, but for OpenCV, which waits for each.")

    with tempfile.TemporaryDirectory() as folder:
        passed = []
        if "images" in options.only:
            bench = Bench(ours, Npp.load(options.npp), OpenCVOnDevice.find(), Path(folder))
            passed += [run_graphs(bench, size) for size in SIZES]
            passed += [run_clip(bench, SIZES[0]), run_kernels(bench, SIZES[-1])]
        if "networks" in options.only:
            passed.append(torch_peer.run(Setting(ours, None, (224, 224), 3, None, Path(folder))))
        if rows := [row for row in torch_compile.ROWS if {row, "pipelines"} & set(options.only)]:
            passed.append(torch_compile.run(rows, ours, Path(folder)))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
