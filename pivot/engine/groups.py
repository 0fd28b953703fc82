"""Rows in consecutive groups. Every operator works on all of a law's groups at once."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats

Index = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Groups:
    """Consecutive groups of these sizes, none of them empty."""

    def __init__(self, sizes: Index) -> None:
        self.sizes = sizes
        self.count = len(sizes)
        self.ends: Index = sizes.cumsum()
        self.starts: Index = self.ends - sizes
        self.of_row: Index = np.arange(self.count).repeat(sizes)
        self.rows = len(self.of_row)

    @classmethod
    def even(cls, count: int, size: int) -> Self:
        """Groups of one size."""
        return cls(np.array([size]).repeat(count))

    @cached_property
    def position(self) -> Index:
        """Each row's index within its group."""
        return np.arange(self.rows) - self.starts[self.of_row]

    def span(self, group: int) -> slice:
        """One group's rows."""
        return slice(int(self.starts[group]), int(self.ends[group]))

    def sum(self, cells: NDArray[Any]) -> Floats:
        """By group, along the last axis."""
        total: Floats = np.add.reduceat(cells, self.starts, axis=-1, dtype=np.float64)
        return total

    def any(self, cells: Mask) -> Mask:
        found: Mask = np.logical_or.reduceat(cells, self.starts)
        return found

    def min(self, cells: NDArray[Any]) -> NDArray[Any]:
        """By group, passing over NaN."""
        return np.fmin.reduceat(cells, self.starts)

    def max(self, cells: NDArray[Any]) -> NDArray[Any]:
        """By group, passing over NaN."""
        return np.fmax.reduceat(cells, self.starts)

    def first(self, rows: Mask) -> Index:
        """The first of these rows in each group; its last row if it has none."""
        found = np.append(np.flatnonzero(rows), self.rows)
        firsts: Index = np.minimum(found[found.searchsorted(self.starts)], self.ends - 1)
        return firsts

    def last(self, rows: Mask) -> Index:
        """The last of these rows in each group; its first row if it has none."""
        return self.max(np.where(rows, np.arange(self.rows), self.starts[self.of_row]))

    def argmin(self, cells: Floats) -> Index:
        """The row of each group's least cell."""
        return self.first(cells == self.min(cells)[self.of_row])

    def order(self, cells: Floats) -> Index:
        """The rows that sort each group, with NaN last."""
        if (self.sizes == self.sizes[0]).all():
            within = np.argsort(cells.reshape(self.count, -1), axis=1, kind="stable")
            return (within + self.starts[:, None]).ravel()
        return np.lexsort((cells, self.of_row))

    def shifted(self, step: int) -> tuple[Index, Mask]:
        """The row `step` on from each row, and whether it lies in the same group."""
        position = self.position + step
        inside = (position >= 0) & (position < self.sizes[self.of_row])
        return np.arange(self.rows) + step * inside, inside
