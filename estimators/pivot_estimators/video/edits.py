"""Edits that the frames show, and the continuous stretches between them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.copies import find_copies
from pivot_estimators.video.fades import find_fades
from pivot_estimators.video.footage import Stretch, posed
from pivot_estimators.video.jump_cuts import find_jump_cuts
from pivot_estimators.video.pace import find_repeats, find_speed_changes, steps_of

REMEMBERED = 450  # Frames of earlier stretches in which a replay's source is sought: 15 s at 30 a second.
SAME_EDIT = 2  # Frames. A jump this near to a replay or a fade is its start or end.

Marks = dict[int, str | None]
"""By frame of a stretch, the kind of edit that starts there; None where footage goes on after one."""


def _with_repeats(stretch: Stretch) -> Stretch:
    stills = stretch.stills
    repeats = find_repeats(stretch.times, [s.thumbnail for s in stills], [s.peak_change for s in stills])
    marked = [replace(s, repeated=True) if again else s for s, again in zip(stills, repeats, strict=True)]
    return replace(stretch, stills=marked)


def _marks(stretch: Stretch, earlier: list[MatLike]) -> Marks:
    frames = stretch.distinct
    thumbnails = [stretch.stills[index].thumbnail for index in frames]
    kinds = np.full(len(thumbnails), "", object)
    for copy in find_copies(earlier + thumbnails, len(earlier)):
        fade, start, stop = (place - len(earlier) for place in (copy.fade, copy.start, copy.stop))
        kinds[fade:start], kinds[start:stop] = "cross-fade", "boomerang" if copy.backward else "replay"
    for start, stop in find_fades(thumbnails):
        kinds[start:stop] = "cross-fade"
    starts = np.flatnonzero(kinds != np.r_[[""], kinds[:-1]]).tolist()
    marks: Marks = {place: kinds[place] or None for place in starts}
    for place in find_jump_cuts(thumbnails):
        if not any(kinds[max(place - 1 - SAME_EDIT, 0) : place + 1 + SAME_EDIT]):
            marks[place] = "cut"
    for start, stop in pairwise(sorted({0, *marks, len(frames)})):
        if not kinds[start]:
            changes = find_speed_changes(stretch.times[frames[start:stop]], steps_of(thumbnails[start:stop]))
            marks |= {start + place: "speed change" for place in changes}
    return {frames[place]: kind for place, kind in marks.items()}


def _part(stretch: Stretch, start: int, stop: int, origin: Floats) -> Stretch:
    """Some of the frames, with their poses. Unless they go on from `origin`, they start a shot."""
    times, continues = stretch.times, stretch.continues and not start
    stills = posed(stretch.stills[start:stop], origin if continues else np.eye(3))
    since = (times[start - 1] + times[start]) / 2 if start else stretch.span[0]
    until = (times[stop - 1] + times[stop]) / 2 if stop < len(stretch) else stretch.span[1]
    return replace(stretch, stills=stills, span=(since, until), continues=continues)


def between_edits(stretches: Iterable[Stretch]) -> Iterator[Stretch]:
    """The stretches, split into further shots wherever the frames show an edit, with repeats and poses."""
    earlier: list[MatLike] = []
    shot, last = -1, None
    for stretch in map(_with_repeats, stretches):
        marks = _marks(stretch, earlier)
        earlier = [*earlier, *(stretch.stills[index].thumbnail for index in stretch.distinct)][-REMEMBERED:]
        if stretch.continues and last:
            # Its first frame was the last one's, so whatever starts here starts on the second.
            kind = marks.pop(0, None)
            marks = {1: kind} | marks if kind != (None if last.judged else last.edit) else marks
            marks[0] = last.edit
        marks.setdefault(0, "cut" if last else None)
        for start, stop in pairwise([*sorted(marks), len(stretch)]):
            part = _part(stretch, start, stop, last.stills[-1].pose if last else np.eye(3))
            shot += not part.continues
            last = replace(part, shot=shot, edit=marks[start], stills=part.stills[-1:])
            if stop - start > part.continues:
                yield replace(last, stills=part.stills)
        del stretch, part  # Frees the frames before the next stretch is read.
