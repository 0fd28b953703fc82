"""From a hint of where an object is to a mask of the whole of it, in the frame that shows it best."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from pivot.record import Floats
from pivot_estimators.models.follow import CONTEXT, MIN_CROP
from pivot_estimators.models.loading import Network
from pivot_estimators.models.masks import Crop, Mask
from pivot_estimators.models.reel import Reel
from pivot_estimators.models.segmenter import Memory
from pivot_estimators.video.background import Background, contrasts
from pivot_estimators.video.track import Track

TRIED_FRAMES = 3  # Of a fast track, one in each part of its path.
WIDER = 2.7  # A second crop this much wider shows the whole, if the track followed a highlight or a patch.
GRID = 48  # px at which a mask is compared with what moved.
CHANGED = (8, 30)  # Levels of contrast with the empty scene, from noise to a clear change.
GOOD = 0.65  # A merit at which the search for a better seed stops.


@dataclass(frozen=True)
class Seed:
    """An object's mask in the frame of this index."""

    index: int
    mask: Mask
    merit: float = 1.0


@dataclass(frozen=True)
class Seeder:
    """Prompts SAM 2 in one stretch. Points are in the reel's pixels."""

    prompter: Network
    follower: Network
    reel: Reel
    background: Background

    def salience(self, index: int, mask: Mask) -> float:
        """0 to 1: how far the picture differs from the empty scene inside the mask, and not round it.

        Part of a moving thing scores low, and so does anything that stands still.
        """
        crop = Crop.around(mask.centre, 1.6 * mask.extent + 4 * self.reel.zoom)
        grid = (np.indices((GRID, GRID)).T + 0.5) * (crop.side / GRID) + (crop.left, crop.top)
        seen, empty = self.background.sample(index, self.reel.to_working(grid).astype(np.float32))
        changed = np.interp(contrasts(seen, empty)[0], CHANGED, (0, 1))
        inside = mask.drawn(crop, GRID)
        away = cv2.distanceTransform(1 - inside, cv2.DIST_L2, 3) * (crop.side / GRID) - self.reel.zoom
        ring = (away > 0.05 * mask.diameter) & (away < 0.25 * mask.diameter + self.reel.zoom)
        if not (inside.any() and ring.any()):
            return 0.0
        within, beside = changed[inside > 0].mean(), changed[ring].mean()
        return float(max(within - beside, 0) / math.sqrt(max(within, 0.1)))

    def _appraised(self, index: int, mask: Mask) -> Seed:
        """A good seed is sure, stands out, and is compact: a ball with the hand on it is not."""
        form = 0.3 if mask.cut_by_crop or mask.cut_by_picture else 1.0
        return Seed(
            index, mask, mask.trust * (0.1 + 0.9 * self.salience(index, mask)) * form * mask.compactness
        )

    def at_box(self, index: int, corners: Floats) -> Seed | None:
        """The object that fills a box, given as its top left and bottom right corners."""
        crop = Crop.around(corners.mean(axis=0), max(CONTEXT * np.ptp(corners, axis=0).max(), MIN_CROP))
        masks = Memory(self.prompter).prompt(self.reel[index], crop, [corners])
        return self._appraised(index, masks[0]) if masks else None

    def at_point(self, index: int, point: Floats) -> Seed | None:
        """The whole object under a point, whatever its size."""
        image, memory = self.reel[index], Memory(self.prompter)
        sides = np.geomspace(MIN_CROP, max(*image.shape, MIN_CROP), 4)
        masks = [m for side in sides for m in memory.prompt(image, Crop.around(point, side), [point[None]])]
        under = [self._appraised(index, mask) for mask in masks if mask.depth_of(point) > -1]
        return self._sharpened(max(under, key=lambda seed: seed.merit, default=None))

    def on_track(self, track: Track) -> Seed | None:
        """The whole of what a fast track follows."""
        best = None
        for index in clearest(track):
            image, memory = self.reel[index], Memory(self.prompter)
            centre, length = (
                self.reel.from_working(track.centres[index]),
                track["length"][index] * self.reel.zoom,
            )
            side, box = max(CONTEXT * length, MIN_CROP), centre + np.array([[-0.55], [0.55]]) * length
            for crop, prompts in (
                (Crop.around(centre, side), [centre[None], box]),
                (Crop.around(centre, WIDER * side), [centre[None]]),
            ):
                for mask in memory.prompt(image, crop, prompts):
                    seed = self._appraised(index, mask)
                    if mask.depth_of(centre) > -length / 4 and (best is None or seed.merit > best.merit):
                        best = seed
            if best and best.merit >= GOOD:
                break
        return self._sharpened(best)

    def _sharpened(self, seed: Seed | None) -> Seed | None:
        """The same mask traced again on a crop of its own size, if the two agree."""
        if seed is None:
            return None
        again = self.at_box(
            seed.index, np.array([seed.mask.outline.min(axis=0), seed.mask.outline.max(axis=0)])
        )
        return again if again and again.merit > 0.9 * seed.merit else seed


def clearest(track: Track) -> list[int]:
    """The surest and least blurred frame in each part of a track's path, the best first."""
    seen = track.seen
    rows = track.samples[seen]
    steps = np.hypot(*np.diff(track.centres[seen], axis=0, prepend=track.centres[seen[:1]]).T)
    path = np.cumsum(np.minimum(steps, rows["size"]))
    part = np.minimum(TRIED_FRAMES * path / (path[-1] + 1e-9), TRIED_FRAMES - 1).astype(int)
    merit = (0.2 + rows["quality"]) * rows["width"] / rows["length"] / (1 + steps / rows["size"] / 2)
    merit *= np.exp(-np.abs(np.log(rows["size"] / np.median(rows["size"]))))
    merit *= 0.5 + 0.5 * np.fmin(rows["pusher_gap"], 1)
    order = np.argsort(-merit, kind="stable")
    first = np.sort(np.unique(part[order], return_index=True)[1])
    return [int(index) for index in seen[order[first]]]
