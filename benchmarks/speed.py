"""Time PIVOT's commands as whole processes, beside their references, and print the table of docs/speed.md.

    python benchmarks/speed.py CLIPS [--peer D3_SCRIPT] [--sam2] [--only NAME]

CLIPS holds manifest.csv. Run it on a quiet Linux machine; it takes about four minutes on two cores.
"""

import argparse
import csv
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
import pivot_laws
import psutil
from editing import Edit, write_edited

import pivot

CLIP = "generated/ball_bounce/689-earthfall-veo-3.1-fast.mp4"
PIVOT = str(Path(sys.executable).with_name("pivot"))
MEMORY_INTERVAL = 0.05  # s between readings.
DECODE = """
import av, sys
for path in sys.argv[1:]:
    with av.open(path) as container:
        container.streams.video[0].thread_type = "AUTO"
        for frame in container.decode(video=0):
            pass
"""
Row = tuple[str, "Cost", str]


@dataclass
class Cost:
    """Seconds on the clock and of CPU, and the peak megabytes of the process with its children."""

    wall: float
    cpu: float
    memory: float | None = None


class Bench:
    """Runs commands in a scratch folder, with a cache of its own."""

    def __init__(self, clips: Path, scratch: Path, peer: Path | None) -> None:
        self.clips, self.scratch, self.peer = clips, scratch, peer
        self.clip = clips / CLIP
        self.cache = scratch / "cache"
        os.environ["PIVOT_CACHE_DIR"] = str(self.cache)

    def cost(self, *command: object, runs: int = 3, cold: bool = True, memory: bool = False) -> Cost:
        """The median of several runs. Memory is read in one more, because reading it takes time."""
        costs = [self._once(command, cold=cold, watched=False) for _ in range(runs)]
        peak = self._once(command, cold=cold, watched=True).memory if memory else None
        return Cost(statistics.median(c.wall for c in costs), statistics.median(c.cpu for c in costs), peak)

    def _once(self, command: tuple[object, ...], *, cold: bool, watched: bool) -> Cost:
        if cold:
            shutil.rmtree(self.cache, ignore_errors=True)
            shutil.rmtree(self.scratch / "out", ignore_errors=True)
        peak, cpu, start = 0, _children_cpu(), time.perf_counter()
        with subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            cwd=self.scratch,
        ) as process:
            while watched and process.poll() is None:
                with suppress(psutil.NoSuchProcess):  # Proportional set size counts a shared page once.
                    root = psutil.Process(process.pid)
                    peak = max(peak, sum(p.memory_full_info().pss for p in [root, *root.children(True)]))
                time.sleep(MEMORY_INTERVAL)
            _, errors = process.communicate()
            if process.returncode:
                sys.exit(f"failed: {' '.join(map(str, command[:6]))}\n{errors}")
        return Cost(time.perf_counter() - start, _children_cpu() - cpu, peak / 1e6)

    def start(self) -> Iterator[Row]:
        yield "`pivot --help`", self.cost(PIVOT, "--help", runs=5), ""
        yield "`pivot laws list`", self.cost(PIVOT, "laws", "list"), ""

    def one(self) -> Iterator[Row]:
        ours = self.cost(PIVOT, "verify", self.clip, runs=5, memory=True)
        ratio = ""
        if self.peer:
            theirs = self.cost(sys.executable, self.peer, self.clip, memory=True)
            yield "D3 on one clip (8 s, 720p)", theirs, ""
            ratio = (
                f"{ours.wall / theirs.wall:.2f} of D3's time, {ours.memory / theirs.memory:.2f} of its memory"
            )
        yield "`pivot verify`, that clip", ours, ratio
        yield "… again, from the cache", self.cost(PIVOT, "verify", self.clip, cold=False), ""
        call = f"import pivot; pivot.verify({str(self.clip)!r})"
        yield "`pivot.verify` from Python", self.cost(sys.executable, "-c", call), ""
        yield "… with `--out` (JSON and HTML)", self.cost(PIVOT, "verify", self.clip, "--out", "out"), ""
        yield "`pivot replay`", self.cost(PIVOT, "replay", f"out/{self.clip.name}.json", cold=False), ""
        yield "`pivot measure`", self.cost(PIVOT, "measure", self.clip, "-o", "record.json"), ""
        yield "`pivot check`", self.cost(PIVOT, "check", "record.json"), ""

    def core(self) -> Iterator[Row]:
        with (self.clips / "manifest.csv").open(encoding="utf-8") as manifest:
            files = [self.clips / row["file"] for row in csv.DictReader(manifest) if row["set"] == "core"]
        decode = self.cost(sys.executable, "-c", DECODE, *files, runs=1)
        yield f"Bare PyAV decode of {len(files)} clips", decode, ""
        if self.peer:
            yield "D3 on those", self.cost(sys.executable, self.peer, *files, runs=1), ""
        ours = self.cost(PIVOT, "verify", *files, "--json", runs=1)
        yield "`pivot verify`, those", ours, f"{ours.wall / decode.wall:.1f} × the decode"
        laws = shutil.copytree(Path(pivot_laws.__file__).parent, self.scratch / "laws")
        edited = next(laws.rglob("height-decay.yaml"))
        edited.write_text(edited.read_text("utf-8") + "\n# edited\n", "utf-8")
        command = PIVOT, "eval", self.clips / "manifest.csv", "--only", "set=core", "--laws", laws, "--json"
        yield "`pivot eval` on those, after editing a law", self.cost(*command, runs=1, cold=False), ""

    def large(self) -> Iterator[Row]:
        _repeat(self.clip, self.scratch / "long.mp4", 10)
        uhd = Edit(lambda _: ["scale=3840:2160:flags=fast_bilinear", "fps=60"], crf=23)
        write_edited(self.clip, pivot.measure(self.clip), uhd, self.scratch / "4k.mp4", 0)
        short = self.cost(PIVOT, "verify", self.clip)
        long = self.cost(PIVOT, "verify", "long.mp4", runs=1, memory=True)
        yield "`pivot verify`, the one clip ten times over", long, f"{long.wall / short.wall:.1f} × the time"
        decode = self.cost(sys.executable, "-c", DECODE, "4k.mp4", runs=1)
        large = self.cost(PIVOT, "verify", "4k.mp4", runs=1, memory=True)
        yield (
            "`pivot verify`, the one clip in 4K at 60 fps",
            large,
            f"{large.wall / decode.wall:.1f} × its decode",
        )

    def sam2(self) -> Iterator[Row]:
        command = PIVOT, "verify", self.clip, "--estimator", "sam2"
        yield (
            "`pivot verify --estimator sam2`, the one clip",
            self._once(command, cold=True, watched=True),
            "",
        )


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _repeat(source: Path, target: Path, times: int) -> None:
    """The same packets several times over, so that only the length changes."""
    with av.open(str(source)) as original, av.open(str(target), "w") as output:
        copies = [output.add_stream_from_template(stream) for stream in original.streams]
        length = original.duration / av.time_base
        for turn in range(times):
            original.seek(0)
            for packet in original.demux():
                if packet.size and (
                    packet.stream.type == "video" or 0 <= packet.pts * packet.time_base < length
                ):
                    shift = round(turn * length / packet.time_base)
                    packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                    packet.stream = copies[packet.stream_index]
                    output.mux(packet)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--peer", type=Path, help="a script that scores the clips it is given with D3")
    parser.add_argument("--sam2", action="store_true", help="also time the sam2 estimator")
    parser.add_argument("--only", action="append", choices=["start", "one", "core", "large", "sam2"])
    options = parser.parse_args()
    print("| Work | Time | CPU time | Memory | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.clips.resolve(), Path(scratch), options.peer and options.peer.resolve())
        for part in options.only or ["start", "one", "core", "large", *["sam2"] * options.sam2]:
            for work, cost, ratio in getattr(bench, part)():
                memory = f"{cost.memory:.0f} MB" if cost.memory else ""
                print(f"| {work} | {cost.wall:.2f} s | {cost.cpu:.2f} s | {memory} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
