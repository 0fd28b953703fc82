"""Time PIVOT's commands as whole processes, beside their references, and print the table of docs/speed.md.

    python benchmarks/speed.py CLIPS [--peer COMMAND] [--warm-cache DIR] [--only PART]...

CLIPS holds manifest.csv. Run it on a quiet Linux machine; it takes about five minutes on two cores.
"""

import argparse
import csv
import math
import shlex
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import av
import openpyxl
import pivot_laws
from editing import Edit, write_edited
from stopwatch import Cost, Stopwatch, median

import pivot

CLIP = "generated/ball_bounce/689-earthfall-veo-3.1-fast.mp4"
PIVOT = str(Path(sys.executable).with_name("pivot"))
HOOKE = Path(__file__).resolve().parents[1] / "examples" / "laws" / "hooke.yaml"
BUSY_CLIPS = 20
PARTS = ["start", "one", "python", "busy", "core", "edited", "tables", "large"]
DECODE = """
import av, sys
for path in sys.argv[1:]:
    with av.open(path) as container:
        container.streams.video[0].thread_type = "AUTO"
        for frame in container.decode(video=0):
            pass
"""
Row = tuple[str, Cost, str]


class Bench(Stopwatch):
    """Each method that is named in PARTS gives rows of the table, and needs no other to have run."""

    def __init__(self, scratch: Path, clips: Path, peer: list[str], warm_cache: Path | None) -> None:
        super().__init__(scratch)
        self.clips, self.peer, self.warm_cache = clips, peer, warm_cache
        self.clip = clips / CLIP
        self.core_cache = scratch / "core-cache"
        with (clips / "manifest.csv").open(encoding="utf-8") as manifest:
            self.rows = list(csv.DictReader(manifest))
        self.originals = [row for row in self.rows if row["copy"] == "original"]
        self.core_files = [clips / row["file"] for row in self.originals if row["set"] == "core"]

    def start(self) -> Iterator[Row]:
        yield "`pivot --help`", self.cost(PIVOT, "--help", runs=5), ""
        yield "`pivot laws list`", self.cost(PIVOT, "laws", "list"), ""

    def one(self) -> Iterator[Row]:
        if self.peer:
            yield "D3 on one clip (8 s, 720p)", self.cost(*self.peer, self.clip, runs=1, memory=True), ""
        yield "`pivot verify`, that clip", self.cost(PIVOT, "verify", self.clip, memory=True), ""
        warm = self.scratch / "cache"
        yield "… again, from the cache", self.cost(PIVOT, "verify", self.clip, cache=warm), ""
        yield "… with `--out` (JSON and HTML)", self.cost(PIVOT, "verify", self.clip, "--out", "out"), ""
        yield "`pivot replay`", self.cost(PIVOT, "replay", f"out/{self.clip.name}.json", cache=warm), ""
        yield "`pivot measure`", self.cost(PIVOT, "measure", self.clip, "-o", "record.json"), ""
        yield "`pivot check`", self.cost(PIVOT, "check", "record.json"), ""

    def python(self) -> Iterator[Row]:
        call = f"import pivot; pivot.verify({str(self.clip)!r})"
        commands = (PIVOT, "verify", self.clip), (sys.executable, "-c", call)
        turns = [[self.once(*command) for command in commands] for _ in range(5)]
        command, called = (median(list(costs)) for costs in zip(*turns, strict=True))
        yield (
            "`pivot.verify` from Python, that clip",
            called,
            f"{called.wall / command.wall:.2f} × the command",
        )

    def busy(self) -> Iterator[Row]:
        """The originals in 720p whose length is nearest to 8 s."""
        lengths = {
            file: _seconds_in_720p(file) for file in (self.clips / row["file"] for row in self.originals)
        }
        files = sorted(filter(lengths.get, lengths), key=lambda file: abs(lengths[file] - 8))[:BUSY_CLIPS]
        turns = [
            (self.once(PIVOT, "verify", file), self.peer and self.once(*self.peer, file)) for file in files
        ]
        ratio = ""
        if self.peer:
            yield (
                f"D3 on a 720p clip of about 8 s, median of {len(files)}",
                median([d3 for _, d3 in turns]),
                "",
            )
            shares = [ours.wall / d3.wall for ours, d3 in turns]
            ratio = f"{statistics.median(shares):.2f} of D3's time ({min(shares):.2f} to {max(shares):.2f})"
        yield (
            f"`pivot verify`, such a clip, median of {len(files)}",
            median([ours for ours, _ in turns]),
            ratio,
        )

    def core(self) -> Iterator[Row]:
        decode = self.once(sys.executable, "-c", DECODE, *self.core_files)
        yield f"Bare PyAV decode of the {len(self.core_files)} `core` originals", decode, ""
        shutil.rmtree(self.core_cache, ignore_errors=True)
        ours = self.once(PIVOT, "verify", *self.core_files, "--json", cache=self.core_cache)
        yield "`pivot verify`, those", ours, f"{ours.wall / decode.wall:.1f} × the decode"

    def edited(self) -> Iterator[Row]:
        """On every clip with --warm-cache, and else on the `core` originals, which take less to measure."""
        manifest, cache = self.clips / "manifest.csv", self.warm_cache or self.core_cache
        only = [] if self.warm_cache else ["--only", "set=core", "--only", "copy=original"]
        count = len(self.rows if self.warm_cache else self.core_files)
        if self.warm_cache or not cache.exists():
            self.once(PIVOT, "eval", manifest, *only, "--json", cache=cache)
        laws = shutil.copytree(Path(pivot_laws.__file__).parent, self.scratch / "laws", dirs_exist_ok=True)
        law = next(laws.rglob("height-decay.yaml"))
        law.write_text(law.read_text("utf-8") + "\n# edited\n", "utf-8")
        cost = self.once(PIVOT, "eval", manifest, *only, "--laws", laws, "--json", cache=cache)
        yield (
            f"`pivot eval` on {count} clips, after editing a law",
            cost,
            f"{1e3 * cost.wall / count:.0f} ms a clip",
        )
        cost = self.once(PIVOT, "laws", "trial", law, manifest, *only, "--json", cache=cache)
        yield "`pivot laws trial` on those", cost, ""

    def tables(self) -> Iterator[Row]:
        for name, count in (("csv", 5), ("csv", 1_000_000), ("xlsx", 5), ("xlsx", 20_000)):
            file = _spring(self.scratch / f"spring-{count}.{name}", count)
            runs = 3 if count < 100 else 1
            reading = f"from pivot.table import read_table; read_table({str(file)!r})"
            yield (
                f"`read_table`, {count:,} rows of {name}",
                self.cost(sys.executable, "-c", reading, runs=runs),
                "",
            )
            yield (
                "… and `pivot check` by one law",
                self.cost(PIVOT, "check", file, "--laws", HOOKE, runs=runs),
                "",
            )
        for count in (100, 10_000):
            file = _bounces(self.scratch / f"track-{count}.txt", count)
            yield f"`pivot check`, a Kinovea track of {count:,} rows", self.once(PIVOT, "check", file), ""

    def large(self) -> Iterator[Row]:
        _repeat(self.clip, self.scratch / "long.mp4", 10)
        uhd = Edit(lambda _: ["scale=3840:2160:flags=fast_bilinear", "fps=60"], crf=23)
        write_edited(self.clip, pivot.measure(self.clip), uhd, self.scratch / "4k.mp4", 0)
        short = self.once(PIVOT, "verify", self.clip)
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
            self.once(*command, watched=True),
            "",
        )


