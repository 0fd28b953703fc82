"""From rough outlines to samples with a size, an uncertainty and a quality."""

import numpy as np
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.background import Background
from pivot_estimators.video.circles import RADII, UNIT, Circles
from pivot_estimators.video.outline import Ellipses, axes_of, extents_of, fit_ellipses
from pivot_estimators.video.rigid import rigid_steps, template_path
from pivot_estimators.video.series import neighbours, ramp, running_median, spread
from pivot_estimators.video.track import TRUSTED, Samples, Track, inside, no_samples

CLEAR_CIRCLE = 0.42  # A circle that scores this is a better start than a thresholded outline.
ROUND = 0.7  # How much of an ellipse the outline must be, in its better frames, to be fitted as one.
PROBES = 12  # Frames in which that is tried.
POOR_FIT = 0.75  # How much of an ellipse an outline is, less its oddness, below which it is fitted again.
ROUGH_SD = 0.05  # Sizes: the error of a thresholded outline's centre.
SHADING_SD = 0.006  # Sizes, and
BLOCK_SD = 0.12  # px: shading, markings and compression move a whole side, which no residual shows.
UNSEEN_SD = 0.04  # Sizes, on top, when less than half of the outline shows.
ODD_SHARE = 0.4  # Of the error in an outline's size, which passes into its centre.
MARKED_WIDTH = 12  # px: a narrower object has no markings to go by.
MIN_LIKENESS = 0.55  # The correlation below which a template has not found its object.
RIGID_SD = 0.015  # Sizes: the error of a centre carried by corners.
SIZE_FRAMES = 7  # On either side: a size is judged against the median of these.
STRAY_FRAMES = 8  # On either side: samples among so many poor ones are dropped.
ANCHOR_FRAMES = 20  # On either side: the outlines that keep a centre carried by corners from drifting.
STRAY_COST = 0.25  # Of a circle's score, for lying one radius from the rough centre.
RESIZE_COST = 0.3  # And for a radius e times the usual one.
LEAST_FORM = 0.4  # How much of an ellipse an outline must be to replace the rough one;
SHAPELESS = 0.35  # at this its quality is 0, and
WELL_FORMED = 0.75  # at this, 1.
SIZE_SD = 2.4  # The error of a diameter, over that of a centre.
CLEAN_AREA = 0.2  # The log of an outline's area over the usual one, within which it anchors the corners.
MIN_STEPS = 8  # Steps with corners, from which rigidity is judged.
OUTLINE_QUALITY = 0.8  # The most that a thresholded outline earns.
GUESS_QUALITY = 0.3  # Of a sample that had no outline of its own.
TEMPLATE_DRIFT = 0.2  # Lengths from the outlines, beyond which a template has found something else.
ODD_EXTENT = 0.15  # The log of an outline's extents over the template's, beyond which it has merged.
MISMATCH_SD = 0.06  # Sizes: the further error of a template's centre as its correlation falls to 0.
OVAL = 0.55  # Width over length, above which an ellipse is tried,
CLEAR_BALL = 0.85  # and with this much of an outline and
STOUT = 0.8  # this width over length, nothing else.
GOOD = 0.9  # A way that gives this quality to this share of the samples ends the search.
FULL_MATCH = 0.85  # Of the usual match: an object that reaches it is not hidden.
FORM_FLOOR, FORM_SLOPE = 0.1, 1.2  # From a circle's score to a form: a whole outline scores about 0.75.
LASTING_FRAMES = 4  # On either side: a radius that scores in these frames too counts
LASTING_WEIGHT = 2  # this many times its own score.
ODD_SIZE_COST, OVAL_COST = 2, 0.5  # Of a form, for a size e times the usual, and for no width at all.
BELOW_USUAL = 0.05  # Of a form: a fit nearer to the track's median is as good as the footage allows.
UNSEEN = (0.9, 0.4)  # Forms at which none of UNSEEN_SD is added, and all.
ROUGH_FLOOR, PLACED_FLOOR = 0.3, 0.1  # px of error on top of a thresholded outline's, and a template's.
JERK_FLOOR, QUALITY_FLOOR = 0.05, 0.01  # px and quality, below which two readings are no different.
RESTING_PACE = 0.01  # Against the root of a step in px: the weight of a sample at rest in a rigidity.
USUAL_FRAMES, SUDDEN_FRAMES = 4 * SIZE_FRAMES, 3  # On either side, for a slow median and a quick one.
AREA_CHANGE = (0.6, 0.1)  # Logs of an area over the second, for qualities 0 and 1;
SLOW_SLACK = 2.5  # over the first, it may be this many times as much.
MIN_RUN = 4  # Samples joined by corners: fewer are no steadier than their outlines.
APART_SD = 0.4  # Of the distance between the corners' path and the outlines', which is the former's error.
RIGID_SHARES = (0.4, 0.9)  # Of the corners that agree, for qualities 0 and 1.
CONFIRMING = (0.12, 0.04)  # Lengths between them, at which the outline lends no quality and all its own,
ADRIFT = (0.35, 0.1)  # and at which the corners have none of theirs and all.
SOLID_PERCENT, SOLIDITIES = 70, (0.7, 0.9)  # This percentile of solidity near by, for qualities 0 and 1.
LIKENESSES = (MIN_LIKENESS - 0.1, MIN_LIKENESS + 0.2)  # A template's correlations for qualities 0 and 1.
SMEARED = (0.2, 0.6)  # Steps over length, at which none of the step and all of it lengthens an outline.
SWERVE_FLOOR, SWERVES = 0.7, (0.15, 0.05)  # px, and sizes beyond them, of a lone step for qualities 0 and 1.
FORM_PERCENT, BALL_PERCENT = 65, 90  # Of the probes: the form that counts, and that of a known ball.
ROUND_FORMS = (0.2, 0.85)  # Forms at which an outline's stoutness counts for no roundness, and in full.
SIZE_FLOOR, SIZE_CHANGE = 0.5, (0.3, 0.08)  # px, and logs of size beyond them, for qualities 0 and 1.
TURNING_SLACK = 2  # Times as much for other shapes, which show more or less of themselves as they turn.
SHOWN = (0, 0.8)  # Matches at which none and all of an object with no good outline is taken to show.
MATCHES = (0.15, 0.55)  # Of the usual match, and
VISIBILITIES = (0.75, 1)  # shares of the object in view, for qualities 0 and 1.
HELD_SHARE = 0.3  # Of the samples within STRAY_FRAMES, which must be good for a sample to stay.


