"""Labelled clips, from a manifest or from `real/` and `fake/` folders. Labels never reach the pipeline."""

import math
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pivot.batch.inputs import Item, find_clips
from pivot.batch.manifest import (
    FILE_COLUMNS,
    column_names,
    items_of,
    read_manifest,
    read_rows,
    read_text,
    with_decimal_point,
)
from pivot.cache import key
from pivot.errors import FormatError, PivotError
from pivot.record.settings import Settings

# `dubbed` is real picture with generated sound: manipulated, so `implausible` is the right verdict.
IS_FAKE = {"real": False, "0": False, "fake": True, "generated": True, "dubbed": True, "1": True}
SPLIT, FOLD = "split", "fold"
DRAWN_FOLDS = 5
SET_ASIDE, DEVELOPMENT = "set aside", "development"


@dataclass(frozen=True)
class Labelled:
    """A clip, whether it is fake, and its other columns."""

    item: Item
    fake: bool
    cells: dict[str, str]

    @property
    def group(self) -> str:
        """Clips of one group are resampled and split together. With none given, a clip stands alone."""
        return self.cells.get("group") or self.cells.get("file") or self.item.shown


def read_dataset(source: Path, settings: Settings) -> list[Labelled]:
    """The clips of a manifest, or of a folder with a subfolder for each label."""
    if source.is_dir():
        return _from_folders(source, settings)
    rows = read_manifest(source)
    for row in rows:
        if (label := row.cells.get("label", "")).lower() not in IS_FAKE:
            raise FormatError(f"{row.place}: the label '{label}' is none of: {', '.join(IS_FAKE)}")
    return [
        Labelled(item, IS_FAKE[row.cells["label"].lower()], row.cells)
        for row, item in zip(rows, items_of(rows, settings), strict=True)
    ]


def _from_folders(root: Path, settings: Settings) -> list[Labelled]:
    clips = []
    for item in find_clips([str(root)], settings):
        label, *inner = Path(item.shown).parts[-item.depth - 1 :]
        if inner and label.lower() in IS_FAKE and not item.fault:
            cells = {"file": "/".join([label, *inner]), "label": label.lower()}
            clips.append(
                Labelled(item, IS_FAKE[label.lower()], cells | ({"scene": inner[0]} if inner[1:] else {}))
            )
    if not clips:
        raise PivotError(f"{root}: found no clips in subfolders named real, fake or generated")
    return clips


def with_notes(clips: Sequence[Labelled], notes: Path) -> list[Labelled]:
    """The clips with the columns of a second table, such as a tier. Their own columns prevail."""
    by_file = {row.real_path: row.cells for row in read_manifest(notes)}
    found = [by_file.get(os.path.realpath(clip.item.path), {}) for clip in clips]
    if not any(found):
        raise FormatError(f"{notes}: no row names one of the clips; paths are relative to this file")
    return [replace(clip, cells=cells | clip.cells) for clip, cells in zip(clips, found, strict=True)]


def matching(clips: Sequence[Labelled], condition: str) -> list[bool]:
    """Which clips meet `COLUMN=VALUE` or `COLUMN=VALUE,VALUE`."""
    column, equals, values = (part.strip() for part in condition.partition("="))
    if not equals:
        raise PivotError(f"invalid condition '{condition}': write COLUMN=VALUE")
    wanted = {value.strip() for value in values.split(",")}
    met = [clip.cells.get(column.lower(), "") in wanted for clip in clips]
    if not any(met):
        raise PivotError(f"no clip has {condition}")
    return met


def listed_groups(clips: Sequence[Labelled], listing: Path) -> set[str]:
    """The groups that a file names, one a line."""
    groups = {line.strip() for line in read_text(listing).splitlines()} & {clip.group for clip in clips}
    if not groups:
        raise FormatError(f"{listing}: no line names one of the clips' groups")
    return groups


def _shuffled_groups(clips: Sequence[Labelled], seed: int) -> list[str]:
    """The real, the mixed and the fake groups, each in a seeded order."""
    labels: defaultdict[str, set[bool]] = defaultdict(set)
    for clip in clips:
        labels[clip.group].add(clip.fake)
    return sorted(labels, key=lambda group: (sorted(labels[group]), key(seed, group)))


def drawn_groups(clips: Sequence[Labelled], share: float, seed: int) -> set[str]:
    """A seeded share of the groups, taken alike from real, fake and mixed ones."""
    ordered = _shuffled_groups(clips, seed)
    return {group for place, group in enumerate(ordered) if round((place + 1) * share) > round(place * share)}


def has_folds(clips: Sequence[Labelled]) -> bool:
    """Whether a `fold` column parts the clips. It must then place them all, and keep each group whole."""
    if len({clip.cells.get(FOLD) or None for clip in clips}) < 2:
        return False
    folds: dict[str, str] = {}
    for clip in clips:
        if not (fold := clip.cells.get(FOLD)):
            raise FormatError(f"{clip.item.shown} has no fold; give every clip one, or none")
        if (first := folds.setdefault(clip.group, fold)) != fold:
            raise FormatError(f"the group '{clip.group}' is in folds {first} and {fold}; keep it in one")
    return True


def folds_of(clips: Sequence[Labelled]) -> list[str]:
    """Each clip's fold. With no such column, the groups are dealt into five."""
    if has_folds(clips):
        return [clip.cells[FOLD] for clip in clips]
    dealt = {group: str(place % DRAWN_FOLDS + 1) for place, group in enumerate(_shuffled_groups(clips, 0))}
    return [dealt[clip.group] for clip in clips]


def with_split(clips: Sequence[Labelled], set_aside: set[str]) -> list[Labelled]:
    """The clips with a `split` column."""
    return [
        replace(clip, cells=clip.cells | {SPLIT: SET_ASIDE if clip.group in set_aside else DEVELOPMENT})
        for clip in clips
    ]


def read_scores(table: Path, clips: Sequence[Labelled], beside: Path) -> list[float]:
    """Another detector's score for each clip, NaN where it has none, from rows of `path,score`.

    A header that names both columns may have them anywhere. A path may be relative to the dataset's folder
    `beside`, to the table or to the working directory.
    """
    places = {os.path.realpath(clip.item.path) for clip in clips}
    scores = {}
    rows = read_rows(table)
    header = column_names(rows[0][1]) if rows else []
    path_at = next((header.index(name) for name in FILE_COLUMNS if name in header), 0)
    score_at = header.index("score") if "score" in header else 1
    for number, (place, cells) in enumerate(rows):
        if any(cells[len(header) :]):
            raise FormatError(f"{place}: more cells than in the first row; quote a cell that holds a comma")
        name, text = (cells[at].strip() if at < len(cells) else "" for at in (path_at, score_at))
        try:
            score = float(with_decimal_point(text) or "nan")
        except ValueError as error:
            if number == 0:
                continue  # A header.
            raise FormatError(f"{place}: the score '{text}' is not a number") from error
        candidates = (os.path.realpath(folder / name) for folder in (beside, table.parent, Path()))
        if math.isfinite(score) and (path := next((path for path in candidates if path in places), None)):
            scores[path] = score
    if not scores:
        raise FormatError(f"{table}: no row gives a score to one of the clips; each row is path,score")
    return [scores.get(os.path.realpath(clip.item.path), math.nan) for clip in clips]
