"""What is known of the main object's shot before any adapter is applied."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from pivot.record import Floats, Record
from pivot_estimators.geometry.lens import UNKNOWN_LENS, Lens
from pivot_estimators.geometry.ruler import MAIN, Depths
from pivot_estimators.geometry.sightings import Sightings, sightings_of


@dataclass(frozen=True)
class Survey:
    """`principal` is the picture's centre and `side` its longer side, in pixels."""

    known: Record
    shot: float
    principal: Floats
    side: float
    seen: Mapping[int, Sightings]
    lens: Lens = UNKNOWN_LENS
    depths: Depths = field(default_factory=dict)
    metric_depths: bool = False
    stamp: Mapping[str, str] = field(default_factory=dict)


def survey(known: Record) -> Survey | None:
    """What the record alone says. None if the main object has no motion."""
    source, motion = known.source, known.table("motion")
    shots = motion["shot"][motion["object"] == MAIN]
    if not (len(shots) and source and source.width and source.height):
        return None
    principal = np.array([source.width, source.height]) / 2
    seen = sightings_of(known, shots[0], principal)
    return (
        Survey(known, float(shots[0]), principal, max(source.width, source.height), seen)
        if MAIN in seen
        else None
    )
