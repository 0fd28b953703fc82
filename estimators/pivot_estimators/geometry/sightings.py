"""One object's trusted samples, gathered from the tables that earlier estimators wrote."""

from dataclasses import dataclass

import numpy as np

from pivot.record import Floats, Record, Table

# Of a size. An outline is never found better than this in one frame.
LEAST_SIZE_SD = 0.015


@dataclass(frozen=True)
class Sightings:
    """Matching rows of `motion` and `tracks`. `offset` (n, 2) is in pixels from the principal point."""

    motion: Table
    tracks: Table
    offset: Floats

    def __len__(self) -> int:
        return len(self.motion)

    @property
    def t(self) -> Floats:
        return self.motion["t"]

    @property
    def size(self) -> Floats:
        """The diameter in each frame, in pixels."""
        return self.tracks["size"]

    @property
    def size_sd(self) -> Floats:
        """Its relative standard uncertainty."""
        return np.fmax(self.tracks.sd("size") / self.size, LEAST_SIZE_SD)

    @property
    def offset_sd(self) -> Floats:
        return np.column_stack([self.motion.sd("x"), self.motion.sd("y")])


def sightings_of(known: Record, shot: float, principal: Floats) -> dict[int, Sightings]:
    """By object id, the samples in one shot that have a size."""
    motion, tracks = known.table("motion"), known.table("tracks")
    found = {}
    for object_id in np.unique(motion["object"][motion["shot"] == shot]):
        own = motion.take(motion["object"] == object_id)
        sized = tracks.take((tracks["object"] == object_id) & (tracks["size"] > 0))
        _, in_motion, in_tracks = np.intersect1d(own["frame"], sized["frame"], return_indices=True)
        if len(in_motion):
            own = own.take(in_motion)
            found[int(object_id)] = Sightings(
                own, sized.take(in_tracks), np.c_[own["x"], own["y"]] - principal
            )
    return found
