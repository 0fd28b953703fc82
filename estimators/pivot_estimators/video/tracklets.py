"""Chains of blobs through time, ranked by how much they look like an object on the move."""

import numpy as np

from pivot.record import Floats
from pivot_estimators.video.blobs import Blob
from pivot_estimators.video.camera import moved

MAX_MISSES = 2  # Frames for which a chain waits for its blob.
MIN_BLOBS = 4  # In a chain: the fewest that show whether it keeps going.
MIN_MERIT = 0.04  # Below it a blob is a sliver or a smudge, and linking it only costs time.
MAX_COST = 3.0  # Of a link: about one size off course, or an area changed fourfold.
FIRST_REACH = 5.0  # Sizes that a blob of unknown speed may move in a frame.
COLOUR_SCALE = np.array([60.0, 20.0, 20.0])  # The changes of Y, Cr and Cb that each cost one.
AREA_COST = 1.5  # Of a link, for an area changed e times.
MISS_COST = 0.4  # For each frame missed.
SPEED_REACH = 0.8  # Of its last step: how much further off course a fast blob may be.
REACH, SIZE_FLOOR = 0.5, 2  # Sizes that a blob of known speed may stray in a frame; px added to a size.
FRESH_COST = 0.5  # For a chain of one blob, so that one under way has the first claim.
JITTER, JITTER_FLOOR = 0.02, 0.3  # Sizes and px by which a blob at rest moves.
ROUGHNESS_COST = 3  # Logs of worth, for a swerve as large as the speed, or an area changed e times.
WHOLE_STEP, WHOLE_STEP_FLOOR = 0.3, 3  # Sizes and px a frame, at which a step shows motion in full.
FULL_TRAVEL, FULL_TRAVEL_FLOOR = 1.5, 30  # Sizes and px: a path this long counts in full.
SMALL, LARGEST = 10, 4  # px, and times that, up to which a larger thing counts for more.
# The columns of a chain's state. AREA is a logarithm, and MISSED counts frames.
PLACE, AREA, COLOUR, SIZE, VELOCITY, MISSED = np.s_[:2, 2, 3:6, 6, 7:9, 9]


def link(blobs: list[list[Blob]]) -> list[list[Blob]]:
    """Chain the blobs of successive frames by nearness, size and colour. No law of motion is assumed."""
    chains: list[list[Blob]] = []
    live: list[list[Blob]] = []
    state = np.zeros((0, MISSED + 1))
    for found in blobs:
        found = [blob for blob in found if blob.merit > MIN_MERIT]
        new = np.array([(b.x, b.y, np.log(b.area), *b.colour, b.area**0.5, 0, 0, 0) for b in found])
        new = new.reshape(-1, MISSED + 1)
        state[:, MISSED] += 1
        owners: dict[int, int] = {}
        if found and live:
            fresh = np.array([len(chain) == 1 for chain in live])
            step = (new[None, :, PLACE] - state[:, None, PLACE]) / state[:, None, MISSED:]
            speed = np.hypot(*state[:, VELOCITY].T)
            reach = (
                np.where(fresh, FIRST_REACH / 2, REACH) * (state[:, SIZE] + SIZE_FLOOR) + SPEED_REACH * speed
            )
            cost = np.linalg.norm(step - state[:, None, VELOCITY], axis=2) / reach[:, None]
            cost += AREA_COST * np.abs(new[None, :, AREA] - state[:, None, AREA])
            cost += np.linalg.norm((new[None, :, COLOUR] - state[:, None, COLOUR]) / COLOUR_SCALE, axis=2)
            cost += (FRESH_COST * fresh + MISS_COST * (state[:, MISSED] - 1))[:, None]
            rows, columns = np.nonzero(cost < MAX_COST)
            for pair in np.argsort(cost[rows, columns], kind="stable").tolist():
                row, column = int(rows[pair]), int(columns[pair])
                if column not in owners and row not in owners.values():
                    owners[column] = row
                    new[column, VELOCITY] = step[row, column]
        waiting = [
            row for row in range(len(live)) if row not in owners.values() and state[row, MISSED] <= MAX_MISSES
        ]
        grown = []
        for column, blob in enumerate(found):
            if column in owners:
                chain = live[owners[column]]
            else:
                chains.append(chain := [])
            chain.append(blob)
            grown.append(chain)
        live, state = grown + [live[row] for row in waiting], np.vstack([new, state[waiting]])
    return [chain for chain in chains if len(chain) >= MIN_BLOBS]


def briskness(steps: Floats, size: float) -> Floats:
    """From 0 to 1, how much motion each of these step lengths shows in a thing of this size."""
    return np.sqrt(np.minimum(steps / (WHOLE_STEP * size + WHOLE_STEP_FLOOR), 1))


def showing(path: Floats, size: float) -> float:
    """How much a thing draws the eye by its size and by how far it goes."""
    travel = min(1.0, float(np.linalg.norm(np.ptp(path, axis=0))) / (FULL_TRAVEL * size + FULL_TRAVEL_FLOOR))
    return float(travel * min(size / SMALL, LARGEST) ** 0.5)


def worth(chain: list[Blob], poses: Floats) -> Floats:
    """What each blob adds to its chain's rank: its merit, if it moves smoothly and keeps its size."""
    indices = [blob.index for blob in chain]
    path = moved(poses[indices], np.array([(blob.x, blob.y) for blob in chain]))
    areas = np.array([blob.area for blob in chain])
    size = np.sqrt(np.median(areas))
    steps = np.diff(path, axis=0)
    speeds = np.linalg.norm(steps, axis=1)
    swerve = np.linalg.norm(np.diff(steps, axis=0), axis=1)
    swerve /= speeds[1:] + speeds[:-1] + JITTER * size + JITTER_FLOOR
    smooth = np.exp(-ROUGHNESS_COST * (swerve**2 + np.abs(np.diff(np.log(areas)))[1:]))
    pace = briskness(np.minimum(speeds[1:], speeds[:-1]), size)
    merits = np.array([blob.merit for blob in chain])
    # Ripples and leaves dither, and an object keeps going for a few frames even between bounces.
    onward = (
        np.linalg.norm(steps[2:] + steps[1:-1] + steps[:-2], axis=1).sum()
        / (speeds[2:] + speeds[1:-1] + speeds[:-2] + 1e-6).sum()
    )
    return np.asarray(merits * np.pad(smooth * pace, 1) * onward**2 * showing(path, size))
