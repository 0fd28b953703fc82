"""What the page and the exported video both draw over the picture."""

import numpy as np

from pivot.record import Column, Record, Table

# By object id. They differ under colour blindness too, and each track also carries its number.
TRACK_COLOURS = ("#00b8f0", "#f0a000", "#e070c0", "#20c090", "#b090ff", "#d0c000")
TRAIL = 0.6  # s of path behind an object: about one arc.
CONTACT_SHOWN = 0.1  # s either side of an instant, so that it can be seen at full speed.
TRUSTED = 0.5  # The track quality below which no law relies on a sample.


def contacts_as_seen(record: Record) -> Table:
    """The contacts, with `image_x` and `image_y`: their place with the camera's motion put back."""
    contacts, tracks = record.table("contacts"), record.table("tracks")
    seen = {}
    for axis in "xy":
        place = contacts[axis].copy()
        for number in np.intersect1d(contacts["object"], tracks["object"]):
            rows, own = contacts["object"] == number, tracks["object"] == number
            camera = (tracks[f"image_{axis}"] - tracks[axis])[own]
            place[rows] += np.interp(contacts["t"][rows], tracks["t"][own], camera)
        seen[f"image_{axis}"] = Column(unit="px", values=place)
    return Table(columns=contacts.columns | seen)
