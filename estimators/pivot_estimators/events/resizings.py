"""How much a ball's apparent size differs between sightings that lie close together in the picture."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pivot.record import Floats, Table
from pivot_estimators.events.mover import Mover, Row
from pivot_estimators.events.slips import unbroken
from pivot_estimators.events.trace import Trace

# Sizes. For each of these distances, the two sightings within it that differ most give a row.
REACHES = (0.125, 0.25, 0.5, 1, 2, 4)
FEWEST_SIGHTINGS = 10
# More are thinned, since every two are compared.
MOST_SIGHTINGS = 600
# Length over width. A longer outline may be a ball that is half hidden, so it is never the smaller of two.
OVAL = 1.42
# The error of a clear outline's extent: a share of it, and pixels.
EXTENT_SD = (0.012, 0.25)


def _steady(extents: Floats) -> Floats:
    """The logarithm of each extent, as the median of three, so that no single frame decides."""
    return np.log(np.median(sliding_window_view(np.pad(extents, 1, mode="reflect"), 3), axis=1))


def _return(sizes: Floats) -> float:
    """The most that these rise and then fall again, or fall and then rise."""
    return max(
        float(np.minimum(s - np.minimum.accumulate(s), s - np.minimum.accumulate(s[::-1])[::-1]).max())
        for s in (sizes, -sizes)
    )


def _rows(mover: Mover, seen: Trace, lengths: Floats, widths: Floats) -> Iterator[Row]:
    growth = np.minimum(lengths[:, None] - lengths, widths[:, None] - widths)
    growth[:, lengths - widths > np.log(OVAL)] = 0
    places = seen.xy @ [1, 1j]
    travel = np.abs(places[:, None] - places) / np.exp(widths)[:, None]
    pairs = {divmod(int((growth * (travel <= reach)).argmax()), len(seen)) for reach in REACHES}
    for larger, smaller in sorted(pairs):
        first, last = sorted((larger, smaller))
        ratio = np.exp(growth[larger, smaller] * np.sign(larger - smaller))
        errors = np.hypot(EXTENT_SD[0], EXTENT_SD[1] / np.exp(widths[[first, last]]))
        yield {
            "shot": mover.shot,
            "object": mover.object,
            "t_start": seen.t[first],
            "t_end": seen.t[last],
            "frame_start": seen.frame[first],
            "frame_end": seen.frame[last],
            "ratio": ratio,
            "ratio_sd": ratio * np.hypot(*errors),
            "travel": travel[larger, smaller],
            "regained": np.exp(_return(widths)),
            "roamed": np.hypot(*np.ptp(mover.path.xy, axis=0)) / mover.path.diameter,
            "pusher_gap": mover.pusher_gap(seen.t[0], seen.t[-1]),
        }


def resizing_rows(mover: Mover, tracks: Table) -> Iterator[Row]:
    """For each unbroken part of the track, its most unlike sightings. `tracks` are those of its shot."""
    for stretch in unbroken(mover.seen):
        seen = stretch[np.isfinite(tracks["clear_width"][stretch.row])]
        if len(seen) >= FEWEST_SIGHTINGS:
            seen = seen[:: len(seen) // MOST_SIGHTINGS + 1]
            extents = (_steady(tracks[name][seen.row]) for name in ("clear_length", "clear_width"))
            yield from _rows(mover, seen, *extents)
