"""Finding a stretch's moving objects unaided, the most prominent first."""

import heapq

import numpy as np

from pivot.record import Floats
from pivot_estimators.video.appearance import Appearance
from pivot_estimators.video.background import Background
from pivot_estimators.video.blobs import Blob, find_blobs
from pivot_estimators.video.follow import Follower
from pivot_estimators.video.footage import Stretch
from pivot_estimators.video.refine import refine
from pivot_estimators.video.track import Track
from pivot_estimators.video.tracklets import MIN_BLOBS, link, worth

MAX_ATTEMPTS = 8  # Chains followed in a stretch.
MIN_WORTH = 0.25  # Of a chain: a fraction of one clear blob in smooth motion.
MINOR = 0.1  # A chain worth less than this share of the best is clutter.
SEEDS = 8  # Sightings from which an appearance is learned.


def _seeds(chain: list[Blob], worths: Floats) -> list[Blob]:
    """The best blob of each part of the chain, the very best first."""
    areas = np.log([blob.area for blob in chain])
    typical = np.average(areas, weights=worths + 1e-9)
    merits = (worths + 0.3 * worths.max()) * [blob.merit * blob.width / blob.length for blob in chain]
    merits *= np.exp(-2 * np.abs(areas - typical))
    parts = np.array_split(np.arange(len(chain)), min(SEEDS, len(chain)))
    best = sorted((int(part[merits[part].argmax()]) for part in parts), key=lambda place: -merits[place])
    return [chain[place] for place in best if merits[place] >= 0.3 * merits[best[0]]]


def _unexplained(chain: list[Blob], tracks: list[Track]) -> list[Blob]:
    indices = np.array([blob.index for blob in chain])
    centres = np.array([(blob.x, blob.y) for blob in chain])
    covered = np.any([track.covers(indices, centres, 1.3) for track in tracks], axis=0)
    return [blob for blob, known in zip(chain, covered, strict=True) if not known]


def discover(stretch: Stretch, background: Background, *, enhance: bool) -> list[Track]:
    """Tracks of the things that move in the stretch."""
    poses, times = stretch.poses, stretch.times
    blobs = {index: find_blobs(background, index) for index, same in enumerate(stretch.repeats()) if not same}
    queue = [
        (-worth(chain, poses).sum(), place, chain) for place, chain in enumerate(link(list(blobs.values())))
    ]
    heapq.heapify(queue)
    tracks: list[Track] = []
    attempts = 0
    while queue and attempts < MAX_ATTEMPTS:
        rank, place, chain = heapq.heappop(queue)
        if -rank < max(MIN_WORTH, MINOR * tracks[0].prominence if tracks else 0):
            break
        if tracks and len(rest := _unexplained(chain, tracks)) < len(chain):
            if len(rest) >= MIN_BLOBS:
                heapq.heappush(queue, (-worth(rest, poses).sum() * len(rest) / len(chain), place, rest))
            continue
        attempts += 1
        seeds = _seeds(chain, worth(chain, poses))
        track = Follower(background, Appearance(background, seeds), blobs, times, tracks).follow(seeds, chain)
        if len(track.seen) >= MIN_BLOBS:
            track.prominence = -rank
            refine(background, track, edges=enhance)
            tracks.append(track)
    return tracks
