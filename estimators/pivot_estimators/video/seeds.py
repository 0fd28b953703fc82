"""The sightings from which an object is learned: the best of a chain, grown to the whole object."""

from itertools import islice

import cv2
import numpy as np
from numpy.typing import NDArray

from pivot.errors import PivotError
from pivot.record import Floats
from pivot.record.settings import Box, Point, Settings
from pivot_estimators.video.background import Background, contrasts
from pivot_estimators.video.blobs import Blob, Blobs
from pivot_estimators.video.camera import moved
from pivot_estimators.video.circles import Circles
from pivot_estimators.video.footage import Stretch
from pivot_estimators.video.outline import extents_of, fit_ellipses
from pivot_estimators.video.series import early, spread

SEEDS = 8  # Sightings along a chain: enough to see the object in each light on its path.
SCALES = (1.0, 2.2, 4.8, 10.0)  # Of a blob's radius: where its whole may be, if it is a highlight or a patch.
LONE_CIRCLE = 0.55  # The score of a circle that is believed with no blob to back it.
LARGE_RADII = (0.06, 0.13, 0.28)  # Of the side of a square as large as the picture.
POINT_SIZE = 8  # px: the least that an object under a point is taken to be.
POINT_SCALES = (*SCALES, 17.0, 27.0, 42.0)  # Of its radius, up to a ball that fills the picture.
PATCH_LEVELS = (40, 14, 14)  # Of Y, Cr and Cb: how far a patch may differ from the point that shows it.
WHOLE_CIRCLE = 0.45  # The score of a circle, in most seeds, that is taken for the object's outline.
WORST_SEED = 0.3  # Of the best seed's merit.
SAME_RADIUS = 0.15  # The log of two radii's ratio, within which they are one circle's.
LONG = 0.6  # Width over length of a long object.
LARGER = 1.5  # Times a seed's radius: a circle beyond it makes the seed a patch on something.
RIVAL = 0.75  # Of the best circle's score, with which a larger one is preferred.
TILE = 1.6  # Radii between the places at which circles are sought.
MAX_CIRCLES = 24  # Fitted in a stretch.
RIM_CHANGE = 30  # Levels of contrast, over
RIM_SHARE = 0.2  # this share of its rim, show that a circle is no fixture.
MAX_PATCH = 0.2  # Of the picture: a larger patch of one colour is the background.
RESTING_WORTH = 0.3  # Of a chain's best worth, which any blob has: one at rest is sharp, and a good seed.
ODD_AREA_COST = 2  # Logs of a seed's merit, for an area e times the chain's usual one.
STRAY_COST = 0.05  # Of a circle's score, for lying a radius off the seed. A patch may be anywhere on a ball.
LONG_COST, LARGER_COST = 0.15, 0.05  # Of that score: long sides, or edges far out, make arcs by chance.
KEPT_CIRCLE = 0.9 * WHOLE_CIRCLE  # The score with which one seed shows the circle that most do.
WIDE_RADIUS = 0.1  # Of the shorter side. Smaller circles are many, and are not sought in the middle frame.
RIM_INSET = 0.1  # Radii inside a circle, where its rim is read.
SAME_AREAS = (0.7, 1.4)  # Between two sightings of one circle.
MAX_CHANGING = 3  # Circles followed in a stretch.
MIN_BOX = 3  # px: a smaller box has no outline.
BOX_SCALES = (0.9,)  # Of a box's radius: it is drawn a little wide of its object.


def best_of(chain: list[Blob], worths: Floats) -> list[Blob]:
    """The best blob of each part of the chain, the very best first."""
    areas = np.log([blob.area for blob in chain])
    typical = np.average(areas, weights=worths + 1e-9)
    merits = (worths + RESTING_WORTH * worths.max() + 1e-9) * [
        blob.merit * blob.width / blob.length for blob in chain
    ]
    merits *= np.exp(-ODD_AREA_COST * np.abs(areas - typical))
    parts = np.split(np.arange(len(chain)), spread(np.array([blob.index for blob in chain]), SEEDS)[:-1] + 1)
    best = sorted((int(part[merits[part].argmax()]) for part in parts), key=lambda place: -merits[place])
    return [chain[place] for place in best if merits[place] >= WORST_SEED * merits[best[0]]]