def _fit_from(
    background: Background,
    circles: Circles,
    seen: NDArray[np.intp],
    centres: Floats,
    axes: Floats,
    steps: Floats,
) -> tuple[Ellipses, Floats]:
    fitted = fit_ellipses(background, seen, centres, axes, steps)
    return fitted, np.clip(
        np.maximum(fitted.support, FORM_FLOOR + FORM_SLOPE * circles.along(fitted.centres, fitted.axes)), 0, 1
    )


def fit_round(
    background: Background, track: Track, probes: NDArray[np.intp] | None = None
) -> tuple[Ellipses, Floats]:
    """Ellipses for the track's samples or a few `probes`, and how much of each is an outline, from 0 to 1."""
    places = np.s_[:] if probes is None else probes
    seen, steps = track.seen[places], track.steps[places]
    rows, centres, each = track.samples[seen], track.centres[seen], np.arange(len(seen))
    usual = running_median(np.sqrt(track["area"][track.seen] / np.pi), SIZE_FRAMES)[places]
    circles = Circles(background, seen, centres, usual)
    scores, found, radii = circles.best(stray_cost=STRAY_COST)
    lasting = neighbours(scores, LASTING_FRAMES).mean(axis=-1) if probes is None else scores
    choice = (
        each,
        (scores + LASTING_WEIGHT * lasting - RESIZE_COST * np.abs(np.log(RADII / UNIT))).argmax(axis=1),
    )
    clear = scores[choice] > CLEAR_CIRCLE
    axes = axes_of(rows["length"], rows["width"], rows["orientation"])
    centres[clear], axes[clear] = found[choice][clear], radii[choice][clear, None, None] * np.eye(2)
    fitted, form = _fit_from(background, circles, seen, centres, axes, steps)
    if probes is not None or not (sure := form >= max(ROUND, np.median(form))).any():
        return fitted, form

    # A poor or odd-sized fit is tried again from a circle the size of the good ones round it.
    radius = (
        np.interp(
            each,
            each[sure],
            running_median(_unblurred(*extents_of(fitted.axes), steps)[0][sure], SIZE_FRAMES),
        )
        / 2
    )

    def merit(ellipses: Ellipses, forms: Floats, at: NDArray[np.intp]) -> Floats:
        size, stoutness = _unblurred(*extents_of(ellipses.axes), steps[at])
        odd = np.abs(np.log(size / 2 / radius[at]))
        return np.asarray(forms - ODD_SIZE_COST * odd - OVAL_COST * (1 - stoutness))

    first = merit(fitted, form, each)
    if len(poor := np.flatnonzero(first < min(POOR_FIT, np.median(first) - BELOW_USUAL))):
        nearest = np.abs(np.log(radii[poor] / radius[poor, None])).argmin(axis=1)
        start = (found[poor, nearest], radius[poor, None, None] * np.eye(2))
        again, forms = _fit_from(background, circles.of_frames(poor), seen[poor], *start, steps[poor])
        better = merit(again, forms, poor) > first[poor]
        form[poor[better]] = forms[better]
        for name in ("centres", "axes", "support", "spread"):
            getattr(fitted, name)[poor[better]] = getattr(again, name)[better]
    return fitted, form


