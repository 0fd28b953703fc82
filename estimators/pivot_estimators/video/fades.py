"""Cross-fades between two views or two takes of one view, and fades to or from a blank picture.

A thing that moves covers and uncovers a pixel at once. In a fade, whole shapes come and go at an even pace.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.background import SQUARE, mutual_novelty
from pivot_estimators.video.series import running_median

REACHES = (3, 5, 8, 12, 18)  # Frames on either side of the middle of a fade that are compared.
APART = 0.005  # Share of two frames' detail that must differ. Noise gives less.
OFF_LINE = 0.3  # Share of that difference by which a blend may miss the mean of the two, as things move.
WASHED_OUT = (0.7, 1.4)  # The detail lost half-way, over what blending loses. A pan loses none.
NOVEL = 12  # Levels by which a pixel changes, beyond what a shift of one pixel would do.
EVEN = 0.2  # Of its change, by which it may run ahead or behind.
DISSOLVING = 0.25  # Of such pixels, the share that change evenly. The rest are crossed by something.
EDGE = 16  # Levels of the change's Laplacian. Shadows and a change of light have no such edges, and
EDGE_SHARE = 0.005  # this share of the picture must.
PLACE = 0.003  # Share of the picture that makes a place. In one place only, an object may be dissolving,
WHOLE_VIEW = 0.2  # unless it takes up this share.
PACE = 0.35  # Of the pace of change in the middle of a fade, which each of its frames keeps up.
PACE_FRAMES = 2  # On either side: the pace is the median of these, since codecs update in bursts.


def _largest(first: MatLike, second: MatLike) -> MatLike:
    """The largest difference in any channel."""
    light, red, blue = cv2.split(cv2.absdiff(first, second))
    return cv2.max(light, cv2.max(red, blue))


def _dissolves(pictures: list[MatLike]) -> bool:
    """Whether shapes turn evenly from the first picture's into the last's, in more places than one."""
    old, new, last = pictures[0], pictures[-1], len(pictures) - 1
    # Lines and specks are no shapes: a drifting camera or a change of focus leaves those.
    novel = cv2.morphologyEx(mutual_novelty(old, new), cv2.MORPH_OPEN, SQUARE) > NOVEL
    even, allowed = novel.copy(), EVEN * _largest(old, new)
    for index in ((last + 2) // 4, last // 2, last - (last + 2) // 4):
        even &= (
            _largest(pictures[index], cv2.addWeighted(old, 1 - index / last, new, index / last, 0)) < allowed
        )
    edges = np.abs(cv2.Laplacian(new[..., 0].astype(np.int16) - old[..., 0], cv2.CV_16S)) > EDGE
    if even.sum() <= DISSOLVING * novel.sum() or np.mean(even & edges) < EDGE_SHARE:
        return False
    patches = cv2.dilate(even.astype(np.uint8), SQUARE, iterations=2)
    shares = cv2.connectedComponentsWithStats(patches)[2][1:, cv2.CC_STAT_AREA] / even.size
    return bool(np.count_nonzero(shares > PLACE) > 1 or shares.max() > WHOLE_VIEW)


def _blends(products: Floats) -> Iterator[tuple[int, int]]:
    """Frames whose detail is near the mean of two others', and how far off those are, from its products."""
    for reach in REACHES:
        middle = np.arange(reach, len(products) - reach)
        old, new = middle - reach, middle + reach
        both, shared = products[old, old] + products[new, new], 2 * products[old, new]
        miss = products[middle, middle] - products[middle, old] - products[middle, new] + (both + shared) / 4
        apart, lost = both - shared + 1, 2 * both - 4 * products[middle, middle]
        blends = (apart > APART * both) & (miss < OFF_LINE * apart)
        blends &= (lost > WASHED_OUT[0] * apart) & (lost < WASHED_OUT[1] * apart)
        for place in np.flatnonzero(blends).tolist():
            near = slice(max(place - reach // 2, 0), place + reach // 2 + 1)
            if miss[place] / apart[place] <= (miss[near] / apart[near])[blends[near]].min():
                yield place + reach, reach


def find_fades(thumbnails: list[MatLike]) -> Iterator[tuple[int, int]]:
    """The first frame of each fade, and the first after it."""
    greys = [cv2.pyrDown(cv2.extractChannel(thumbnail, 0)) for thumbnail in thumbnails]
    detail = np.array([cv2.Laplacian(grey, cv2.CV_32F) for grey in greys]).reshape(len(greys), -1)
    products, done = (detail @ detail.T).astype(float), 0
    for frame, reach in sorted(_blends(products)):
        if frame < done or not _dissolves(thumbnails[frame - reach : frame + reach + 1]):
            continue
        pace = running_median(np.diff(products[frame + reach] - products[frame - reach]), PACE_FRAMES)
        steady = np.r_[False, pace > PACE * pace[frame - 1 : frame + 1].mean(), False]
        start, stop = frame - int(steady[frame::-1].argmin()), frame + int(steady[frame + 1 :].argmin()) + 1
        if stop - start > 2 * REACHES[0]:
            yield max(start, done), stop
            done = stop