def grown(background: Background, seeds: list[Blob], scales: tuple[float, ...] = SCALES) -> list[Blob]:
    """The round outlines that hold the seeds, where the frames show them; otherwise the seeds as they are."""
    indices = np.array([seed.index for seed in seeds])
    centres = np.array([(seed.x, seed.y) for seed in seeds])
    radius = float(np.median([np.sqrt(seed.area / np.pi) for seed in seeds]))
    tried = [scale * radius for scale in scales if scale <= 1 or scale * radius < min(background.extent) / 2]
    circles = Circles(
        background, indices.repeat(len(tried)), centres.repeat(len(tried), axis=0), np.tile(tried, len(seeds))
    )
    scores, found, radii = (
        part.reshape(len(seeds), -1, *part.shape[2:]) for part in circles.best(STRAY_COST)
    )
    scores[np.linalg.norm(found - centres[:, None], axis=2) > radii] = 0
    near = np.abs(np.log(radii[0, :, None] / radii[0])) < SAME_RADIUS
    lasting = np.median(np.where(near, scores[:, None], 0).max(axis=2), axis=0)
    long = np.median([seed.width / seed.length for seed in seeds]) < LONG
    needed = WHOLE_CIRCLE + np.where(radii[0] < LARGER * radius, LONG_COST * long, LARGER_COST)
    clear = np.flatnonzero(lasting > np.maximum(needed, RIVAL * lasting.max()))
    if not len(clear):
        return seeds
    columns = np.where(near[clear[-1]] | near[max(clear[-1] - 1, 0)], scores, 0).argmax(axis=1)
    rows = np.flatnonzero(scores[np.arange(len(seeds)), columns] > KEPT_CIRCLE)
    at = (rows, columns[rows])
    return _fitted(background, indices[rows], found[at], radii[at])


def _fitted(background: Background, indices: NDArray[np.intp], centres: Floats, radii: Floats) -> list[Blob]:
    fitted = fit_ellipses(
        background, indices, centres, radii[:, None, None] * np.eye(2), np.zeros_like(centres)
    )
    return [
        Blob.of_ellipse(*shape)
        for shape in zip(indices.tolist(), fitted.centres, *extents_of(fitted.axes), strict=True)
    ]


