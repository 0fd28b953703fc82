"""The surfaces that hold objects up, as far as their bounces and landings show them."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.mover import Mover, Row

# Sizes. Contacts closer together than this along a surface do not show its slope.
LEAST_SPAN = 1.0


def surface_rows(mover: Mover, contacts: list[Row], down: Floats) -> Iterator[Row]:
    """For each run of the object, the line through the places where it came down."""
    size, across = mover.path.diameter, np.array([down[1], -down[0]])
    landed = (contact for contact in contacts if contact["kind"] in ("bounce", "landing"))
    for run, same in groupby(landed, key=lambda contact: contact["run"]):
        rows = list(same)
        places = np.array([(row["x"], row["y"]) for row in rows]) + down * size / 2
        centre = places.mean(axis=0)
        along, depth = (places - centre) @ across, (places - centre) @ down
        slope = along @ depth / (along @ along) if np.ptp(along) > LEAST_SPAN * size else np.nan
        yield {
            "shot": mover.shot,
            "object": mover.object,
            "run": run,
            "t_start": rows[0]["t"],
            "t_end": rows[-1]["t"],
            "contacts": len(rows),
            "x": centre[0],
            "y": centre[1],
            "tilt": np.arctan(slope),
            "scatter": np.std(depth - np.nan_to_num(slope) * along) / size,
        }
