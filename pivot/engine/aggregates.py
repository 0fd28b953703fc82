"""Statistics of each group's rows. Every function takes the rows to use, all of which have their cells."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from pivot.engine.arithmetic import FLATTENING_MARGIN, VIOLATION_SIGMAS, apply, noise_lift
from pivot.engine.groups import Groups, Mask
from pivot.engine.value import DOWN_UP, Draws, Value, total
from pivot.record import Floats

# A row this many standard deviations short of the greatest could have been the greatest.
RIVAL_SIGMAS = 3.5
# The greatest of k rivals needs this many standard deviations times ln k to keep a 0.001 tail.
LIFT_PER_LOG_RIVAL = 0.5
# Rows within about this many standard deviations share the median's error. On rows of one true value it
# gives the textbook 1.25 sd / sqrt(n).
MEDIAN_KERNEL = 0.5
# The slope of the normal quantile at the median, over half the range of ranks.
LIFT_PER_LEAN = 1.25
RANK_DRAWS = 16
# Measured values are already spread by their noise, so it takes twice the noise to shuffle them as much.
RANK_NOISE_SCALE = 2.0


def _sum(rows: Mask, value: Value) -> Value:
    groups = value.groups
    return total(
        np.where(groups.any(rows), groups.sum(np.where(rows, value.x, 0)), np.nan),
        [(value, rows.astype(float))],
    )


def mean(rows: Mask, value: Value) -> Value:
    groups = value.groups
    count = groups.sum(rows)
    return total(
        groups.sum(np.where(rows, value.x, 0)) / count, [(value, rows / np.fmax(count, 1)[groups.of_row])]
    )


def _first(rows: Mask, value: Value) -> Value:
    picked = value.groups.first(rows)[value.groups.of_row]
    return value.take(picked, rows[picked])


def _last(rows: Mask, value: Value) -> Value:
    picked = value.groups.last(rows)[value.groups.of_row]
    return value.take(picked, rows[picked])


def _monotone_bias(
    statistic: Callable[[Mask, Value], Value], rows: Mask, value: Value, x: Floats
) -> Floats | None:
    if value.bias is None:
        return None
    ends = [statistic(rows, Value(value.groups, end)).x for end in value.x + value.bias * DOWN_UP]
    return np.nan_to_num(np.abs(np.array(ends) - x), nan=np.inf)


def _greatest(rows: Mask, value: Value) -> Value:
    groups = value.groups
    if value.is_exact:
        return Value(groups, groups.max(np.where(rows, value.x, np.nan)).repeat(groups.sizes))
    picked = groups.argmin(np.where(rows, -value.x, np.nan))[groups.of_row]
    best = value.take(picked, rows[picked])
    lead = best - value
    best.bias = _monotone_bias(_greatest, rows, value, best.x)
    rivals = rows & (lead.x <= RIVAL_SIGMAS * lead.sd)
    noise = groups.max(np.where(rivals, lead.sd, 0)) / np.sqrt(2)
    lift = LIFT_PER_LOG_RIVAL * noise * np.log(np.fmax(groups.sum(rivals), 1))
    return best.widened(lift[groups.of_row], 0)


def _least(rows: Mask, value: Value) -> Value:
    return _greatest(rows, value.scaled(-1.0)).scaled(-1.0)


def median(rows: Mask, value: Value) -> Value:
    groups = value.groups
    cells = np.where(rows, value.x, np.nan)
    order, count = groups.order(cells), groups.sum(rows).astype(np.intp)
    lower, upper = order[groups.starts + np.maximum(count - 1, 0) // 2], order[groups.starts + count // 2]
    x = (cells[lower] + cells[upper]) / 2
    if value.is_exact:
        return Value(groups, x[groups.of_row])
    distance = np.abs(cells - np.clip(cells, cells[lower][groups.of_row], cells[upper][groups.of_row]))
    central_sd = np.maximum(value.sd[lower], value.sd[upper])[groups.of_row]
    kernel = np.exp(-((distance / (MEDIAN_KERNEL * value.sd)) ** 2) / 2) * np.fmin(central_sd / value.sd, 1)
    weight = np.nan_to_num(np.where(distance == 0, 1, kernel))
    result = total(x, [(value, np.nan_to_num(weight / groups.sum(weight)[groups.of_row]))], curved=True)
    result.bias = _monotone_bias(median, rows, value, result.x)
    # Where the middle row has more rivals under it than over it, noise has lifted it as it does a greatest.
    rivals = distance <= RIVAL_SIGMAS * np.hypot(value.sd, central_sd)
    lean = groups.sum(np.where(rivals, np.sign(result.x - cells), 0)) / np.fmax(groups.sum(rivals), 1)
    lift = LIFT_PER_LEAN * lean[groups.of_row] * central_sd
    return result.widened(np.fmax(lift, 0), np.fmax(-lift, 0)) if lean.any() else result


def _rms(rows: Mask, *components: Value) -> Value:
    groups = components[0].groups
    count = groups.sum(rows)
    x = np.sqrt(groups.sum(np.where(rows, sum(part.x**2 for part in components), 0)) / count)
    if all(part.is_exact for part in components):
        return total(x, [(components[0], rows.astype(float))])
    # At exactly zero every direction is as good as another, so take the one along the rows.
    size, level = x[groups.of_row], len(components) ** -0.5
    slopes = [
        np.where(rows, np.where(size > 0, part.x / size, level) / count[groups.of_row], 0)
        for part in components
    ]
    value = total(x, zip(components, slopes, strict=True), curved=True)
    noise = groups.sum(np.where(rows, sum(part.sd**2 for part in components), 0)) / count
    along = value.sd**2
    value = value.widened(noise_lift(value.x, along, np.maximum(noise[groups.of_row] - along, 0)), 0)
    assert value.bias is not None
    value.bias[0] = np.minimum(value.bias[0], value.x)
    return value


def _std(rows: Mask, value: Value) -> Value:
    count = value.groups.sum(rows)
    correction = np.sqrt(count / np.where(count > 1, count - 1, np.nan))
    return _rms(rows, value - mean(rows, value)).scaled(correction[value.groups.of_row])


def _trend(rows: Mask, y: Value, x: Value) -> Value:
    groups = y.groups
    dy, dx = (np.where(rows, v.x - mean(rows, v.exact()).x, 0) for v in (y, x))
    varies = groups.max(np.where(rows, x.x, np.nan)) > groups.min(np.where(rows, x.x, np.nan))
    squares = np.where(varies, groups.sum(dx * dx), np.nan)
    slope = groups.sum(dx * dy) / squares
    scale = np.nan_to_num(1 / squares)[groups.of_row]
    by_x = (dy - 2 * np.nan_to_num(slope)[groups.of_row] * dx) * scale
    value = total(slope, [(y, dx * scale), (x, by_x)], curved=not x.is_exact)
    if not x.errors:
        return value
    # Noise in x flattens the slope by its share of x's spread, and the slope's uncertainty with it.
    noise = groups.sum(np.where(rows, (x - mean(rows, x)).sd ** 2, 0))
    noise *= FLATTENING_MARGIN * (1 + VIOLATION_SIGMAS**2 / groups.sum(rows))
    steeper = (slope * noise / np.maximum(squares - noise, 0))[groups.of_row]
    return value.widened(np.fmax(-steeper, 0), np.fmax(steeper, 0))


def _unit_ranks(groups: Groups, cells: Floats) -> Floats:
    """Ranks, with ties averaged, centred and scaled to length 1 in each group; 0 where a cell is missing."""
    order = groups.order(cells)
    ordered = cells[order]
    ties = Groups(
        np.diff(np.flatnonzero(np.r_[(ordered != np.roll(ordered, 1)) | (groups.position == 0), True]))
    )
    ranks = np.empty(groups.rows)
    ranks[order] = (ties.sum(groups.position) / ties.sizes)[ties.of_row]
    present = ~np.isnan(cells)
    ranks = np.where(present, ranks - (groups.sum(present)[groups.of_row] - 1) / 2, 0)
    return ranks / np.sqrt(groups.sum(ranks**2))[groups.of_row]


def _rank_blur(rows: Mask, value: Value, ranks: Floats) -> Floats:
    """For each group, the angle by which noise turns the vector of ranks."""
    groups, angles = value.groups, np.zeros(value.groups.count)
    for group in range(groups.count if value.errors else 0):
        span = groups.span(group)
        drawn = Draws(group, RANK_DRAWS, RANK_NOISE_SCALE, np.random.default_rng(0)).of(value)
        cells = np.where(rows[span], drawn, np.nan)
        turned = _unit_ranks(Groups.even(*cells.shape), cells.ravel()).reshape(cells.shape)
        angles[group] = np.arccos(np.clip(np.mean(turned @ ranks[span]), -1, 1))
    return angles


def _rank_correlation(rows: Mask, *pair: Value) -> Value:
    groups = pair[0].groups
    ranks = [_unit_ranks(groups, np.where(rows, value.x, np.nan)) for value in pair]
    x = np.clip(groups.sum(ranks[0] * ranks[1]), -1, 1)
    result = Value(groups, x[groups.of_row])
    if all(value.is_exact for value in pair):
        return result
    blur = reduce(np.add, map(_rank_blur, (rows, rows), pair, ranks))
    low, high = np.cos(np.clip(np.arccos(x) - blur * DOWN_UP, 0, np.pi))
    return result.widened((x - low)[groups.of_row], (high - x)[groups.of_row])


_STATISTICS: dict[str, Callable[..., Value]] = {
    "first": _first,
    "last": _last,
    "sum": _sum,
    "mean": mean,
    "median": median,
    "least": _least,
    "greatest": _greatest,
    "spread": lambda rows, value: apply("-", [_greatest(rows, value), _least(rows, value)]),
    "rms": _rms,
    "std": _std,
    "trend": _trend,
    "rank_correlation": _rank_correlation,
}


def statistic(op: str, args: Sequence[Value], where: Value) -> Value:
    """A statistic of the rows that meet a condition and have all their cells."""
    rows = reduce(np.logical_and, (arg.present for arg in args), where.x == 1)
    result = _STATISTICS[op](rows, *args)
    result.curved |= where.curved
    return result
