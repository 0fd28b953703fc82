"""One object's samples through a stretch, in working pixels."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.appearance import Appearance
from pivot_estimators.video.background import Window
from pivot_estimators.video.blobs import Blob

# `x` and `y` are as seen in the frame. `match` is how well the sample fits the learned appearance.
SAMPLE = np.dtype(
    [
        (name, float)
        for names in (
            ("x", "y", "x_sd", "y_sd", "length", "width", "orientation", "area", "size", "size_sd"),
            ("match", "whole", "solidity", "rim", "quality", "visibility", "stir_gap"),
            ("red_tint", "red_tint_sd", "blue_tint", "blue_tint_sd"),
            ("clear_length", "clear_width", "tint_spread", "unturned"),
            ("pusher_gap", "pusher_index", "pusher_x", "pusher_y"),
            ("lightness", "redness", "yellowness", "spin", "spin_sd", "turn_rate", "turn_rate_sd"),
        )
        for name in names
    ]
)
Samples = NDArray[np.void]
TRUSTED = 0.5  # The quality below which no law relies on a sample.
TINTS = ("red_tint", "blue_tint")
COLOUR = ("lightness", "redness", "yellowness")
UNCLIPPED = 0.95  # Share of an outline inside the picture. One that just touches the edge reads under 1.


def no_samples(frames: int) -> Samples:
    """One sample a frame, every cell missing."""
    return np.full(frames * SAMPLE.itemsize // 8, np.nan).view(SAMPLE)


def inside(rows: Samples, least: Floats | float, extent: tuple[int, int]) -> Floats:
    """The share of the object inside the picture, if it is at least this many pixels across."""
    share = np.ones(len(rows))
    for name, side, wave in (("x", extent[0], np.cos), ("y", extent[1], np.sin)):
        along = wave(rows["orientation"]) ** 2
        span = np.maximum(np.sqrt(along * rows["length"] ** 2 + (1 - along) * rows["width"] ** 2), least)
        share *= np.clip(0.5 + (np.minimum(rows[name], side - 1 - rows[name]) - 0.5) / span, 0, 1)
    return share


@dataclass(eq=False)
class Track:
    """`samples` has a row for every frame of the stretch, missing where the object was not seen.

    seed: the frame from which it was followed.
    form: how much of its outline lies on an ellipse.
    rigidity: the share of its corners that move as one.
    shade: the share of frames in which a shadow could look the same.
    attached: the share of frames in which a stick or thread runs out of it.
    absent: the share of it that is missing where it was seen to appear or vanish, and that share's error.
    tint: its contrast with the scene.
    name, outlines: from an estimator with a detector and masks; (n, 2) vertices by frame.
    free: it is seen clear of other things, and so is no tool that could push.
    given: the analyst pointed at it.
    earlier: the same object's track in the stretch before.
    """

    samples: Samples
    seed: int | None = None
    kind: str = "body"
    form: float = 0.0
    roundness: float = 0.0
    rigidity: float = 1.0
    shade: float = 0.0
    texture: float = 0.0
    attached: float = math.nan
    tint: Floats = field(default_factory=lambda: np.zeros(3))
    begins: str = "lost"
    ends: str = "lost"
    absent: tuple[float, float] = (math.nan, math.nan)
    name: str | None = None
    outlines: dict[int, Floats] = field(default_factory=dict)
    free: bool = True
    given: bool = False
    appearance: Appearance | None = None
    earlier: "Track | None" = None

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self.samples[name])

    @property
    def seen(self) -> NDArray[np.intp]:
        """Indices of the frames in which the object was seen."""
        return np.flatnonzero(~np.isnan(self["x"]))

    @property
    def centres(self) -> Floats:
        """Shape (frames, 2)."""
        return np.stack([self["x"], self["y"]], axis=1)

    @property
    def steps(self) -> Floats:
        """At each sample, the longer of the steps into and out of it: (samples, 2) pixels a frame."""
        seen = self.seen
        steps = np.pad(np.diff(self.centres[seen], axis=0) / np.diff(seen)[:, None], ((1, 1), (0, 0)))
        lengths = np.linalg.norm(steps, axis=1, keepdims=True)
        return np.where(lengths[1:] > lengths[:-1], steps[1:], steps[:-1])

    def clipped(self, extent: tuple[int, int]) -> NDArray[np.bool_]:
        """At each sample, whether the outline reaches the edge of a picture of this width and height."""
        return np.asarray(inside(self.samples[self.seen], 0, extent) < UNCLIPPED)

    def centre(self, index: int) -> Floats:
        """x and y in one frame."""
        return np.array([self["x"][index], self["y"][index]])

    def note(self, blob: Blob, match: float, whole: bool = True) -> None:
        """Take a blob as the object's outline in its frame; if not `whole`, as a guess at it."""
        row = self.samples[blob.index]
        row["x"], row["y"], row["length"], row["width"] = blob.x, blob.y, blob.length, blob.width
        row["orientation"], row["area"], row["match"], row["whole"] = blob.angle, blob.area, match, whole
        row["solidity"] = blob.solidity if whole else 0

    def blob(self, index: int) -> Blob:
        """The object's ellipse in a frame."""
        row = self.samples[index]
        return Blob.of_ellipse(
            index, np.array([row["x"], row["y"]]), row["length"], row["width"], row["orientation"]
        )

    def draw(
        self, mask: MatLike, index: int, window: Window, level: int, margin: float = 1, rim: float = 0
    ) -> None:
        """Fill the object's ellipse in a window of a frame, scaled by `margin` and `rim` pixels wider."""
        row = self.samples[index]
        if not math.isnan(row["x"]):
            centre = ((row["x"] - window.left) / window.step, (row["y"] - window.top) / window.step)
            length, width = ((margin * row[name] + 2 * rim) / window.step for name in ("length", "width"))
            cv2.ellipse(mask, (centre, (length, width), math.degrees(row["orientation"])), (level,), -1)

    def covers(self, index: int | NDArray[np.intp], points: Floats, margin: float = 1.0) -> NDArray[np.bool_]:
        """Whether each point lies in the object's ellipse in its frame, scaled by `margin`."""
        rows = self.samples[index]
        across, down = points[..., 0] - rows["x"], points[..., 1] - rows["y"]
        cos, sin = np.cos(rows["orientation"]), np.sin(rows["orientation"])
        along, beside = (
            (across * cos + down * sin) / rows["length"],
            (down * cos - across * sin) / rows["width"],
        )
        return np.asarray(np.hypot(along, beside) < margin / 2)

    def gaps(self, indices: NDArray[np.intp], points: Floats) -> Floats:
        """In each frame, the pixels from the object's outline to the nearest of these points."""
        rows = self.samples[indices, None]
        turn = np.exp(-1j * rows["orientation"]) * (points @ [1, 1j] - rows["x"] - 1j * rows["y"])
        radii = np.hypot(2 * turn.real / rows["length"], 2 * turn.imag / rows["width"])
        return np.asarray((np.abs(turn) * (1 - 1 / np.maximum(radii, 1))).min(axis=1))