def changing_circles(background: Background, indices: list[int]) -> list[list[Blob]]:
    """Sightings of the clearest large circles whose rim changes between a stretch's start, middle and end.

    They are the balls and balloons that move too little, or rest too soon, to make a chain of blobs.
    """
    few = spread(np.array(indices), SEEDS)
    moments, extent = (
        [early(indices), indices[few[(len(few) - 1) // 2]], indices[-1]],
        np.array(background.extent),
    )
    tiles = [
        (index, x, y, radius)
        for radius in np.sqrt(extent.prod()) * np.array(LARGE_RADII)
        for x in np.linspace(radius, extent[0] - radius, int(extent[0] / (TILE * radius)) + 1)
        for y in np.linspace(radius, extent[1] - radius, int(extent[1] / (TILE * radius)) + 1)
        for index in moments[:: 1 if radius > WIDE_RADIUS * extent.min() else 2]
    ]
    tiled = np.array(tiles)
    scores, centres, radii = Circles(background, tiled[:, 0].astype(int), tiled[:, 1:3], tiled[:, 3]).best(
        stray_cost=0
    )
    rows = np.argsort(-scores.max(axis=1), kind="stable")[:MAX_CIRCLES]
    if not len(rows := rows[scores[rows].max(axis=1) > LONE_CIRCLE]):
        return []
    at = (rows, scores[rows].argmax(axis=1))

    def changes(blob: Blob) -> bool:
        rim = ((1 - RIM_INSET) * blob.outline + RIM_INSET * np.array([blob.x, blob.y])).astype(float)
        views = [
            background.sample(
                index,
                moved(np.linalg.inv(background.poses[index]) @ background.poses[blob.index], rim).astype(
                    np.float32
                ),
            )[0]
            for index in (blob.index, *moments)
        ]
        return any(np.mean(contrasts(views[0], view)[0] > RIM_CHANGE) > RIM_SHARE for view in views[1:])

    groups: list[list[Blob]] = []
    for blob in _fitted(background, tiled[rows, 0].astype(int), centres[at], radii[at]):
        same = [
            g
            for g in groups
            if g[0].holds(blob) and blob.holds(g[0]) and SAME_AREAS[0] < blob.area / g[0].area < SAME_AREAS[1]
        ]
        if not same:
            groups.append([blob])
        elif all(other.index != blob.index for other in same[0]):
            same[0].append(blob)
    return list(islice((group for group in groups if changes(group[0])), MAX_CHANGING))


def _under(background: Background, blobs: list[Blob], index: int, point: Floats) -> Blob:
    """The object under a point: a moving blob, a circle, or failing those the patch of its colour."""
    spot = Blob.of_ellipse(index, point, POINT_SIZE, POINT_SIZE, 0)
    moving = [blob for blob in blobs if cv2.pointPolygonTest(blob.outline, point.tolist(), True) > -1]
    start = max(moving, key=lambda blob: blob.merit, default=spot)
    tries = [(start, grown(background, [start])), (spot, grown(background, [spot], POINT_SCALES))]
    if wholes := [whole for seed, (whole,) in tries if whole is not seed and whole.holds(spot)]:
        return max(wholes, key=lambda whole: whole.area)
    if moving:
        return start
    width, height = background.extent
    mask = np.zeros((height + 2, width + 2), np.uint8)
    flags = 4 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY
    at = np.clip(point.round(), 0, [width - 1, height - 1]).astype(int).tolist()
    cv2.floodFill(background.frames[index].copy(), mask, at, (0,), PATCH_LEVELS, PATCH_LEVELS, flags)
    patch = Blob.of_outline(
        index, cv2.findContours(mask[1:-1, 1:-1], cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
    )
    return patch if spot.area < patch.area < MAX_PATCH * mask.size else spot


def given_seeds(stretch: Stretch, background: Background, blobs: Blobs, settings: Settings) -> list[Blob]:
    """A sighting for each point and box that the analyst gave at a time within the stretch."""
    seeds, to_working, view = [], np.linalg.inv(stretch.to_source).astype(float), stretch.view
    marks: tuple[Point | Box, ...] = (*settings.points, *settings.boxes)
    for mark in marks:
        if not stretch.holds(mark.t):
            continue
        index = min(blobs, key=lambda index: abs(stretch.times[index] - mark.t))
        sides = np.array([mark.width, mark.height] if isinstance(mark, Box) else [0, 0])
        middle = np.asarray(np.array([mark.x, mark.y]) + sides / 2, np.float64)
        if not (view.x <= middle[0] <= view.x + view.width and view.y <= middle[1] <= view.y + view.height):
            raise PivotError(
                f"the {type(mark).__name__.lower()} at {mark.x:g},{mark.y:g} lies outside the picture, "
                "which spans "
                f"{view.x},{view.y} to {view.x + view.width},{view.y + view.height}"
            )
        if isinstance(mark, Box):
            across, down = np.clip(sides * to_working[0, 0], MIN_BOX, background.extent)
            seeds += grown(
                background, [Blob.of_ellipse(index, moved(to_working, middle), across, down, 0)], BOX_SCALES
            )
        else:
            seeds.append(_under(background, blobs[index], index, moved(to_working, middle)))
    return seeds