def _as_ellipses(background: Background, track: Track, rows: Samples) -> Floats:
    """Put fitted ellipses in the rows, and return the quality of each."""
    fitted, form = fit_round(background, track)
    good, rows["rim"] = form > LEAST_FORM, fitted.support
    rows["x"][good], rows["y"][good] = fitted.centres[good].T
    rows["length"][good], rows["width"][good], rows["orientation"][good] = extents_of(fitted.axes[good])
    rows["area"][good] = np.pi / 4 * (rows["length"] * rows["width"])[good]
    shading = (np.sqrt(rows["area"]) * (SHADING_SD + UNSEEN_SD * ramp(form, *UNSEEN)) + BLOCK_SD)[good, None]
    rows["size_sd"][good], rows["x_sd"][good], rows["y_sd"][good] = (
        np.hypot(fitted.spread[good], shading) * [SIZE_SD, 1, 1]
    ).T
    return ramp(form, SHAPELESS, WELL_FORMED)


def _unsteadiness(reading: tuple[Samples, Floats]) -> float:
    rows, quality = reading
    jerk = float(np.abs(np.diff(np.stack([rows["x"], rows["y"]], axis=1), 3, axis=0)).mean())
    return (jerk + JERK_FLOOR) / (float(quality.mean()) + QUALITY_FLOOR) ** 2


def _as_rigid(background: Background, track: Track, rows: Samples) -> Floats:
    """Carry the centre along with the object's corners, anchored to its clean outlines. Returns qualities."""
    rough, motion = track.centres[track.seen], rigid_steps(background, track)
    size = np.sqrt(running_median(rows["area"], USUAL_FRAMES))
    odd = np.abs(np.log(rows["area"] / size**2))
    clean = (odd < CLEAN_AREA) & (rows["whole"] > 0)
    read = ~np.isnan(motion.matrices[:, 0, 0])
    if (tried := motion.shares > 0).sum() > MIN_STEPS:
        pace = np.sqrt(np.linalg.norm(np.diff(rough, axis=0), axis=1)) + RESTING_PACE
        track.rigidity = float(np.average(motion.shares[tried], weights=pace[tried]))
    carried = np.einsum("nij,nj->ni", motion.matrices[..., :2], running_median(rough, 1)[:-1])
    steps = carried + motion.matrices[..., 2] - running_median(rough, 1)[:-1]
    sudden = np.abs(np.log(rows["area"] / running_median(rows["area"], SUDDEN_FRAMES)))
    quality = np.where(
        rows["whole"] > 0,
        OUTLINE_QUALITY * ramp(np.maximum(sudden, odd / SLOW_SLACK), *AREA_CHANGE),
        GUESS_QUALITY,
    )
    for run in np.split(np.arange(len(rough)), np.flatnonzero(~read) + 1):
        if len(run) < MIN_RUN:
            continue
        path = np.vstack([[0, 0], steps[run[:-1]].cumsum(axis=0)])
        anchors = np.flatnonzero(clean[run]) if clean[run].any() else np.arange(len(run))
        offsets = neighbours(running_median((rough[run] - path)[anchors], ANCHOR_FRAMES), ANCHOR_FRAMES).mean(
            axis=-1
        )
        path += np.stack([np.interp(np.arange(len(run)), anchors, offset) for offset in offsets.T], axis=1)
        apart = np.linalg.norm(path - rough[run], axis=1)
        rows["x"][run], rows["y"][run] = path.T
        rows["x_sd"][run] = rows["y_sd"][run] = np.hypot(
            RIGID_SD * size[run] + PLACED_FLOOR, APART_SD * running_median(apart, SUDDEN_FRAMES)
        )
        shares = np.pad(motion.shares[run[:-1]], (0, 1), "edge")
        rigidity = ramp(running_median(shares, SUDDEN_FRAMES), *RIGID_SHARES)
        agreement = apart / np.median(rows["length"])
        quality[run] = np.minimum(
            np.maximum(rigidity, quality[run] * ramp(agreement, *CONFIRMING)), ramp(agreement, *ADRIFT)
        )
    # A ragged outline, or none for long, is a hand or several things at once.
    solidity = np.percentile(neighbours(rows["solidity"], SIZE_FRAMES), SOLID_PERCENT, axis=1)
    return np.minimum(quality, ramp(solidity, *SOLIDITIES))


