"""Which tracks are free bodies, which are pushers, and which are only shadows and reflections."""

from itertools import combinations

import numpy as np

from pivot.record import Floats
from pivot_estimators.video.background import Background
from pivot_estimators.video.camera import moved
from pivot_estimators.video.foreground import attachment
from pivot_estimators.video.series import running_median, spread
from pivot_estimators.video.track import COLOUR, TRUSTED, Track
from pivot_estimators.video.tracklets import briskness, showing

BALL = 0.8  # Roundness above which a thing is a body even if it is never seen clear of a person.
ATTACHED = 0.7  # Share of its travel: a thing joined to something larger for longer is a part of it.
SOLID = 0.9  # Share of its convex hull that a thing without limbs fills.
RIGID = 0.6  # Share of corners that move as one, below which a thing bends like a limb.
ECHO = 0.7  # Share of a track's motion that another's explains, if it is its shadow or reflection.
PROBES = 12  # Frames along its travel, in which a track is checked for being part of something larger.
RESTING_PACE = 0.05  # Against the root of a step in px: the claim of a sample at rest to be probed.
FLAT = 0.045  # The texture of a shadow, at most.
SOFT_SHADOW = 32  # Half the levels that a shadow on a bright wall takes, at most, in ordinary room light.
MIN_TRAVEL, TRAVEL_FLOOR = 0.1, 3  # Sizes and px: a fixture's outline wanders less.
MIN_SWELL, SWELL_FLOOR = 1.08, 2  # Times its size, and px: a fixture's outline swells less,
SWELL_PERCENTS = (10, 90)  # between these percentiles.
PARALLAX = 0.45  # Of the camera's travel: how far a fixture off the background's depth may seem to move.
JOIN_FRAMES = 8  # The longest gap between two tracks of one object.
HANDLED_GAP = 0.2  # Sizes from a pusher, within which a step counts for only
HANDLED_WORTH = 0.4  # this share.
SHAPELESS = 0.6  # Roundness below which an outline says nothing of the thing.
LONG = 0.25  # Roundness of an arm or a stick, which reaches in if it is cut off
LONG_CLIPPED = 0.3  # by the picture's edge in this share of the probes;
CLIPPED = 0.6  # anything else, in this share.
FREE = 0.4  # Share of the probes in which a free thing may be joined to another or cut off.
MIN_LIMB = 16  # px: a smaller thing has too few corners to be seen to bend.
MIN_SHARED = 6  # Frames in which two tracks must both be seen, for one to follow the other.
SHADY = 0.7  # Share of the probes in which a shadow is nothing but a darkening.
WITHIN = 0.6  # Share of its frames that a marking spends inside its body.
OTHER_COLOUR = 12  # CIELAB distance: a twin ball is nearer in colour than a shadow or reflection.
SAME_HUE = 0.85  # The cosine between the contrasts of a body and its reflection, at least.
REFLECTED = 0.6  # Of the body's contrast: what a reflection has, at most.
CREDIBLE = 0.3  # Of its echo's prominence, which a body must have.
SWELLING_ROUND = 0.7  # Roundness of a balloon, which counts as moving when it swells.
JOINED_RATIO = 1.6  # Between the sizes of two tracks of one object, at most.
JOINED_MISS = 0.7  # Sizes by which the second may start off the first's course.
HIDDEN_QUALITY = 0.3  # Of a sample whose centre another body covers.
FRAGMENT_QUALITY = 0.4  # Of what may be part of something else: just too low to trust.
SWEPT = 1.5  # Times the camera's travel, which a shapeless body must exceed.
LARGER_PART = 0.7  # Of two parts' summed sizes: a larger one is the thing itself.
UNROUND_WORTH, RAGGED_WORTH = 0.3, 0.2  # Added to squared roundness and compactness: any shape counts.
SOLID_PERCENT = 85  # Of a track's solidities: its shape when it touches nothing.
SHARED = 0.5  # Of an echo's frames, in which its cause must be seen too.
PART_MARGIN = 1.1  # Of a body's extent: a marking on its rim has its centre within this.
SHADOW_CASTER = 0.5  # Share of the probes in which a body that is no shadow itself may look like one.
FLATTER = 0.5  # Of a dark body's texture: what its shadow has, at most.
MIN_GOOD = 4  # Trusted samples: fewer show no course.
END_SAMPLES = 3  # From which a track's size at one end is read.
JOINED_FLOOR = 2  # px on top of JOINED_RATIO and JOINED_MISS, for the smallest objects.
HIDDEN_VISIBILITY = 0.5  # At most, of a body whose centre is covered.
TOGETHER = 0.5  # Share of a part's motion that another's explains, if both are on one thing.
JOINED_OVERLAP = 2  # Frames: two tracks that share so many are of two things.
CLOSE = 2  # Times two parts' summed sizes, within which they may be on one thing.


