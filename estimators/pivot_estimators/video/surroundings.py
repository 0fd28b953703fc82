"""What else is in the picture: hands, feet, tools and bodies, and how near they come to each object."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.background import SQUARE, Background, Window
from pivot_estimators.video.blobs import Blob
from pivot_estimators.video.series import neighbours
from pivot_estimators.video.track import Track

FAR = 10.0  # Sizes: gaps are reported up to this.
CHANGED = 14  # Levels above noise at which a pixel shows something new.
DEEP = 0.5  # Share of the light: what is darker may be a black sleeve as well as a shadow.
MIN_PUSHER = 0.25  # Of the object's area: a fingertip.
MIN_PUSHER_SHARE = 5e-4  # Of the picture: leaves and ripples are smaller.
LARGEST_SHADOW = 4.0  # Of the object's area.
LARGEST_REFLECTION = 2.0  # Of the object's area.


@dataclass(frozen=True)
class Foreground:
    """A window of a frame. No shadow could make the `lit` pixels; a deep one could make the `dark` ones."""

    lit: MatLike
    dark: MatLike
    excess: MatLike

    @classmethod
    def of(cls, background: Background, index: int, window: Window) -> "Foreground":
        """Sort the pixels that differ from the empty scene."""
        seen, (empty, noise) = background.seen(index, window), background.empty(index, window)
        (light, *colours), (behind, *colours_behind) = cv2.split(seen), cv2.split(empty)
        loss, kept = (
            cv2.subtract(behind, light),
            cv2.divide(cv2.min(light, behind), cv2.max(behind, 1), scale=255),
        )
        contrast = cv2.subtract(light, behind)
        for colour, colour_behind in zip(colours, colours_behind, strict=True):
            # Shade draws a colour toward grey, by anything up to the share of the light that it takes.
            greyed = cv2.add(cv2.multiply(colour_behind, kept, scale=1 / 255), cv2.divide(~kept, 2))
            low, high = cv2.min(greyed, colour_behind), cv2.max(greyed, colour_behind)
            contrast = cv2.addWeighted(
                contrast, 1, cv2.subtract(low, colour) | cv2.subtract(colour, high), 2.5, 0
            )
        floor = cv2.add(noise, CHANGED)
        lit = cv2.compare(contrast, cv2.addWeighted(floor, 1, loss, 0.15, 0), cv2.CMP_GT)
        dark = cv2.compare(loss, floor, cv2.CMP_GT) & cv2.compare(kept, 255 * DEEP, cv2.CMP_LT)
        return cls(lit, dark, cv2.subtract(seen, empty, dtype=cv2.CV_16S))


def _overview(background: Background, tracks: list[Track]) -> Window:
    """The whole frame, thinned as far as the smallest object allows."""
    step = int(np.clip(min((np.nanmedian(track["width"]) for track in tracks), default=99) / 4, 2, 4))
    return Window(0, 0, background.extent[0] // step or 1, background.extent[1] // step or 1, step)


def attachment(background: Background, sightings: list[Blob], tracks: list[Track]) -> tuple[float, float]:
    """The shares of sightings that are joined to something larger than a known body, and that are only a shade."""
    joined, shaded = [], []
    for blob in sightings:
        size = np.sqrt(blob.area)
        window = Window.around(
            np.array([blob.x, blob.y]), np.array(blob.box[2:]) / 2 + 2 * size, int(size / 12) + 1
        )
        front = Foreground.of(background, blob.index, window)
        own = cv2.fillPoly(
            np.zeros_like(front.lit), [(blob.outline - [window.left, window.top]) // window.step], (255,)
        )
        solid = cv2.morphologyEx(front.lit | front.dark, cv2.MORPH_CLOSE, SQUARE)
        for track in tracks:
            if track.kind == "body":
                track.draw(solid, blob.index, window, 0, 1.2)
        labels = cv2.connectedComponents(solid | own)[1]
        area = cv2.countNonZero(own)
        joined.append(np.count_nonzero(labels == labels[own > 0].max()) > 2.2 * area)
        shaded.append(cv2.countNonZero(front.lit & own) < 0.25 * area)
    return float(np.mean(joined)), float(np.mean(shaded))


def _pushers(front: Foreground, bodies: MatLike, area: float, tint: Floats) -> MatLike:
    """The pixels of things that could push an object of this area, whose contrast with the scene is `tint`."""
    solid = (front.lit | front.dark) & ~bodies
    found = np.zeros_like(solid)
    least = max(MIN_PUSHER * area, MIN_PUSHER_SHARE * solid.size)
    if cv2.countNonZero(solid) < least:
        return found
    for outline in cv2.findContours(cv2.dilate(solid, SQUARE), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, columns, rows = cv2.boundingRect(outline)
        if columns * rows < least:
            continue
        part = np.s_[top : top + rows, left : left + columns]
        piece = solid[part] & cv2.fillPoly(
            np.zeros_like(solid[part]), [outline], (255,), offset=(-left, -top)
        )
        whole, lit = cv2.countNonZero(piece), cv2.countNonZero(piece & front.lit[part])
        reaches_in = left == 0 or top == 0 or top + rows == solid.shape[0] or left + columns == solid.shape[1]
        excess = np.array(cv2.mean(front.excess[part], piece)[:3]) * [0.5, 1, 1]
        shadow = lit < max(least, 0.4 * whole) and whole < (1 if reaches_in else LARGEST_SHADOW) * area
        reflection = (
            whole < LARGEST_REFLECTION * area
            and not reaches_in
            and 0.85 * np.linalg.norm(excess[1:]) * np.linalg.norm(tint[1:]) - 20 < excess[1:] @ tint[1:]
            and 0 < excess @ tint < 0.7 * tint @ tint
        )
        thread = not cv2.erode(piece, SQUARE, borderValue=(0,)).any() and not (reaches_in and area > 100)
        if whole >= least and not (shadow or reflection or thread):
            found[part] |= piece
    return found


def _gap(track: Track, index: int, points: Floats) -> float:
    """Pixels from the object's outline to the nearest of these points."""
    row, offsets = track.samples[index], points - (track["x"][index], track["y"][index])
    turn = np.exp(-1j * row["orientation"]) * (offsets[:, 0] + 1j * offsets[:, 1])
    radii = np.hypot(2 * turn.real / row["length"], 2 * turn.imag / row["width"])
    return float((np.abs(turn) * (1 - 1 / np.maximum(radii, 1))).min())