def _as_template(background: Background, track: Track, rows: Samples) -> Floats:
    """Place the view of the object from which it was followed in every frame. Returns qualities."""
    if track.seed is None:
        return np.zeros(len(rows))
    model = int(np.searchsorted(track.seen, track.seed))
    odd = sum(np.abs(np.log(rows[name] / rows[name][model])) for name in ("length", "width"))
    trial = template_path(background, track, track.seed, track.seen[spread(track.seen, PROBES)])[1]
    if np.median(trial) < MIN_LIKENESS:
        return np.zeros(len(rows))
    path, scores = template_path(background, track, track.seed, track.seen)
    good = scores > MIN_LIKENESS
    whole = good & (rows["whole"] > 0)
    if (
        not whole.any()
        or np.median(np.linalg.norm(path - track.centres[track.seen], axis=1)[whole])
        > TEMPLATE_DRIFT * rows["length"][model]
    ):
        return np.zeros(len(rows))
    rows["x"][good], rows["y"][good] = path[good].T
    # The outline is the one seen, unless it has run into something else.
    merged = good & ((odd > ODD_EXTENT) | (rows["whole"] == 0))
    for name in ("length", "width", "orientation", "area"):
        rows[name][merged] = rows[name][model]
    errors = RIGID_SD + MISMATCH_SD * (1 - scores[good])
    rows["x_sd"][good] = rows["y_sd"][good] = errors * rows["area"][model] ** 0.5 + PLACED_FLOOR
    rows["match"] = np.maximum(rows["match"], good)
    return ramp(scores, *LIKENESSES)


def _unblurred(length: Floats, width: Floats, orientation: Floats, steps: Floats) -> tuple[Floats, Floats]:
    """The diameter and the shorter over the longer extent, less what motion blur can explain.

    At half contrast a disc of diameter D smeared over L is max(D, L) long
    and sqrt(D^2 - min(D, L)^2 / 4) wide.
    """
    smear = np.abs(steps[:, 0] * np.cos(orientation) + steps[:, 1] * np.sin(orientation))
    shorter = np.minimum(length, width / np.sqrt(1 - np.minimum(smear / width, 1) ** 2 / 4))
    longer = np.maximum(length - ramp(smear / length, *SMEARED) * smear, shorter)
    return np.sqrt(shorter * longer), shorter / longer


def _unswerving(rows: Samples, seen: NDArray[np.intp], size: Floats) -> Floats:
    """0 for a lone sample that steps sideways out of a path that goes on as before, up to 1 for any other."""
    if len(rows) < 5:
        return np.ones(len(rows))
    path = rows["x"] + 1j * rows["y"]
    before, after, chord = path[1:-3] - path[:-4], path[4:] - path[3:-1], path[3:-1] - path[1:-3]
    miss = path[2:-2] - (4 * (path[1:-3] + path[3:-1]) - path[:-4] - path[4:]) / 6
    # Along the path a misplaced sample cannot be told from an uneven frame rate, so only sideways counts.
    aside = np.where(
        np.abs(chord) > np.abs(miss), np.abs((miss * np.exp(-1j * np.angle(chord))).imag), np.abs(miss)
    )
    lone = (
        (np.abs(after - before) < aside)
        & (np.abs(chord - before - after) < aside)
        & (seen[4:] - seen[:-4] == 4)
    )
    return np.pad(ramp(lone * (aside - SWERVE_FLOOR) / size[2:-2], *SWERVES), 2, constant_values=1)


