"""Setting apart the stretches in which a hand or tool holds the object.

Nearness alone is not holding: a falling ball can pass in front of a person. Laws read it as a field.
"""

from itertools import groupby

import numpy as np

from pivot.record import Floats
from pivot_estimators.events.curve import SHORTEST_PIECE, Piece
from pivot_estimators.events.mover import TOUCHING_GAP, Mover
from pivot_estimators.events.segments import Segment


def find_holds(mover: Mover, down: Floats) -> None:
    """Divide the object's glides where it is taken hold of or let go."""
    mover.segments[:] = [part for segment in mover.segments for part in _divided(segment, down)]


def _divided(segment: Segment, down: Floats) -> list[Segment]:
    if segment.kind != "glide":
        return [segment]
    parts = [(piece, _touching(piece).mean() > 0.5 and not piece.falls(down)) for piece in segment.pieces]
    marked: list[tuple[Piece, bool]] = []
    for index, (piece, held) in enumerate(parts):
        open_start = parts[index - 1][1] if index else not segment.start
        open_end = parts[index + 1][1] if index + 1 < len(parts) else not segment.end
        marked += [(piece, True)] if held else _trimmed(piece, open_start, open_end)
    segments = [
        Segment([piece for piece, _ in same], "held" if held else "glide", follows=True)
        for held, same in groupby(marked, key=lambda part: part[1])
    ]
    segments[0].follows, segments[0].start, segments[-1].end = segment.follows, segment.start, segment.end
    return segments


def _touching(piece: Piece) -> Floats:
    return (piece.path.pusher_gap < TOUCHING_GAP).astype(float)


def _trimmed(piece: Piece, open_start: bool, open_end: bool) -> list[tuple[Piece, bool]]:
    """The piece, with the touched samples at its open ends marked as held."""
    free = np.flatnonzero(_touching(piece) == 0)
    if len(free) < SHORTEST_PIECE:
        return [(piece, open_start or open_end)]
    start, stop = free[0] if open_start else 0, free[-1] + 1 if open_end else len(piece.path)
    if stop - start == len(piece.path):
        return [(piece, False)]
    spans = (piece.path[:start], True), (piece.path[start:stop], False), (piece.path[stop:], True)
    return [(Piece(path), held) for path, held in spans if len(path) >= SHORTEST_PIECE]
