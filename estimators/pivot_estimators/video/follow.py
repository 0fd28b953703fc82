"""Following one object from a sighting, forward and back, by its appearance."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.appearance import Appearance
from pivot_estimators.video.background import SQUARE, Background, Window
from pivot_estimators.video.blobs import Blob, Blobs
from pivot_estimators.video.track import Track, no_samples

SEEN_WIDTH = 12  # px: windows are thinned until the object is about this wide.
MIN_MATCH = 0.3  # Of the usual match: below it the object is not there.
SURE_MATCH = 0.65  # Of the usual match: below it, the rest of the frame is searched too.
STRAY_COST = 0.25  # Of the usual match, for lying one reach from where the object was heading.
PATIENCE = 0.6  # s for which a lost object is looked for.
EDGE_PATIENCE = 2.0  # s, if it left the picture: a high throw comes back.
GROWTH = 5.0  # Times its first area that an object may come to cover, as it nears the camera or swells.
SHAPELESS_GROWTH = 1.3  # With no outline to go by, more growth is a spring or a hand being taken in.
RAGGED = 0.84  # A ball's outline that fills less of its convex hull has taken in something else.
ADAPTATION = 0.25  # Share of a change of extent that is believed at once.
WINDOW_REACH = 60  # Pixels of a window that a search reaches across, at most;
QUICK_REACH = 25  # and fewer, as long as the object stays
LEAST_WIDTH = 6  # this many wide.
CORE = 0.75  # Of the object's extent: the box that should be full of it, and
SURROUND = 1.6  # the box whose rim should be empty.
CORE_WEIGHT = 1.2  # Of the evidence in the first, and
SURROUND_WEIGHT = 0.7  # against that in the second: a wall of the object's colour scores under half.
OUTLINE_LEVEL = 0.45  # Of the core's evidence, at which the outline is drawn.
SHRUNK = 0.55  # Of the expected area: a smaller outline is a part, and one over
MERGED = 1.7  # this has taken in something else.
OFF_CENTRE = 0.35  # Lengths from the best match, within which an outline's centre must lie.
SMALLEST_BLOB = 0.35  # Of the expected area, in a blob that may be the lost object.
FAINT_MATCH = 0.45  # Of the usual match: below it, the object has just been lost.
FAR_MATCH = 0.4  # Of the usual match, which a sighting elsewhere needs.
BETTER = 0.1  # Of the usual match, by which a second sighting must beat the first.
SPEED_REACH = 1.3  # Times the last step: how far the next may go, in any direction.
MAX_REACH = 200  # px.
LOST_GROWTH = 0.7  # The power of the frames missed, by which the search widens.
LEAST_USUAL = 0.15  # The usual match of a poorly seen object is taken to be this, or noise would match too.
WIDEST = 1.5  # Times the root of its area: the most that counts as the width of a ragged object.
UNSURE_WEIGHT = 0.4  # Of a match beyond a sure one. Between two juggled balls, the heading must decide.
TRACED = 0.7  # Of the outer box, to either side of the best match: where the outline is traced.
MIN_SMOOTHED = 8  # px: smoothing would erase the outline of a narrower object.
LARGEST_BLOB = 4  # Of the expected area, in a blob that may be the lost object with its shadow or blur.
UNLIKE = np.array([1 / 80, 1 / 30, 1 / 30])  # Reaches that a level of Y, Cr and Cb costs such a blob.
CANDIDATES = 2  # Such blobs that are looked at in a frame.
BLOB_REACH = 3  # A blob's centre is off the object's by up to one part in so many of its length.
FOUND_MATCH = 0.5  # Of the usual match, which shows the object where it was not expected.
TWIN_WIDTH = 5  # px: a whole frame is thinned until a look-alike is about this wide.
TWIN_CORE = 0.7  # Of its width: the square that it fills.
SEED_REACH, HINT_REACH, REST_REACH = 0.2, 0.3, 0.5  # Sizes searched round a seed, a hint, and the last place.
HINT_FLOOR, REST_FLOOR = 2, 4  # px on top, for the smallest objects.
FAR_REACH, FAR_SPEED, FAR_FLOOR = 2, 1.5, 10  # Sizes, steps and px that a lost object may go in a frame.
RECENT = 3  # Frames from the last sighting, for which the object's course is still known,
UNBROKEN = 2  # and for which a poor match will do.


@dataclass(frozen=True)
class Sighting:
    """The object in one frame. `whole` if its outline stood clear at about the expected area."""

    blob: Blob
    match: float
    whole: bool


@dataclass
class Follower:
    """Follows one object through a stretch, keeping off those in `taken`."""

    background: Background
    appearance: Appearance
    blobs: Blobs
    times: Floats
    taken: list[Track]
    ball: bool = True
    usual: float = 1.0

    @property
    def growth(self) -> float:
        """Times its first area that the object may come to cover."""
        return GROWTH if self.ball else SHAPELESS_GROWTH

    def _evidence(self, index: int, window: Window) -> MatLike:
        evidence = self.appearance.evidence(self.background, index, window)
        for other in self.taken:
            other.draw(evidence, index, window, 0)
        return evidence

    def look(self, index: int, like: Blob, around: Floats, reach: float, heading: Floats) -> Sighting:
        """The best place within `reach` of a point for something shaped `like` that blob."""
        step = max(
            1,
            int(min(like.width, WIDEST * math.sqrt(like.area)) / SEEN_WIDTH),
            int(reach / WINDOW_REACH),
            int(min(reach / QUICK_REACH, like.width / LEAST_WIDTH)),
        )
        extent = np.array(like.box[2:], float)
        window = Window.around(around, SURROUND / 2 * extent + reach, step)
        evidence = self._evidence(index, window)
        inner, outer = (
            [int(side * scale / step / 2) * 2 + 1 for side in extent] for scale in (CORE, SURROUND)
        )
        core, wide = (
            cv2.boxFilter(evidence, cv2.CV_32F, k, borderType=cv2.BORDER_CONSTANT) for k in (inner, outer)
        )
        match = cv2.addWeighted(core, CORE_WEIGHT / 255, wide, -SURROUND_WEIGHT / 255, 0)
        scale = step / (reach + extent.max() / 2)
        across = (
            np.arange(window.columns, dtype=np.float32) - float(heading[0] - window.left) / step
        ) * scale
        down = (np.arange(window.rows, dtype=np.float32) - float(heading[1] - window.top) / step) * scale
        stray = np.sqrt(np.add.outer(down * down, across * across))
        merit = cv2.addWeighted(
            cv2.min(match, SURE_MATCH * self.usual), 1 - UNSURE_WEIGHT, match, UNSURE_WEIGHT, 0
        )
        column, row = cv2.minMaxLoc(merit - stray * float(STRAY_COST * self.usual))[3]
        x, y, best = (
            window.left + column * step,
            window.top + row * step,
            float(match[row, column]) / self.usual,
        )
        placed = replace(like, index=index, x=x, y=y)
        if best < MIN_MATCH:
            return Sighting(placed, best, False)
        wide_by, high_by = (int(TRACED * side) for side in outer)
        left, top = max(column - wide_by, 0), max(row - high_by, 0)
        near = evidence[top : row + high_by + 1, left : column + wide_by + 1]
        mask = cv2.threshold(near, OUTLINE_LEVEL * float(core[row, column]), 255, cv2.THRESH_BINARY)[1]
        if like.width > MIN_SMOOTHED:
            mask = cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, SQUARE), cv2.MORPH_OPEN, SQUARE)
        outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))[0]
        if not outlines:
            return Sighting(placed, best, False)
        outline = max(outlines, key=lambda o: cv2.pointPolygonTest(o, (column, row), True))
        blob = Blob.of_outline(index, outline * step + np.array([window.left, window.top], np.int32))
        if (
            SHRUNK < blob.area / like.area < min(MERGED, self.growth)
            and math.hypot(blob.x - x, blob.y - y) < OFF_CENTRE * like.length + step
        ):
            ragged = self.ball and like.width > 2 * SEEN_WIDTH and blob.solidity < RAGGED
            return Sighting(placed if ragged else blob, best, not ragged)
        return Sighting(placed, best, False)

    def _elsewhere(self, index: int, last: Blob, like: Blob, reach: float, lost: bool) -> Sighting | None:
        """The best sighting among the frame's blobs of about the right size and colour within reach.

        Blobs not yet found are worth finding only if the object has just been `lost`.
        """
        ranked = []
        for blob in self.blobs[index] if lost else self.blobs.known(index):
            distance = math.hypot(blob.x - last.x, blob.y - last.y) / reach
            if distance < 1 and SMALLEST_BLOB < blob.area / like.area < LARGEST_BLOB:
                unlike = np.abs(np.subtract(blob.colour, self.appearance.colour)) @ UNLIKE
                ranked.append((distance + unlike + abs(math.log(blob.area / like.area)) / 2, distance, blob))
        sightings = []
        for _, distance, blob in sorted(ranked, key=lambda entry: entry[0])[:CANDIDATES]:
            centre = np.array([blob.x, blob.y])
            sighting = self.look(index, like, centre, blob.length / BLOB_REACH, centre)
            apart = math.hypot(blob.x - last.x, blob.y - last.y) - like.length
            # What was there already while the object was elsewhere is a look-alike.
            if (
                apart < like.length
                or self.look(last.index, like, centre, min(apart / BLOB_REACH, like.length), centre).match
                < FOUND_MATCH
            ):
                sightings.append(replace(sighting, match=sighting.match - STRAY_COST * distance))
        return max(sightings, key=lambda sighting: sighting.match, default=None)

    def lookalike(self, like: Blob, indices: list[int]) -> Blob | None:
        """The best match anywhere in these frames, clear of the tracks taken, if it is a sure one."""
        step = max(2, int(like.width / TWIN_WIDTH))
        window = Window(0, 0, self.background.extent[0] // step, self.background.extent[1] // step, step)
        side = int(TWIN_CORE * like.width / step) | 1
        peaks = [
            (cv2.minMaxLoc(cv2.blur(self._evidence(index, window), (side, side))), index) for index in indices
        ]
        (_, _, _, place), index = max(peaks, key=lambda peak: peak[0][1])
        centre = np.array(place, float) * step
        sighting = self.look(index, like, centre, HINT_REACH * like.width, centre)
        return sighting.blob if sighting.match > SURE_MATCH and sighting.whole else None

    def _at_edge(self, blob: Blob, margin: float) -> bool:
        width, height = self.background.extent
        return min(blob.x, blob.y, width - blob.x, height - blob.y) < margin

    def _run(self, track: Track, start: Blob, indices: list[int], hints: dict[int, Blob], roam: bool) -> None:
        last, like, velocity, steps = start, start, np.zeros(2), 0
        for place, index in enumerate(indices):
            steps += 1
            here, speed, size = np.array([last.x, last.y]), math.hypot(*velocity), math.sqrt(like.area)
            leaving = self._at_edge(last, like.length + speed)
            if steps > RECENT and (
                not roam
                or abs(self.times[index] - self.times[last.index]) > (EDGE_PATIENCE if leaving else PATIENCE)
            ):
                return
            sighting = None
            if hint := hints.get(index):
                centre = np.array([hint.x, hint.y])
                sighting = self.look(index, like, centre, HINT_REACH * size + HINT_FLOOR, centre)
            if (sighting is None or sighting.match < SURE_MATCH) and (
                steps <= RECENT or (steps % 2 and not leaving)
            ):
                reach = min(
                    REST_REACH * size + SPEED_REACH * speed * min(steps, UNBROKEN) + REST_FLOOR, MAX_REACH
                )
                nearby = self.look(index, like, here, reach, here + velocity * min(steps, RECENT))
                sighting = nearby if sighting is None or nearby.match > sighting.match + BETTER else sighting
            if roam and (sighting is None or sighting.match < SURE_MATCH):
                lost = steps <= RECENT and (sighting is None or sighting.match < FAINT_MATCH)
                reach = (FAR_REACH * size + FAR_SPEED * speed + FAR_FLOOR) * (steps + 1) ** LOST_GROWTH
                other = self._elsewhere(index, last, like, reach, lost)
                if other and other.match > max(FAR_MATCH, (sighting.match if sighting else 0) + BETTER):
                    sighting = other
            if sighting is None or sighting.match < (MIN_MATCH if steps <= UNBROKEN else FOUND_MATCH):
                continue
            blob = sighting.blob
            track.note(blob, sighting.match, sighting.whole)
            if steps > UNBROKEN and roam:
                self._run(track, blob, indices[max(place - steps + 1, 0) : place][::-1], {}, False)
            velocity = (np.array([blob.x, blob.y]) - here) / steps
            if sighting.whole and not self._at_edge(blob, blob.length / 2):
                like = _blend(like, blob, start, self.growth)
            last, steps = blob, 0

    def follow(self, seeds: list[Blob], hints: list[Blob], within: range | None = None) -> Track:
        """The track through the first of the `seeds`, in all frames or those `within` a range.

        `hints` are blobs that are likely to be the object.
        """
        self.usual = 1.0
        centres = [np.array([seed.x, seed.y]) for seed in seeds]
        found = [
            self.look(s.index, s, c, SEED_REACH * s.width, c) for s, c in zip(seeds, centres, strict=True)
        ]
        self.usual = self.appearance.usual = self.appearance.usual or max(
            float(np.median([s.match for s in found])), LEAST_USUAL
        )
        track, start = Track(no_samples(len(self.times))), found[0].blob
        track.seed = start.index
        track.note(start, found[0].match / self.usual)
        by_frame = {hint.index: hint for hint in hints}
        indices = [index for index in self.blobs if within is None or index in within]
        self._run(track, start, [index for index in indices if index > start.index], by_frame, True)
        self._run(track, start, [index for index in indices if index < start.index][::-1], by_frame, True)
        return track


def _blend(like: Blob, seen: Blob, first: Blob, growth: float) -> Blob:
    """The expected shape, moved part of the way to the one seen, unless that strays far from the first."""
    if not 1 / GROWTH < seen.area / first.area < growth:
        return like

    def mix(old: float, new: float) -> float:
        return old + ADAPTATION * (new - old)

    box = (0, 0, round(mix(like.box[2], seen.box[2])), round(mix(like.box[3], seen.box[3])))
    return replace(
        seen,
        area=mix(like.area, seen.area),
        length=mix(like.length, seen.length),
        width=mix(like.width, seen.width),
        box=box,
    )