def probe_shape(background: Background, track: Track, *, ball: bool) -> tuple[float, float]:
    """From a few frames: how much of the outline lies on an ellipse, and that ellipse's width over length."""
    places = spread(track.seen, PROBES)
    probes, forms = fit_round(background, track, places)
    stouts = _unblurred(*extents_of(probes.axes), track.steps[places])[1]
    stout = np.median(stouts[forms >= np.percentile(forms, FORM_PERCENT if ball else 0)])
    return float(np.percentile(forms, BALL_PERCENT if ball else FORM_PERCENT)), float(stout)


def refine(background: Background, track: Track, *, enhance: bool = True, ball: bool = False) -> None:
    """Fill in the track's sizes, uncertainties and qualities. With `enhance`, edges or corners place it anew.

    A `ball` is known to be round, whatever most of the track shows.
    """
    seen = track.seen
    rows = track.samples[seen]
    rows["x_sd"] = rows["y_sd"] = rows["size_sd"] = ROUGH_SD * np.sqrt(rows["area"]) + ROUGH_FLOOR
    form, stout = probe_shape(background, track, ball=ball)
    track.form = form
    quality = np.where(rows["whole"] > 0, 1, GUESS_QUALITY)
    if enhance:
        # What is not clearly a ball is placed in several ways, and the steadiest reading kept.
        ways = [_as_ellipses] if form > ROUND and stout > OVAL else []
        if not ways or ((form < CLEAR_BALL or stout < STOUT) and np.median(rows["width"]) > MARKED_WIDTH):
            ways += [_as_template, _as_rigid]
        readings: list[tuple[Samples, Floats]] = []
        for way in ways:
            if not readings or np.mean(readings[-1][1] > GOOD) < GOOD:
                readings.append((copy := rows.copy(), way(background, track, copy)))
        rows, quality = min(readings, key=_unsteadiness)
    rows["size"], stoutness = _unblurred(rows["length"], rows["width"], rows["orientation"], track.steps)
    track.roundness = float(np.median(stoutness[quality >= np.median(quality)]) * ramp(form, *ROUND_FORMS))
    usual = running_median(rows["size"], SIZE_FRAMES)
    rows["visibility"] = inside(rows, usual * np.sqrt(np.median(stoutness)), background.extent)
    slack = 1 if form > ROUND else TURNING_SLACK
    steadiness = ramp(np.abs(np.log(rows["size"] / usual)) / slack - SIZE_FLOOR / usual, *SIZE_CHANGE)
    shown = np.where(quality < TRUSTED, ramp(rows["match"], *SHOWN), ((rows["size"] + 1) / usual) ** 2)
    rows["visibility"] = np.minimum(rows["visibility"], np.where(rows["match"] < FULL_MATCH, shown, 1))
    # An outline that is too large or small has one side out of place, which moves its centre.
    odd = np.abs(rows["size"] - usual) * (ODD_SHARE if form > ROUND else 0)
    rows["x_sd"], rows["y_sd"] = np.hypot(rows["x_sd"], odd), np.hypot(rows["y_sd"], odd)
    checks = [
        quality,
        steadiness,
        _unswerving(rows, seen, usual),
        ramp(rows["match"], *MATCHES),
        ramp(rows["visibility"], *VISIBILITIES),
    ]
    rows["quality"] = np.min(checks, axis=0)
    track.samples[seen] = rows


def trim(track: Track, extent: tuple[int, int]) -> None:
    """Drop long stretches of poor samples, in which the track has most likely moved on to something else."""
    seen = track.seen
    held = (track["quality"][seen] >= TRUSTED) | track.clipped(extent)
    lost = neighbours(held.astype(float), STRAY_FRAMES).mean(axis=1) < HELD_SHARE
    if np.count_nonzero(~lost) > STRAY_FRAMES:
        track.samples[seen[lost]] = no_samples(1)
