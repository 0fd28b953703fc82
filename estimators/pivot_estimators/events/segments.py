"""Splitting a path into segments: smooth motion between contacts, rests, touches and gaps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np

from pivot_estimators.events.contact import Contact, contact_between
from pivot_estimators.events.curve import SHORTEST_PIECE, Piece, cover
from pivot_estimators.events.path import Path, joined

# Steps. Across a longer gap anything may have happened.
LONGEST_GAP = 5.5
# A piece this much shorter than both its neighbours may be the squeeze of one soft contact.
SQUEEZE_SHARE = 0.45
# Sizes. A break in position beyond this is a dropped frame or a slipped track.
JUMP = 0.25
# Sizes. Nearer than this, a hand or tool may be touching.
TOUCHING_GAP = 0.15


@dataclass(eq=False)
class Segment:
    """Motion with no abrupt change of velocity. `follows` says that the track is unbroken before it."""

    pieces: list[Piece]
    kind: str
    follows: bool
    start: Contact | None = None
    end: Contact | None = None
    kinks: int = 0
    run: int = 0
    id: int = 0

    @cached_property
    def path(self) -> Path:
        return joined([piece.path for piece in self.pieces])

    @property
    def t_start(self) -> float:
        return self.start.t if self.start else float(self.pieces[0].path.t[0])

    @property
    def t_end(self) -> float:
        return self.end.t if self.end else float(self.pieces[-1].path.t[-1])


def stretches(path: Path) -> Iterator[Path]:
    """The parts of a path that hold no long gap."""
    edges = [0, *(np.flatnonzero(np.diff(path.t) > LONGEST_GAP * path.step) + 1), len(path)]
    return (path[start:stop] for start, stop in pairwise(edges))


def split(path: Path) -> list[Segment]:
    """The path's segments in order of time. Their kinds are `rest`, `held` or, so far, `glide`."""
    segments: list[Segment] = []
    for stretch in stretches(path):
        last = None
        for piece, contact, follows in _joints(stretch):
            for part, kind in _by_touch(piece):
                if last and follows and not contact and last.kind == kind:
                    last.pieces.append(part)
                else:
                    if last:
                        last.end = contact
                    last = Segment([part], kind, follows, start=contact)
                    segments.append(last)
                contact, follows = None, True
    return segments


def _joints(stretch: Path) -> Iterator[tuple[Piece, Contact | None, bool]]:
    """Each piece, the contact that starts it, and whether it continues the piece before."""
    pieces = cover(stretch)
    last = None
    while pieces:
        piece = pieces.pop(0)
        contact, follows = None, False
        if last and piece.path.t[0] - last.path.t[-1] <= LONGEST_GAP * stretch.step:
            if pieces and _may_be_squeeze(last, piece, pieces[0]):
                contact = contact_between(last, pieces[0], stretch)
                piece = pieces.pop(0) if contact else piece
            if not contact and not (last.at_rest and piece.at_rest):
                contact = contact_between(last, piece, stretch)
            follows = contact is not None or not _jumps(last, piece)
        yield piece, contact, follows
        last = piece


def _may_be_squeeze(before: Piece, piece: Piece, after: Piece) -> bool:
    arriving, leaving = before.curve.at(before.path.t[-1], 1), after.curve.at(after.path.t[0], 1)
    brief = len(piece.path) <= SQUEEZE_SHARE * min(len(before.path), len(after.path))
    change = leaving - arriving
    reverses = arriving @ change < 0 < leaving @ change
    return bool(
        brief and reverses and np.ptp(piece.path.xy @ change) < piece.path.diameter * np.hypot(*change)
    )


def _jumps(first: Piece, second: Piece) -> bool:
    t = (first.path.t[-1] + second.path.t[0]) / 2
    miss = np.hypot(*(second.curve.at(t) - first.curve.at(t)))
    doubt = np.hypot(*np.hypot(first.curve.sd(t), second.curve.sd(t)))
    return bool(miss > JUMP * first.path.diameter + 3 * doubt)


def _by_touch(piece: Piece) -> Iterator[tuple[Piece, str]]:
    """The piece, divided where a pusher starts or stops touching for more than a moment."""
    if piece.at_rest:
        yield piece, "rest"
        return
    touching = piece.path.pusher_gap < TOUCHING_GAP
    spells = [(held, len(list(samples))) for held, samples in groupby(touching)]
    starts = np.cumsum([0, *(length for _, length in spells)])
    lasting = [
        (held, start)
        for (held, length), start in zip(spells, starts, strict=False)
        if length >= SHORTEST_PIECE
    ]
    changes = [next(same) for _, same in groupby(lasting, key=lambda spell: spell[0])]
    if len(changes) < 2:
        yield piece, "held" if touching.mean() > 0.5 else "glide"
        return
    edges = [0, *(start for _, start in changes[1:]), len(touching)]
    for (held, _), (start, stop) in zip(changes, pairwise(edges), strict=True):
        yield Piece(piece.path[start:stop]), "held" if held else "glide"