def measure_gaps(background: Background, tracks: list[Track], indices: list[int]) -> Floats:
    """Fill in each body's `pusher_gap`. Returns the share of each frame that changed outside all the tracks."""
    bodies = [track for track in tracks if track.kind == "body"]
    window = _overview(background, bodies)
    passive = [track for track in bodies if np.nanmean(track["quality"]) > 0.5]
    sizes = {track: float(np.nanmedian(track["size"])) for track in bodies}
    unexplained = np.full(len(background.frames), np.nan)
    for index in indices:
        front = Foreground.of(background, index, window)
        rest = front.lit | front.dark
        for track in tracks:
            track.draw(rest, index, window, 0, 1.2, window.step)
        unexplained[index] = cv2.countNonZero(rest) / rest.size
        for track in bodies:
            if np.isnan(track["x"][index]):
                continue
            own = np.zeros_like(rest)
            track.draw(own, index, window, 255)
            tint = np.array(cv2.mean(front.excess, own)[:3]) * [0.5, 1, 1]
            for other in {track, *passive}:
                other.draw(own, index, window, 255, 1.15, window.step)
            found = _pushers(front, own, np.pi / 4 * (sizes[track] / window.step) ** 2, tint)
            gap = np.inf
            if outlines := cv2.findContours(found, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
                gap = (
                    _gap(track, index, np.concatenate(outlines)[:, 0] * float(window.step)) - 2 * window.step
                )
            track["pusher_gap"][index] = np.clip(gap / sizes[track] - 0.075, 0, FAR)
    for track in bodies:  # A hand that matches the background for one frame has not left.
        gaps = neighbours(track["pusher_gap"][track.seen], 1)
        track["pusher_gap"][track.seen] = np.minimum(gaps[:, 1], np.maximum(gaps[:, 0], gaps[:, 2]))
    return unexplained
