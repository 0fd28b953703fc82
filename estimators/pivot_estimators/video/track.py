"""One object's samples through a stretch, in working pixels."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.blobs import Blob

# `x` and `y` are as seen in the frame. `match` is how well the sample fits the learned appearance.
SAMPLE = np.dtype(
    [
        (name, float)
        for name in (
            *("x", "y", "x_sd", "y_sd", "length", "width", "orientation", "area", "size", "size_sd"),
            *(
                "match",
                "quality",
                "visibility",
                "pusher_gap",
                "lightness",
                "redness",
                "blueness",
                "spin",
                "spin_sd",
            ),
        )
    ]
)
Samples = NDArray[np.void]


def no_samples(frames: int) -> Samples:
    """One sample a frame, every cell missing."""
    return np.full(frames * len(SAMPLE), np.nan).view(SAMPLE)


@dataclass(eq=False)
class Track:
    """`samples` has a row for every frame of the stretch, missing where the object was not seen."""

    samples: Samples
    prominence: float = 0.0
    roundness: float = 0.0
    kind: str = "body"
    begins: str = "lost"
    ends: str = "lost"
    earlier: "Track | None" = field(default=None, repr=False)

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

    def note(self, blob: Blob, match: float) -> None:
        """Take a blob as the object's outline in its frame."""
        names = ["x", "y", "length", "width", "orientation", "area", "match"]
        self.samples[names][blob.index] = (
            blob.x,
            blob.y,
            blob.length,
            blob.width,
            blob.angle,
            blob.area,
            match,
        )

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
