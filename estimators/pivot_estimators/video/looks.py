"""An object's colour, markings and spin."""

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.background import Background
from pivot_estimators.video.outline import axes_of
from pivot_estimators.video.rigid import rigid_steps
from pivot_estimators.video.track import Track

# Points spread evenly over the inner part of the unit disc, clear of the blurred rim: (rings, angles, 2).
DISC = np.sqrt(np.linspace(0.02, 0.55, 5))[:, None, None] * np.stack(
    [np.cos(turns := np.arange(16) * np.pi / 8), np.sin(turns)], axis=1
)
MIN_SPIN_SIZE = 16  # px: a smaller object shows no markings to follow.
CORNER_SD = 0.4  # px of a window, for the few corners on an object taken together.
HUES = {
    20: "pink",
    48: "red",
    75: "orange",
    108: "yellow",
    190: "green",
    310: "blue",
    340: "purple",
    360: "pink",
}
GREYS = {25: "black", 75: "grey", 101: "white"}
MIN_CHROMA = 15  # CIELAB: a paler colour is named as a grey.


def _lab(colours: MatLike) -> Floats:
    picture = cv2.cvtColor(colours.round().astype(np.uint8).reshape(-1, 1, 3), cv2.COLOR_YCrCb2BGR)
    return np.asarray(cv2.cvtColor(picture.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)[:, 0], float)


def measure_colour(background: Background, track: Track) -> None:
    """Fill in the track's colour in each frame, its `tint` against the scene, and its `texture`."""
    seen = track.seen
    rows = track.samples[seen]
    axes = axes_of(rows["length"], rows["width"], rows["orientation"])
    points = (track.centres[seen, None, None] + DISC @ axes[:, None]).astype(np.float32)
    sampled = np.array(
        [background.sample(index, at) for index, at in zip(seen.tolist(), points, strict=True)], float
    )
    own, behind = sampled.mean(axis=(2, 3)).transpose(1, 0, 2)
    track["lightness"][seen], track["redness"][seen], track["yellowness"][seen] = _lab(own).T
    track.tint = np.median(own - behind, axis=0) * [0.5, 1, 1]
    # Shading changes slowly round a ring and a highlight is one spot, so neither moves this percentile.
    rings = sampled[:, 0]
    bends = np.abs(rings - (np.roll(rings, 1, 2) + np.roll(rings, -1, 2)) / 2).sum(axis=-1)
    track.texture = float(np.median(np.percentile(bends, 75, axis=(1, 2))) / 255)


def colour_name(lightness: float, redness: float, yellowness: float) -> str:
    """A plain word for a CIELAB colour."""
    if np.hypot(redness, yellowness) < MIN_CHROMA:
        return next(name for limit, name in GREYS.items() if lightness < limit)
    hue = np.degrees(np.arctan2(yellowness, redness)) % 360
    return next(name for limit, name in HUES.items() if hue <= limit)


def measure_spin(background: Background, track: Track, times: Floats) -> None:
    """Fill in how fast the object's markings turn in the picture and, for a ball, travel over its face."""
    size, seen = float(np.nanmedian(track["size"])), track.seen
    if size < MIN_SPIN_SIZE:
        return
    matrices, centres = rigid_steps(background, track, margin=0.8).matrices, track.centres[seen]
    spans = np.where(
        np.diff(times[seen]) < 2.5 * np.median(np.diff(times[seen])), np.diff(times[seen]), np.nan
    )
    slide = np.einsum("nij,nj->ni", matrices[..., :2], centres[:-1]) + matrices[..., 2] - centres[1:]
    turn, radius = np.arctan2(matrices[:, 1, 0], matrices[:, 0, 0]), track["size"][seen[1:]] / 2
    track["spin"][seen[1:]] = turn / spans
    track["spin_sd"][seen[1:]] = np.hypot(CORNER_SD / min(size / 2, 14), 0.1 * turn) / spans
    if track.roundness > 0.8:
        # The inner part of a turning ball's face moves at 0.85 of the speed of its middle.
        track["turn_rate"][seen[1:]] = np.hypot(turn, np.linalg.norm(slide, axis=1) / (0.85 * radius)) / spans
        track["turn_rate_sd"][seen[1:]] = np.hypot(
            track["spin_sd"][seen[1:]], 1.4 * track["x_sd"][seen[1:]] / radius / spans
        )
