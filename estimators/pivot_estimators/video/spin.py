"""How fast an object turns, from its markings. Where they cannot be followed, the turning is unknown.

Highlights and shading stay put as a ball turns, so what every frame shares is taken away first. Each reading
must then carry one frame's markings on to the next.
"""

import cv2
import numpy as np
from cv2.typing import MatLike

from pivot.record import Floats
from pivot_estimators.video.background import Background
from pivot_estimators.video.camera import STOP
from pivot_estimators.video.rigid import rigid_steps
from pivot_estimators.video.roles import BALL
from pivot_estimators.video.track import TRUSTED, Track

MIN_SIZE = 16  # px: a smaller object shows no markings to follow.
SIDE, RADIUS = 48, 15  # px of the patch in which a ball is seen, and of the ball in it.
FACE = 0.75  # Radii: further out, markings are foreshortened and mix with the background.
MARKED = 2.0  # Levels by which a face changes in a frame, if it has markings that move.
AGREEMENT = 0.04  # Radii: a point that misses the common turn by this much counts for half.
CARRIED = 0.5  # Share of that change which may be left once the face is turned.
MAX_TURN = 0.7  # rad a frame: little of the face is seen twice beyond it.
MIN_READ = 0.3  # Share of the frames in which the object moves. Fewer readings are chance likenesses.
MIN_READINGS = 5  # The same, in frames.
MOVING = 0.02  # Sizes a frame.
TURN_SD = (0.01, 0.1)  # rad, and a share of the turn: the error of the centre, and of the radius.
PLAIN = 0.03  # Below this texture, another shape's only corners are highlights.
CORNER_SD = 0.03  # rad: the turn of its few corners taken together.
LONGEST_STEP = 2.5  # Usual intervals between samples.
ROUNDS = 4  # Of reweighting, after which the points that miss no longer move the turn.
FINEST, COARSEST = 0.7, 4  # px of the patch: markings lie between noise and shading.
GRID = 4  # px of the patch between the points that are followed,
FLOW_WINDOW = (7, 7)  # and round each that are matched.


def _lifted(points: Floats) -> Floats:
    """Points (..., 2) of a patch, on the near side of the unit sphere. The third axis points away."""
    flat = (points - (SIDE - 1) / 2) / RADIUS
    return np.concatenate([flat, -np.sqrt(np.maximum(1 - (flat**2).sum(axis=-1, keepdims=True), 0))], axis=-1)


def _face(spacing: int) -> Floats:
    points = np.mgrid[:SIDE:spacing, :SIDE:spacing].reshape(2, -1).T.astype(float)
    return np.asarray(points[np.linalg.norm(points - (SIDE - 1) / 2, axis=1) < FACE * RADIUS])


def _fitted_turns(start: Floats, found: Floats, weights: Floats) -> Floats:
    """For each frame, the axis times the tangent of half the turn that takes points on a sphere to others."""
    design = np.cross(np.eye(3), (start + found)[:, :, None]).swapaxes(2, 3)
    trust = weights
    for _ in range(ROUNDS):
        normal = np.einsum("np,npij,npik->njk", trust, design, design) + 1e-6 * np.eye(3)
        halves = np.linalg.solve(
            normal, np.einsum("np,npij,npi->nj", trust, design, found - start)[..., None]
        )
        misses = np.linalg.norm((design @ halves[:, None])[..., 0] - (found - start), axis=2)
        trust = weights / (1 + (misses / AGREEMENT) ** 2)
    return np.asarray(halves[..., 0])


def turns(faces: MatLike) -> tuple[Floats, Floats]:
    """From each grey patch of a ball to the next: its rotation vector, NaN if unread, and its error."""
    count, column = len(faces) - 1, (faces - np.median(faces, axis=0)).astype(np.float32).reshape(-1, SIDE)
    column = cv2.GaussianBlur(column, (0, 0), FINEST) - cv2.GaussianBlur(column, (0, 0), COARSEST)
    inside = np.linalg.norm(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2, axis=0) < (1 + FACE) / 2 * RADIUS
    marks = np.clip(128 + 2 * column * np.tile(inside, (count + 1, 1)), 0, 255).astype(np.uint8)
    tops, grid = np.arange(count)[:, None, None] * [0, SIDE], _face(GRID)
    starts = (grid + tops).reshape(-1, 2).astype(np.float32)
    found, status, _ = cv2.calcOpticalFlowPyrLK(
        marks[:-SIDE], marks[SIDE:], starts, None, None, None, FLOW_WINDOW, 1, STOP
    )
    start = np.broadcast_to(_lifted(grid), (count, len(grid), 3))
    halves = _fitted_turns(
        start, _lifted(found.reshape(count, -1, 2) - tops), status.reshape(count, -1).astype(float)
    )
    points, tangents = _face(1), np.linalg.norm(halves, axis=1, keepdims=True)
    aside = np.cross(halves[:, None], _lifted(points))
    turned = _lifted(points) + 2 * (aside + np.cross(halves[:, None], aside)) / (1 + tangents[:, None] ** 2)
    old, unturned, new = (
        cv2.remap(picture, (at + tops).astype(np.float32), None, cv2.INTER_LINEAR)
        for picture, at in (
            (column[:-SIDE], points),
            (column[SIDE:], points),
            (column[SIDE:], turned[..., :2] * RADIUS + (SIDE - 1) / 2),
        )
    )
    change, angles = (unturned - old).std(axis=1), 2 * np.arctan(tangents)
    read = (change > MARKED) & ((new - old).std(axis=1) < CARRIED * change) & (angles[:, 0] < MAX_TURN)
    vectors = np.where(read[:, None], halves * angles / np.maximum(tangents, 1e-9), np.nan)
    return vectors, np.hypot(TURN_SD[0], TURN_SD[1] * np.linalg.norm(vectors, axis=1))


def measure_spin(background: Background, track: Track) -> None:
    """Fill in how fast the object's markings turn in the picture and, for a ball, about any axis."""
    seen, size = track.seen, float(np.nanmedian(track["size"]))
    if size < MIN_SIZE or np.nanmean(track["quality"]) < TRUSTED:
        return
    spans = np.diff(background.times[seen])
    spans[spans > LONGEST_STEP * np.median(spans)] = np.nan
    if track.roundness > BALL:
        faces = [
            background.patch(i, track.centre(i), track["size"][i] / 2 / RADIUS, SIDE)[..., 0] for i in seen
        ]
        vectors, errors = turns(np.array(faces))
        spin, rate = vectors[:, 2], np.linalg.norm(vectors, axis=1)
    elif track.texture > PLAIN:
        matrices = rigid_steps(background, track, margin=FACE).matrices
        spin, rate = np.arctan2(matrices[:, 1, 0], matrices[:, 0, 0]), np.full(len(spans), np.nan)
        errors = np.hypot(CORNER_SD, TURN_SD[1] * spin)
    else:
        return
    moving = np.linalg.norm(track.steps, axis=1) > MOVING * size
    if np.isfinite(spin).sum() >= max(MIN_READ * moving.sum(), MIN_READINGS):
        for name, angles in (("spin", spin), ("turn_rate", rate)):
            track[name][seen[1:]], track[f"{name}_sd"][seen[1:]] = angles / spans, errors / spans
