"""How often a body turns back gently, as it does at the ends of a swing and not at a wall or a floor."""

import numpy as np

from pivot.record import Table
from pivot_estimators.events.swings import LEAST_SWING
from pivot_estimators.events.turns import turning_points

# Of the whole range of motion: a lesser retreat is no turn.
LEAST_RETREAT = 0.3
# A turn is looked at for this share of the time between turns, on each side. A swing retreats by
# 10 % of its width in that time, a rebound at steady speed by 20 % and a bounce by 36 %.
TURN_SHARE = 0.2
SOFT_RETREAT = 0.17


def soft_turns(motion: Table, body: float) -> int:
    """The number of gentle turns, along its main axis, at whichever end of its range has fewer."""
    own = motion["object"] == body
    t, xy = motion["t"][own], np.column_stack([motion["x"][own], motion["y"][own]])
    xy = (xy - xy.mean(axis=0)) / np.median(motion["size"][own])
    along = xy @ np.linalg.eigh(xy.T @ xy)[1][:, -1]
    turns = np.array(turning_points(along, max(LEAST_SWING, LEAST_RETREAT * np.ptp(along))), np.intp)
    if len(turns) < 2:
        return 0
    reach, width = TURN_SHARE * np.median(np.diff(t[turns])), np.median(abs(np.diff(along[turns])))
    retreats = [abs(np.interp(t[turns] + way * reach, t, along) - along[turns]) for way in (-1, 1)]
    soft = np.minimum(*retreats) < SOFT_RETREAT * width
    return int(min(soft[::2].sum(), soft[1::2].sum()))
