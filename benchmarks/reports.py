"""What the HTML page costs, and whether every report replays: python benchmarks/reports.py CLIPS [--cost]

Each timing is a whole `pivot verify --no-cache` process, with the page and without it by turns.
`--cost` stops after the timings. The rest measures every clip.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 7
TIMED = {
    "8 s, 720p, H.264 (copied)": "generated/ball_bounce/689-earthfall-veo-3.1-fast.mp4",
    "4 s, 1280 × 1024, WebM (encoded)": "generated/ball_bounce/morpheus-bounce-cosmos.webm",
    "2.6 s, 1080 × 1920, HEVC (encoded)": "real/format_sample/androidx-sample-edit-list.mp4",
}


def pivot(*arguments: object) -> list[dict]:
    command = [sys.executable, "-m", "pivot", *map(str, arguments), "--json"]
    return [json.loads(line) for line in subprocess.run(command, capture_output=True).stdout.splitlines()]


def seconds(*arguments: object) -> tuple[float, float]:
    """Wall and CPU time."""
    wall, cpu = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    assert "verdict" in pivot(*arguments)[0]
    return time.perf_counter() - wall, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu


def page_cost(clips: Path, out: Path) -> None:
    for name, clip in TIMED.items():
        verify = "verify", clips / clip, "--no-cache", "--out", out
        rounds = [(*seconds(*verify, "--no-html"), *seconds(*verify)) for _ in range(ROUNDS)]
        wall, cpu, wall_with, cpu_with = map(median, zip(*rounds, strict=True))
        print(f"{name}: wall {wall:.2f} → {wall_with:.2f} s, CPU {cpu:.2f} → {cpu_with:.2f} s")


def replay_all(clips: Path, out: Path) -> None:
    reports = pivot("verify", clips, "--jobs", 2, "--out", out)
    replays = pivot("replay", *out.rglob("*.*.json"))
    same = sum(bool(replay.get("reproduced")) and not replay["notes"] for replay in replays)
    print(f"{same} of {len(reports)} reports made with --jobs 2 replay identically in one new process")
    sizes = [
        page.stat().st_size / 1e6
        for page in out.rglob("*.*.html")
        if json.loads(page.with_suffix(".json").read_bytes())["record"]["source"]["duration"] < 10.5
    ]
    print(
        f"{len(sizes)} pages of clips up to 10 s: median {median(sizes):.2f} MB, largest {max(sizes):.2f} MB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        page_cost(Path(sys.argv[1]), Path(folder, "timed"))
        if "--cost" not in sys.argv:
            replay_all(Path(sys.argv[1]), Path(folder, "all"))