def _seconds_in_720p(file: Path) -> float | None:
    with av.open(str(file)) as container:
        decoders = [stream.codec_context for stream in container.streams.video]
        sizes = [min(decoder.width, decoder.height) for decoder in decoders]
        return (container.duration or 0) / av.time_base if sizes[:1] in ([704], [720]) else None


def _spring(file: Path, count: int) -> Path:
    masses = (100 + 400 * row / count for row in range(count))
    rows = [("mass [g]", "length [cm]", "length_sd")]
    rows += [(round(mass, 4), round(10 + 0.03924 * mass, 2), 0.05) for mass in masses]
    if file.suffix == ".csv":
        with file.open("w", newline="") as stream:
            csv.writer(stream).writerows(rows)
        return file
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file


def _bounces(file: Path, count: int) -> Path:
    """A ball that bounces once a second, filmed at 50 frames a second."""
    times = (row / 50 for row in range(count))
    rows = (f"{t:.2f} {20 * t:.2f} {490 * (t % 1) * (1 - t % 1) + math.sin(1e3 * t) / 5:.2f}" for t in times)
    file.write_text("\n".join(["#T X Y", *rows]))
    return file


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
    parser.add_argument("--peer", help="a command that scores the clips it is given with D3; use full paths")
    parser.add_argument("--warm-cache", type=Path, help="a cache to keep every clip's measurements in")
    parser.add_argument("--only", action="append", choices=[*PARTS, "sam2"])
    options = parser.parse_args()
    print("| Work | Time | CPU time | Memory | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        warm = options.warm_cache and options.warm_cache.resolve()
        bench = Bench(Path(scratch), options.clips.resolve(), shlex.split(options.peer or ""), warm)
        for part in options.only or PARTS:
            for work, cost, ratio in getattr(bench, part)():
                memory = f"{cost.memory:.0f} MB" if cost.memory else ""
                print(f"| {work} | {cost.wall:.2f} s | {cost.cpu:.2f} s | {memory} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
