"""How often the video estimator follows a clip's main object, and what it costs.

python benchmarks/tracking.py CLIPS [--sheets DIR] [--estimator fast]

CLIPS holds manifest.csv. The shares come from tracking_labels.csv, which was model-labelled from the
contact sheets that --sheets draws; after a change to the estimator, draw and label them again.
"""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from pivot.estimator import Clip, load_estimator
from pivot.record import Record, Table
from pivot_estimators.media import frames

HERE = Path(__file__).parent
WIDTH, HEIGHT, PLOT, CROP, ACROSS = 336, 222, 84, 37, 4  # px of a tile, its plot and a crop; tiles a row.
TRUSTED, DOUBTED, OTHER, PUSHER = (0, 255, 0), (0, 0, 255), (255, 255, 0), (130, 130, 130)


def colours(record: Record) -> list[tuple[int, int, int]]:
    tracks, kinds = record.table("tracks"), record.table("objects").text("kind")
    return [
        PUSHER
        if kinds[int(number)] == "pusher"
        else DOUBTED
        if quality < 0.5
        else OTHER
        if number
        else TRUSTED
        for number, quality in zip(tracks["object"], tracks["quality"], strict=True)
    ]


def view(
    image: np.ndarray, tracks: Table, rows: np.ndarray, paints: list, zoom: float, corner: tuple, size: tuple
) -> np.ndarray:
    """A magnified part of a frame, with the outlines of these samples."""
    small = cv2.resize(image, None, fx=min(zoom, 1), fy=min(zoom, 1), interpolation=cv2.INTER_AREA)
    shown = cv2.warpAffine(small, np.c_[np.eye(2) * max(zoom, 1), -zoom * np.array(corner)], size)
    for row in rows:
        centre = (
            zoom * (np.array([tracks["image_x"][row], tracks["image_y"][row]]) - corner) - max(zoom, 1) / 2
        )
        axes = (zoom * tracks["length"][row], zoom * tracks["width"][row])
        cv2.ellipse(shown, (tuple(centre), axes, np.degrees(tracks["orientation"][row])), paints[row])
    return shown


def tile(path: Path, record: Record) -> np.ndarray:
    """One frame with every track on it, y and x against time, and nine crops along the main object's path."""
    tracks, paints, count = record.table("tracks"), colours(record), len(record.table("frames"))
    main = np.flatnonzero(tracks["object"] == 0)
    travel = np.cumsum(
        np.hypot(*(np.diff(tracks[name][main], prepend=tracks[name][main[:1]]) for name in "xy")) + 0.3
    )
    chosen = main[np.searchsorted(travel, np.linspace(0, travel[-1], 9))] if len(main) else main
    middle = tracks["frame"][chosen[4]] if len(main) else count // 2
    wanted = {middle, *tracks["frame"][chosen]}
    images = {
        f.number: f.image(f.view.width, f.view.height) for f in frames(Clip(path)) if f.number in wanted
    }
    height, width = images[middle].shape[:2]
    zoom = min((WIDTH - PLOT) / width, (HEIGHT - CROP) / height)
    sheet = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    rows = np.flatnonzero(tracks["frame"] == middle)
    sheet[:-CROP, :-PLOT] = view(
        images[middle], tracks, rows, paints, zoom, (0, 0), (WIDTH - PLOT, HEIGHT - CROP)
    )
    for row in reversed(range(len(tracks))):
        x, y, column = (
            tracks["image_x"][row],
            tracks["image_y"][row],
            WIDTH - PLOT + int(tracks["frame"][row] / count * PLOT),
        )
        cv2.circle(sheet, (int(x * zoom), int(y * zoom)), int(row in main), paints[row], -1)
        for top, share in ((0, y / height), (92, x / width)):
            sheet[top + int(88 * np.clip(share, 0, 1)), min(column, WIDTH - 1)] = paints[row]
    for place, row in enumerate(chosen):
        span = 1.8 * tracks["length"][row]
        corner = (tracks["image_x"][row] - span / 2, tracks["image_y"][row] - span / 2)
        crop = view(images[tracks["frame"][row]], tracks, [row], paints, CROP / span, corner, (CROP, CROP))
        sheet[-CROP:, place * CROP : (place + 1) * CROP] = crop
    sheet[:12, :-PLOT] //= 4
    return cv2.putText(sheet, path.stem[:44], (2, 10), cv2.FONT_HERSHEY_SIMPLEX, 0.35, (0, 255, 255))


def write_sheets(folder: Path, tiles: list[np.ndarray]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    padded = np.array(tiles + [np.zeros_like(tiles[0])] * (-len(tiles) % ACROSS**2))
    for number, page in enumerate(padded.reshape(-1, ACROSS, ACROSS, HEIGHT, WIDTH, 3)):
        cv2.imwrite(str(folder / f"{number:02}.png"), page.swapaxes(1, 2).reshape(ACROSS * HEIGHT, -1, 3))


def print_shares(clips: list[dict[str, str]]) -> None:
    aside = set((HERE / "set_aside_groups.txt").read_text().split())
    with (HERE / "tracking_labels.csv").open() as stream:
        labels = {row["file"]: row for row in csv.DictReader(stream)}
    counts: Counter[tuple[str, str, str]] = Counter()
    for clip in clips:
        if label := labels.get(clip["file"]):
            for part in ("set aside" if clip["group"] in aside else "tuned on", "all"):
                counts.update((clip["label"], part, key) for key in ("clips", label["outcome"]))
    print("| Clips | Followed | Of the rest, flagged |\n|---|---|---|")
    for kind, part in sorted({key[:2] for key in counts}):
        total, followed, flagged = (counts[kind, part, key] for key in ("clips", "followed", "flagged"))
        print(
            f"| {kind}, {part} | {followed} of {total} ({followed / total:.0%}) "
            f"| {flagged} of {total - followed} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--sheets", type=Path, help="draw contact sheets into this folder")
    parser.add_argument("--estimator", default="fast")
    options = parser.parse_args()
    with (options.clips / "manifest.csv").open() as stream:
        clips = [row for row in csv.DictReader(stream) if row["set"] == "core"]
    print_shares(clips)
    cv2.setNumThreads(1)
    estimator, tiles, decoding, measuring = load_estimator(options.estimator), [], [], []
    for path in (options.clips / clip["file"] for clip in clips):
        start = time.process_time()
        sum(1 for _ in frames(Clip(path)))
        decoding.append(time.process_time() - start)
        record = estimator.measure(Clip(path, wanted=frozenset()), Record())
        measuring.append(time.process_time() - start - 2 * decoding[-1])
        if options.sheets:
            tiles.append(tile(path, record))
    print(
        f"CPU-s a clip: decoding {np.mean(decoding):.2f}, beyond it {np.mean(measuring):.2f} "
        f"(median {np.median(measuring):.2f})"
    )
    if options.sheets:
        write_sheets(options.sheets, tiles)


if __name__ == "__main__":
    main()
