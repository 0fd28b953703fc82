"""Finds each row's partner in another table. A row with none gets -1."""

import numpy as np

from pivot.engine.groups import Groups, Index, Mask
from pivot.record import Floats

# Of a match's window: pairs this close count most, so a tight alignment beats one shifted by a beat.
CLOSE_SHARE = 1 / 6
# Enough to find the offset of any sequence; all rows are then paired under it.
MOST_VOTERS = 200
MOST_OFFSETS = 2000


class Candidates:
    """The other table's usable rows, sorted by key and then by time."""

    def __init__(self, keys: Floats, times: Floats, usable: Mask) -> None:
        rows = np.flatnonzero(usable & ~np.isnan(keys + times))
        self.rows: Index = rows[np.lexsort((times[rows], keys[rows]))]
        self.keys, self.times = keys[self.rows], times[self.rows]
        # NumPy orders complex numbers by their real part first, so one search handles key and time.
        self._sorted = self.keys + 1j * self.times

    def between(self, keys: Floats, start: Floats | float, end: Floats | float) -> tuple[Index, Index]:
        """For each key, the range of positions whose times lie from `start` to `end`."""
        probes = np.zeros((2, len(keys)), dtype=np.complex128)
        probes.real, probes.imag[0], probes.imag[1] = keys, start, end
        first = np.searchsorted(self._sorted, probes[0])
        last = np.searchsorted(self._sorted, probes[1], side="right")
        return first, np.where(np.isnan(probes).any(axis=0), first, np.maximum(first, last))

    def at(self, positions: Index, found: Mask) -> Index:
        """The table's rows at these positions."""
        return np.concatenate((self.rows, [-1]))[np.where(found, positions, -1)]

    def only(self, keys: Floats) -> Index:
        """The one row with each key."""
        first, last = self.between(keys, -np.inf, np.inf)
        return self.at(first, last - first == 1)

    def before(self, keys: Floats, times: Floats, within: Floats | float) -> Index:
        first, last = self.between(keys, times - within, np.nextafter(times, -np.inf))
        return self.at(last - 1, last > first)

    def after(self, keys: Floats, times: Floats, within: Floats | float) -> Index:
        first, last = self.between(keys, np.nextafter(times, np.inf), times + within)
        return self.at(first, last > first)

    def nearest(self, keys: Floats, times: Floats, within: Floats | float) -> Index:
        first, middle = self.between(keys, times - within, times)
        _, last = self.between(keys, times, times + within)
        padded = np.append(self.times, np.inf)
        back = np.where(middle > first, times - padded[middle - 1], np.inf)
        ahead = np.where(last > middle, padded[middle] - times, np.inf)
        return self.at(middle - (back <= ahead), np.isfinite(np.minimum(back, ahead)))

    def covering(self, keys: Floats, times: Floats, ends: Floats) -> Index:
        """The last row to start by each time, if it has not ended."""
        first, last = self.between(keys, -np.inf, times)
        rows = self.at(last - 1, last > first)
        return np.where(np.append(ends, np.nan)[rows] >= times, rows, -1)

    def expand(self, first: Index, last: Index) -> tuple[Index, Groups]:
        """The rows of each range as a group. An empty range gets one row of -1."""
        groups = Groups(np.maximum(last - first, 1))
        return self.at(first[groups.of_row] + groups.position, (last > first)[groups.of_row]), groups


def _closest(sorted_times: Floats, times: Floats) -> Index:
    return np.searchsorted((sorted_times[1:] + sorted_times[:-1]) / 2, times)


def _thinned(count: int, most: int) -> Index:
    return np.unique(np.linspace(0, count - 1, min(count, most)).astype(np.intp))


def match(ours: Floats, theirs: Floats, weights: Floats, bounds: tuple[float, float], within: float) -> Index:
    """Pair two sorted sequences of times under one offset.

    Two times pair when each is the other's closest, which keeps the pairs one to one and in order.
    """

    def pairs(rows: Index, offset: Floats) -> tuple[Index, Floats]:
        partner = _closest(theirs, ours[rows] + offset)
        miss = theirs[partner] - offset - ours[rows]
        is_pair = (np.abs(miss) <= within) & (_closest(ours, theirs[partner] - offset) == rows)
        return partner, np.where(is_pair, miss, np.nan)

    voters, everyone = _thinned(len(ours), MOST_VOTERS), np.arange(len(ours))
    first, last = (
        np.searchsorted(theirs, ours[voters] + bounds[0]),
        np.searchsorted(theirs, ours[voters] + bounds[1], side="right"),
    )
    voter = np.repeat(np.arange(len(voters)), np.maximum(last - first, 0))
    if not len(voter) or not within > 0:
        return np.full(len(ours), -1)
    position = first[voter] + np.arange(len(voter)) - np.searchsorted(voter, voter)
    offsets = np.sort(theirs[position] - ours[voters[voter]])[_thinned(len(voter), MOST_OFFSETS)]
    # The first of equal scores wins, so a tie goes to the smallest offset.
    offsets = offsets[np.argsort(np.abs(offsets), kind="stable")]
    partner, miss = pairs(voters, offsets[:, None])
    closeness = 1 / (1 + (miss / (CLOSE_SHARE * within)) ** 2) + (1 - (miss / within) ** 2) / 2
    best = int(np.nansum(weights[partner] * closeness, axis=1).round(9).argmax())
    misses = miss[best][~np.isnan(miss[best])]
    partner, miss = pairs(
        everyone, np.clip(offsets[best] + (np.median(misses) if len(misses) else 0), *bounds)
    )
    return np.where(np.isnan(miss), -1, partner)