def prominence(track: Track, poses: Floats) -> float:
    """How much of a clear, compact thing in motion the track shows."""
    seen, size = track.seen, float(np.nanmedian(track["size"]))
    path = moved(poses[seen], track.centres[seen])
    pace = briskness(np.linalg.norm(np.diff(path, axis=0), axis=1), size)
    compactness = max(track.form, float(track["solidity"][seen].mean()))
    shape = (UNROUND_WORTH + track.roundness**2) * (RAGGED_WORTH + compactness**2)
    pace *= np.where(track["pusher_gap"][seen[1:]] < HANDLED_GAP, HANDLED_WORTH, 1)
    return float(pace @ track["quality"][seen[1:]] ** 2 * showing(path, size) * shape)


def classify(background: Background, track: Track, others: list[Track]) -> None:
    """Set the track's `kind` and how much it looks like a shade."""
    pace = np.sqrt(np.linalg.norm(track.steps, axis=1)) + RESTING_PACE
    probes = track.seen[spread(track.seen, PROBES + 1, pace)[:-1]]
    attached = attachment(background, [track.blob(index) for index in probes.tolist()], others)
    clipped = track.clipped(background.extent)[np.searchsorted(track.seen, probes)].mean()
    reaches_in = clipped > (LONG_CLIPPED if track.roundness < LONG else CLIPPED)
    track.free = bool(track.roundness > BALL or max(attached.joined, clipped) < FREE)
    ragged = np.nanpercentile(track["solidity"], SOLID_PERCENT) < SOLID
    bends = (
        ragged
        and track.rigidity < RIGID
        and track.roundness < BALL
        and np.nanmedian(track["size"]) > MIN_LIMB
        and track.texture > FLAT / 2
    )
    track.shade = attached.shade
    part = attached.joined > ATTACHED and (
        track.form < BALL or track.roundness < SHAPELESS or np.nanmean(track["quality"]) < TRUSTED
    )
    track.kind = "pusher" if reaches_in or part or bends or attached.enclosed > ATTACHED else "body"


def _mirrors(path: Floats, cause: Floats, *, share: float = ECHO) -> bool:
    """Whether the steps along one path are a fixed linear image of those along another."""
    steps, causes = path[2:] - path[:-2], cause[2:] - cause[:-2]
    misses = steps - causes @ np.linalg.lstsq(causes, steps)[0]
    return bool((misses**2).sum() < (1 - share) * (steps**2).sum())


def _follows(echo: Track, caster: Track, poses: Floats, share: float = ECHO) -> bool:
    both = np.intersect1d(echo.seen, caster.seen)
    enough = len(both) >= max(MIN_SHARED, SHARED * len(echo.seen))
    return enough and _mirrors(
        *(moved(poses[both], track.centres[both]) for track in (echo, caster)), share=share
    )


def _is_shade(track: Track) -> bool:
    return bool(track.shade > SHADY and track.tint[0] < 0 and track.texture < FLAT)


def _is_echo(echo: Track, caster: Track, poses: Floats) -> bool:
    """Whether a track is the shadow or reflection of a body, or a part of it."""
    if echo is caster or caster.kind != "body":
        return False
    inside = caster.covers(echo.seen, echo.centres[echo.seen], PART_MARGIN).mean() > WITHIN
    if inside and (echo.kind != "body" or np.nanmedian(echo["size"]) < np.nanmedian(caster["size"])):
        return True
    tint, own = echo.tint, caster.tint
    unlike = (
        np.linalg.norm([np.nanmedian(echo[name]) - np.nanmedian(caster[name]) for name in COLOUR])
        > OTHER_COLOUR
    )
    shadow = _is_shade(echo) and (
        (caster.shade < SHADOW_CASTER and unlike) or echo.texture < FLATTER * caster.texture
    )
    faint = (
        unlike and SAME_HUE * np.linalg.norm(tint) * np.linalg.norm(own) < tint @ own < REFLECTED * own @ own
    )
    credible = prominence(caster, poses) > CREDIBLE * prominence(echo, poses)
    return bool((shadow or faint) and credible) and _follows(echo, caster, poses)


def _stirs(track: Track, poses: Floats) -> bool:
    """Whether a track moves or swells against both scene and frame. A caption or watermark does not."""
    good = np.flatnonzero(track["quality"] >= (TRUSTED if track.kind == "body" else 0))
    if len(good) < MIN_GOOD:
        return False
    paths = track.centres[good], moved(poses[good], track.centres[good])
    travel = min(np.linalg.norm(np.ptp(running_median(path, 1), axis=0)) for path in paths)
    camera = paths[1] - paths[0]
    if travel < PARALLAX * np.linalg.norm(np.ptp(camera, axis=0)) and _mirrors(paths[1], camera):
        return False
    least, most = np.percentile(track["size"][good], SWELL_PERCENTS)
    return bool(
        travel > MIN_TRAVEL * least + TRAVEL_FLOOR
        or (track.roundness > SWELLING_ROUND and most > MIN_SWELL * least + SWELL_FLOOR)
    )


