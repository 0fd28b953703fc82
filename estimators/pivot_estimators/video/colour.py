"""An object's colour and markings."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from pivot.record import Floats
from pivot_estimators.video.background import NEUTRAL, Background
from pivot_estimators.video.blobs import FAINT
from pivot_estimators.video.camera import moved
from pivot_estimators.video.faces import unturned
from pivot_estimators.video.outline import axes_of
from pivot_estimators.video.series import ramp, running_median
from pivot_estimators.video.track import TINTS, Track

# Points spread evenly over the inner part of the unit disc, clear of the blurred rim, and a ring
# outside it: (rings, angles, 2).
DISC = np.sqrt([*np.linspace(0.02, 0.55, 5), 1.8])[:, None, None] * np.stack(
    [np.cos(turns := np.arange(16) * np.pi / 8), np.sin(turns)], axis=1
)
SHARP_STEP = 0.25  # Sizes a frame. Faster, blur mixes the background into the object.
SHARP_QUALITY = 0.7  # With less, the points that are sampled may lie off the object.
WHOLE = 0.9  # The visibility of an object that nothing covers.
MIN_TINT_SIZE = 16  # px: colour is stored at half size, and bleeds into a smaller object.
TINT_SAMPLES = 2  # On either side: a tint is the median of these, so that no single frame decides.
OPAQUE = 0.7  # Of an object's boldest contrast. With less, the scene may be showing through it,
BLEND_MISS = 0.15  # if a blend of the two gives its colour to within this share.
PLAIN_PERCENT = 85  # Of a face. The rest may be a highlight.
LEVELS = np.array([1, 1.5, 1.5])  # What a difference in Y, Cr and Cb adds to a contrast.
VEIL = 20  # Levels of stray light, which also keep the tint of a black object finite.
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
# From linear sRGB to CIE XYZ, over that of the D65 white.
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])
MIN_CHROMA = 15  # CIELAB: a paler colour is named as a grey.
STANDS_OUT = (0.3 * FAINT, 1.2 * FAINT)  # Contrasts with the ring round a sample, for qualities 0 and 1.
TINT_WEIGHTS = (0.5, 1, 1)  # Of Y, Cr and Cb in a track's `tint`: light varies more than colour.
TEXTURE_PERCENT = 75  # Of the bends round a ring: above slow shading, and below a lone highlight.


def _lab(colours: MatLike) -> Floats:
    """CIELAB from YCrCb, by the formulae of IEC 61966-2-1 (sRGB) and CIE 15."""
    picture = cv2.cvtColor(colours.round().astype(np.uint8).reshape(-1, 1, 3), cv2.COLOR_YCrCb2BGR)
    # OpenCV's own conversion first builds tables, for longer than the rest of a short clip takes.
    levels = picture[:, 0, ::-1] / 255
    linear = np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92) @ TO_XYZ.T
    x, y, z = np.where(linear > 0.008856, np.cbrt(linear), 7.787 * linear + 16 / 116).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1)


def _tints(colours: Floats) -> Floats:
    return (colours[..., 1:] - NEUTRAL) / (colours[..., :1] + VEIL)


def _faded(own: Floats, behind: Floats) -> NDArray[np.bool_]:
    """Whether each colour is a blend of the object's boldest with the scene behind it, as in a cross-fade."""
    shown = (own - behind) * LEVELS
    bold = (own[np.linalg.norm(shown, axis=1).argmax()] - behind) * LEVELS
    full = np.linalg.norm(bold, axis=1) + 1
    opacity = (shown * bold).sum(axis=1) / full**2
    blended = np.linalg.norm(shown - opacity[:, None] * bold, axis=1) < BLEND_MISS * full
    return np.asarray(blended & (np.abs(opacity) < OPAQUE))


def _measure_tints(track: Track, colours: Floats, opaque: NDArray[np.bool_]) -> None:
    """Fill in the tints of the sharp, opaque samples, from the YCrCb points on the object in each."""
    seen, rows = track.seen, track.samples[track.seen]
    slow = np.linalg.norm(track.steps, axis=1) < SHARP_STEP * rows["size"]
    sharp = opaque & slow & (rows["quality"] >= SHARP_QUALITY) & (rows["visibility"] > WHOLE)
    if np.median(rows["size"]) < MIN_TINT_SIZE or sharp.sum() <= 2 * TINT_SAMPLES:
        return
    middle = np.median(colours[sharp], axis=(1, 2))
    tints = _tints(middle)
    mottling = np.linalg.norm(_tints(colours[sharp]) - tints[:, None, None], axis=-1)
    track["tint_spread"][seen[sharp]] = np.percentile(mottling, PLAIN_PERCENT, axis=(1, 2))
    steady = running_median(tints, TINT_SAMPLES)
    spreads = np.hypot(running_median(np.abs(tints - steady), TINT_SAMPLES), 1 / (middle[:, :1] + VEIL))
    for name, cells, spread in zip(TINTS, steady.T, spreads.T, strict=True):
        track[name][seen[sharp]], track[f"{name}_sd"][seen[sharp]] = cells, spread


def measure_colour(background: Background, track: Track) -> None:
    """Fill in the track's colour in each frame, its `tint` against the scene, and its `texture`.

    A sample that looks just like its surroundings shows nothing, and loses its quality.
    """
    seen = track.seen
    rows = track.samples[seen]
    axes = axes_of(rows["length"], rows["width"], rows["orientation"])
    points = (track.centres[seen, None, None] + DISC @ axes[:, None]).astype(np.float32)
    sampled = np.array(
        [background.sample(index, at) for index, at in zip(seen.tolist(), points, strict=True)], float
    )
    sampled, around = sampled[:, :, :-1], sampled[:, 0, -1]
    own, behind = sampled.mean(axis=(2, 3)).transpose(1, 0, 2)
    standing = (np.abs(sampled[:, 0] - around[:, None]) @ LEVELS).mean(axis=(1, 2))
    track["quality"][seen] = np.minimum(rows["quality"], ramp(standing, *STANDS_OUT))
    track["lightness"][seen], track["redness"][seen], track["yellowness"][seen] = _lab(own).T
    _measure_tints(track, sampled[:, 0], ~_faded(own, behind))
    track.tint = np.median(own - behind, axis=0) * TINT_WEIGHTS
    rings = sampled[:, 0]
    places = moved(background.poses[seen], track.centres[seen]) / np.median(rows["size"])
    track["unturned"][seen] = unturned(rings[..., 0], places)
    bends = np.abs(rings - (np.roll(rings, 1, 2) + np.roll(rings, -1, 2)) / 2).sum(axis=-1)
    track.texture = float(np.median(np.percentile(bends, TEXTURE_PERCENT, axis=(1, 2))) / 255)


def colour_name(lightness: float, redness: float, yellowness: float) -> str:
    """A plain word for a CIELAB colour."""
    if np.hypot(redness, yellowness) < MIN_CHROMA:
        return next(name for limit, name in GREYS.items() if lightness < limit)
    hue = np.degrees(np.arctan2(yellowness, redness)) % 360
    return next(name for limit, name in HUES.items() if hue <= limit)
