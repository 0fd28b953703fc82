"""A clip's edits as a table of the record, and as sentences for its reader."""

from collections.abc import Iterator

import numpy as np

from pivot.record import Limit, Table, table_of
from pivot_estimators.video.footage import BORROWED

LISTED = 5  # Edits of one kind whose times a sentence gives.
SENTENCES = {
    "cut": "The picture cuts or jumps at {} s. Each shot is measured alone.",
    "boomerang": "The clip is edited: from {} s it plays its own frames backward, and those are not judged.",
    "replay": "The clip is edited: from {} s it replays earlier frames, and those are not judged.",
    "cross-fade": "The clip is edited: the picture fades at {} s, and each side is judged apart.",
    "speed change": "The clip is edited: slow motion starts or ends at {} s, and each part is judged apart.",
}


def edit_table(kinds: dict[int, str], shots: Table) -> Table:
    """The `edits` table, from the kind of edit that starts each of these shots."""
    edited = shots.take(np.isin(shots["shot"], list(kinds)))
    lasting = np.isin(list(kinds.values()), BORROWED)
    columns = {name: edited[name] for name in ("shot", "t_start", "frame_start")}
    for clock in ("t", "frame"):
        columns[f"{clock}_end"] = np.where(lasting, edited[f"{clock}_end"], edited[f"{clock}_start"])
    return table_of("edits", columns | {"t": edited["t_start"], "kind": list(kinds.values())})


def edit_limits(edits: Table) -> Iterator[Limit]:
    """One limit for each kind of edit."""
    for kind in dict.fromkeys(edits.text("kind")):
        own = edits.take(np.array(edits.text("kind")) == kind)
        times = ", ".join(f"{time:.2f}" for time in own["t"][:LISTED]) + ", ..." * (len(own) > LISTED)
        message = SENTENCES[str(kind)].format(times)
        if kind == "cut":
            yield Limit(kind="cut", message=message)
        else:
            yield Limit(kind="edit", message=message, window=(own["t_start"][0], own["t_end"][-1]))
