"""How often `sam2` follows the main object of a clip, unaided or by name.

python benchmarks/sam2_clips.py CLIPS [--out DIR] [--jobs N] [--named]

CLIPS holds manifest.csv. The shares come from sam2_labels.csv, which was model-labelled from the contact
sheets that --out draws beside the records; after a change to the estimator, draw and label them again.
--named asks DETR for "sports ball" in the real clips that show both a ball and a person.
"""

import argparse
import csv
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tracking import HERE, tile, write_sheets

import pivot

NAMED = {"objects": ("sports ball",), "models": {"detector": "facebook/detr-resnet-50"}}


def rows_of(path):
    with path.open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def measured(options, name):
    record = pivot.measure(
        options.clips / name, estimator="sam2", cache=False, **NAMED if options.named else {}
    )
    record.save(options.out / f"{name.replace('/', '__')}.json")
    return tile(options.clips / name, record)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--out", type=Path, help="measure the clips, and write records and sheets here")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--named", action="store_true")
    options = parser.parse_args()
    column = "named" if options.named else "unaided"
    outcomes = {row["file"]: row[column] for row in rows_of(HERE / "sam2_labels.csv") if row[column]}
    clips = [clip for clip in rows_of(options.clips / "manifest.csv") if clip["file"] in outcomes]
    aside = set((HERE / "set_aside_groups.txt").read_text().split())
    parts = {
        "all": clips,
        "real": [clip for clip in clips if clip["label"] == "real"],
        "generated": [clip for clip in clips if clip["label"] == "generated"],
        "set aside": [clip for clip in clips if clip["group"] in aside],
    }
    for name, part in parts.items():
        found = [outcomes[clip["file"]] for clip in part]
        followed, flagged = found.count("followed"), found.count("flagged")
        print(f"{name}: {followed} of {len(found)} followed; {flagged} of the rest flagged")
    if options.out:
        with ProcessPoolExecutor(options.jobs) as pool:
            tiles = list(pool.map(partial(measured, options), [clip["file"] for clip in clips]))
        write_sheets(options.out, tiles)


if __name__ == "__main__":
    main()
