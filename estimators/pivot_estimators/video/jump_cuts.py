"""Cuts within one scene. Time skips for the whole picture, so all that moves jumps in the same frame.

A thing that teleports, appears or vanishes changes only the places that it leaves and takes. It is told from
a cut by the rest: what sways on the spot, or shakes with the camera, goes on as before.
"""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.lib.stride_tricks import sliding_window_view

from pivot.record import Floats
from pivot_estimators.video.background import mutual_novelty

CELL = 6  # px of a thumbnail.
EDGE_REACH = 5  # px. What is smoother than this is flicker or a soft shadow.
EDGE_NOISE = 2  # Levels by which the codec changes an edge at rest.
PATCH_LEVEL, PATCH_WORTH = 20, 0.3  # Levels beyond which a plain patch changes too, and what each counts for.
NEIGHBOURS = 5  # Steps on either side. Generators and rate conversions jerk more often than that.
LONE = 1.6  # Times the change in any of them, over the whole picture.
# A cell's change, in levels or over the largest in those steps. It
ALIVE = 0.03  # stirs;
MOVING = 0.7  # moves;
JUMP_RATIO, JUMP_LEVEL = 2.0, 2.0  # jumps, by more than a key frame's refresh.
GATHERING = 2.0  # Times one step's change, which five add up to where a skip would show. Fast things don't.
MIN_JUMPED = 4  # Cells, and
OUTVOTED = 2  # this many times those that go on as before.
WITNESSES = 3  # Separate places, or cells that stir on both sides. A teleport gives two, and none.
PLAIN_CHANGE = 50  # Levels of novelty somewhere. A jolt of the camera, a key frame and a flicker give less.


def _cell_changes(old: MatLike, new: MatLike) -> MatLike:
    """The change in each cell, between two pictures that are each a grey thumbnail and its edges."""
    change = cv2.subtract(cv2.absdiff(old, new), np.array([PATCH_LEVEL, EDGE_NOISE, 0, 0], float))
    rows, columns = (max(side // CELL, 1) for side in change.shape[:2])
    summed = cv2.transform(change, np.array([[PATCH_WORTH, 1]]))[: rows * CELL, : columns * CELL]
    return cv2.resize(summed.astype(np.float32), (columns, rows), interpolation=cv2.INTER_AREA)


def _with_edges(thumbnail: MatLike) -> MatLike:
    grey = cv2.extractChannel(thumbnail, 0)
    return cv2.merge([grey, cv2.addWeighted(grey, 1, cv2.blur(grey, (EDGE_REACH, EDGE_REACH)), -1, 128)])


def _all_jumps(pictures: list[MatLike], steps: Floats, step: int) -> bool:
    """Whether the cells that can tell say that time skips in this step."""
    first, last = max(step - NEIGHBOURS, 0), min(step + 1 + NEIGHBOURS, len(steps))
    sides = [side.max(axis=0) for side in (steps[first:step], steps[step + 1 : last]) if len(side)]
    least, most = np.min(sides, axis=0), np.max(sides, axis=0)
    jumped = steps[step] > JUMP_RATIO * most + JUMP_LEVEL
    gathered = np.maximum(
        _cell_changes(pictures[first], pictures[step]), _cell_changes(pictures[step + 1], pictures[last])
    )
    steady = (least > MOVING) & (steps[step] < JUMP_RATIO * most) & (gathered > GATHERING * most)
    places = cv2.connectedComponents(jumped.astype(np.uint8))[0] - 1
    return bool(
        jumped.sum() >= max(MIN_JUMPED, OUTVOTED * steady.sum())
        and max(places, np.count_nonzero(jumped & (least > ALIVE))) >= WITNESSES
    )


def find_jump_cuts(thumbnails: list[MatLike]) -> Iterator[int]:
    """The first frame after each cut."""
    if len(thumbnails) <= NEIGHBOURS:
        return
    pictures = [_with_edges(thumbnail) for thumbnail in thumbnails]
    steps = np.array([_cell_changes(*pair) for pair in pairwise(pictures)], float)
    # The root lets many small changes outweigh one fast thing.
    totals = np.sqrt(steps).sum(axis=(1, 2)) + 1
    near = np.delete(sliding_window_view(np.pad(totals, NEIGHBOURS), 2 * NEIGHBOURS + 1), NEIGHBOURS, axis=1)
    for step in np.flatnonzero(totals > LONE * near.max(axis=1)).tolist():
        plain = mutual_novelty(thumbnails[step], thumbnails[step + 1]).max() > PLAIN_CHANGE
        if plain and _all_jumps(pictures, steps, step):
            yield step + 1