def things(tracks: list[Track], poses: Floats) -> list[Track]:
    """The tracks, less shadows, reflections, fixtures and parts of other tracks."""

    def is_thing(track: Track) -> bool:
        soft = track.kind != "body" or (
            track.tint[0] > -SOFT_SHADOW and track.roundness < SHAPELESS and track.texture < FLAT / 2
        )
        echo = (_is_shade(track) and soft) or any(_is_echo(track, other, poses) for other in tracks)
        return _stirs(track, poses) and not echo

    return [track for track in tracks if track.given or track.earlier or is_thing(track)]


def _continues(first: Track, second: Track) -> bool:
    """Whether the second track takes up where the first was last seen well."""
    before, after = (np.flatnonzero(track["quality"] >= TRUSTED) for track in (first, second))
    if (
        first.kind != second.kind
        or min(len(before), len(after)) < MIN_GOOD
        or not -JOINED_OVERLAP < after[0] - before[-1] <= JOIN_FRAMES
    ):
        return False
    before = before[before < after[0]]
    sizes = np.median(first["size"][before[-END_SAMPLES:]]), np.median(second["size"][after[:END_SAMPLES]])
    ends = np.array([before[-2], before[-1], after[0], after[1]])
    out, across, into = (
        np.diff(np.vstack([first.centres[ends[:2]], second.centres[ends[2:]]]), axis=0)
        / np.diff(ends)[:, None]
    )
    miss = np.linalg.norm(across - (out + into) / 2) * (after[0] - before[-1])
    return bool(
        max(sizes) < JOINED_RATIO * min(sizes) + JOINED_FLOOR
        and miss < JOINED_MISS * min(sizes) + JOINED_FLOOR + np.linalg.norm(out - into) / 2
    )


def joined(tracks: list[Track]) -> list[Track]:
    """The tracks, with those of one object whose look changed on the way made one."""
    kept: list[Track] = []
    for track in tracks:
        whole = next((other for other in kept if _continues(other, track) or _continues(track, other)), None)
        if whole is None or track.given or track.earlier:
            kept.append(track)
        else:
            better = np.nan_to_num(track["quality"], nan=-1) > np.nan_to_num(whole["quality"], nan=-1)
            whole.samples[better] = track.samples[better]
    return kept


def doubt_overlaps(tracks: list[Track]) -> None:
    """Doubt a body while another covers its centre: it may be hidden, or the two may have swapped."""
    bodies = [track for track in tracks if track.kind == "body" and np.nanmean(track["quality"]) > TRUSTED]
    for track in bodies:
        for other in bodies:
            if other is not track:
                hidden = track.seen[other.covers(track.seen, track.centres[track.seen])]
                track["quality"][hidden] = np.minimum(track["quality"][hidden], HIDDEN_QUALITY)
                track["visibility"][hidden] = np.minimum(track["visibility"][hidden], HIDDEN_VISIBILITY)


def doubt_fragments(tracks: list[Track], poses: Floats) -> None:
    """Lower the quality of shapeless bodies that are likely to be parts of something else.

    They stay within their own size, as a knuckle does; travel little more than the camera, as a fixture seems
    to under parallax; or travel close together, as the glints on a glass do.
    """
    for track in tracks:
        if track.form < BALL and not (track.given or track.earlier):
            good = np.flatnonzero(track["quality"] >= TRUSTED)
            path = moved(poses[good], track.centres[good])
            if len(good):
                travel, sweep = (
                    np.linalg.norm(np.ptp(p, axis=0)) for p in (path, path - track.centres[good])
                )
                if travel < np.median(track["size"][good]) or travel < SWEPT * sweep:
                    track["quality"][:] = np.minimum(track["quality"], FRAGMENT_QUALITY)
    shapeless = [track for track in tracks if track.roundness < SHAPELESS and not track.given]
    for first, second in combinations(shapeless, 2):
        if _follows(second, first, poses, TOGETHER) or _follows(first, second, poses, TOGETHER):
            apart = np.nanmedian(np.linalg.norm(first.centres - second.centres, axis=1))
            sizes = np.nanmedian(first["size"]), np.nanmedian(second["size"])
            for track, size in zip((first, second), sizes, strict=True):
                if apart < CLOSE * sum(sizes) and size < LARGER_PART * sum(sizes):
                    track["quality"][:] = np.minimum(track["quality"], FRAGMENT_QUALITY)
