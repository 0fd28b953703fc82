"""Vectors that carry their own covariance and their response to shared errors."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pivot.record import Correlation, Floats, Table, table_of

SHARED_DECIMALS = 6
CORRELATION_DECIMALS = 4  # Finer than the uncertainties that it links, which keep three digits.


@dataclass(frozen=True)
class Vectors:
    """`value` (n, k), each row's own `covariance` (n, k, k), and the change that each shared error makes."""

    value: Floats
    covariance: Floats
    shared: Mapping[str, Floats] = field(default_factory=dict)

    def __getitem__(self, rows: Any) -> "Vectors":
        shared = {name: change[rows] for name, change in self.shared.items()}
        return Vectors(self.value[rows], self.covariance[rows], shared)

    def __sub__(self, other: "Vectors") -> "Vectors":
        """The difference from vectors whose own errors are independent of these."""
        none = np.zeros_like(self.value)
        shared = {
            name: self.shared.get(name, none) - other.shared.get(name, none)
            for name in {**self.shared, **other.shared}
        }
        return Vectors(self.value - other.value, self.covariance + other.covariance, shared)

    def times(self, matrix: Floats) -> "Vectors":
        """Each vector multiplied by one exact matrix (m, k), or by its own (n, m, k)."""
        shared = {name: (matrix @ change[..., None])[..., 0] for name, change in self.shared.items()}
        return Vectors((matrix @ self.value[..., None])[..., 0], matrix @ self.covariance @ matrix.mT, shared)

    def length(self) -> "Vectors":
        """Each vector's length. Errors across a vector lengthen it too, and count as its own."""
        length = np.linalg.norm(self.value, axis=1, keepdims=True)
        along = self.times((self.value / np.maximum(length, np.finfo(float).tiny))[:, None])
        across = np.maximum(self.variance.sum(axis=1, keepdims=True) - along.variance, 0)
        lengthening = np.sqrt(length**2 + across) - length
        return Vectors(length, along.covariance + 2 * lengthening[..., None] ** 2, along.shared)

    @property
    def variance(self) -> Floats:
        """Of each component, own and shared together."""
        own = np.diagonal(self.covariance, axis1=1, axis2=2)
        return np.asarray(own + sum(change**2 for change in self.shared.values()))


def stacked(parts: Sequence[Vectors]) -> Vectors:
    """The rows of several, in order."""
    names = dict.fromkeys(name for part in parts for name in part.shared)
    return Vectors(
        np.concatenate([part.value for part in parts]),
        np.concatenate([part.covariance for part in parts]),
        {
            name: np.concatenate([part.shared.get(name, np.zeros_like(part.value)) for part in parts])
            for name in names
        },
    )


@dataclass(frozen=True)
class Rows:
    """Part of a table: exact columns, and vectors under the names of their components, space-separated."""

    exact: Mapping[str, Floats]
    measured: Mapping[str, Vectors]


def table_from(name: str, parts: Sequence[Rows]) -> Table:
    """A catalogue table with uncertainties, correlations and shared errors."""
    columns = {key: np.concatenate([part.exact[key] for part in parts]) for key in parts[0].exact}
    shared, correlations = {}, []
    for names in parts[0].measured:
        vectors, components = (
            stacked([part.measured[names] for part in parts]),
            list(enumerate(names.split())),
        )
        sd = np.sqrt(np.abs(np.diagonal(vectors.covariance, axis1=1, axis2=2)))
        for n, key in components:
            columns |= {key: vectors.value[:, n], f"{key}_sd": sd[:, n]}
            changes = {error: change[:, n].round(SHARED_DECIMALS) for error, change in vectors.shared.items()}
            shared[key] = {
                error: np.nan_to_num(cells) for error, cells in changes.items() if np.nansum(abs(cells))
            }
        for (i, first), (j, second) in itertools.combinations(components, 2):
            ratio = vectors.covariance[:, i, j] / np.maximum(sd[:, i] * sd[:, j], np.finfo(float).tiny)
            if (ratio := np.nan_to_num(ratio).round(CORRELATION_DECIMALS)).any():
                correlations.append(Correlation(columns=(first, second), values=ratio))
    table = table_of(name, columns)
    for key, changes in shared.items():
        table.columns[key].shared = changes
    return Table(columns=table.columns, correlations=correlations)


def whole_sd(table: Table, name: str) -> Floats:
    """A column's standard uncertainty, own and shared together."""
    shared = sum(change**2 for change in table.columns[name].shared.values())
    return np.sqrt(table.sd(name) ** 2 + shared)
