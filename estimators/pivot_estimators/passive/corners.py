"""Finding the knocks and edges in a path that are too slight to have been called contacts.

A corner is where the velocity or the acceleration changes from one sample to the next. A change that takes
several samples is no corner, however large: it stays inside its stretch for the laws to judge.
"""

import numpy as np

from pivot.record import Floats

# Two quadratics and a joint leave too little to compare below this.
FEWEST_SAMPLES = 10
# In fewer, a rounded turn at the edge of a half passes for a corner.
FEWEST_IN_HALF = 25
# Samples that stay on each side of a corner.
MARGIN = 3
MOST_CANDIDATES = 60
# A corner must leave at most this share of the misfit of a quartic, which has as many terms.
CLEAR_GAIN = 0.7
# Sizes. A path that a quartic follows this closely has nothing to gain from a corner.
SMOOTH_MISFIT = 0.01
# Within this time of it, or this many steps, the corner may leave no more than this many times the
# quartic's misfit. Noise can favour either by a little; a rounded turn favours the quartic by far.
NEAR_SLACK = 1.25
NEAR_SECONDS = 0.3
NEAR_STEPS = 6


def smooth_spans(t: Floats, xy: Floats, weights: Floats) -> list[slice]:
    """The path cut at its corners. `xy` is in sizes, and has shape (samples, 2)."""
    spans, pending = [], [slice(0, len(t))]
    while pending:
        span = pending.pop()
        corner = _any_corner(t[span], xy[span], weights[span])
        if corner is None:
            spans.append(span)
        else:
            pending += [slice(span.start + corner, span.stop), slice(span.start, span.start + corner)]
    return spans


def _any_corner(t: Floats, xy: Floats, weights: Floats) -> int | None:
    """A corner of the whole, or else of a half: no one corner mends a path that has two."""
    half = len(t) // 2
    parts = (
        [slice(start, start + half + 1) for start in (0, half // 2, half)] if half >= FEWEST_IN_HALF else []
    )
    for part in [slice(0, len(t)), *parts]:
        if (corner := _corner(t[part], xy[part], weights[part])) is not None:
            return int(part.start + corner)
    return None


def _corner(t: Floats, xy: Floats, weights: Floats) -> int | None:
    """The first sample after the clearest corner."""
    if len(t) < FEWEST_SAMPLES:
        return None
    after = np.arange(MARGIN, len(t) - MARGIN + 1)[:: 1 + len(t) // MOST_CANDIDATES]
    joints = (t[after - 1] + t[after]) / 2
    rounded, cornered = _misfits(t, xy, weights, joints)
    best = int(cornered.argmin())
    if rounded < SMOOTH_MISFIT or cornered[best] > CLEAR_GAIN * rounded:
        return None
    step = float(np.median(np.diff(t)))
    near = abs(t - joints[best]) < max(NEAR_SECONDS, NEAR_STEPS * step)
    if near.sum() < FEWEST_SAMPLES:
        return int(after[best])
    finer = joints[best] + step * np.arange(-2, 2.5, 0.5)
    rounded, cornered = _misfits(t[near], xy[near], weights[near], finer)
    return (
        int(np.searchsorted(t, finer[cornered.argmin()])) if cornered.min() < NEAR_SLACK * rounded else None
    )


def _misfits(t: Floats, xy: Floats, weights: Floats, joints: Floats) -> tuple[float, Floats]:
    """The root-mean-square misfit of a quartic, and of two quadratics that meet at each joint."""
    u, knots = ((times - t.mean()) / np.ptp(t) for times in (t, joints))
    bases = np.tile(u[:, None] ** np.arange(5), (len(joints) + 1, 1, 1))
    bases[1:, :, 3:] = np.maximum(u - knots[:, None], 0)[..., None] ** np.array([1, 2])
    design, target = bases * weights[:, None], (xy - xy.mean(axis=0)) * weights[:, None]
    basis = np.linalg.qr(design)[0]
    left = (target**2).sum() - ((basis.swapaxes(1, 2) @ target) ** 2).sum(axis=(1, 2))
    misfits = np.sqrt(np.maximum(left, 0) / (weights @ weights))
    return float(misfits[0]), misfits[1:]
