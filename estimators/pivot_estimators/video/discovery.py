"""Finding a stretch's objects: those the analyst points at, those carried over, then whatever moves."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from pivot.record.settings import Settings
from pivot_estimators.video.appearance import Appearance
from pivot_estimators.video.background import Background
from pivot_estimators.video.blobs import SAME_AREA, Blob, Blobs
from pivot_estimators.video.colour import measure_colour
from pivot_estimators.video.follow import Follower
from pivot_estimators.video.footage import Stretch
from pivot_estimators.video.foreground import attachment
from pivot_estimators.video.plate_repair import erase
from pivot_estimators.video.refine import probe_shape, refine, trim
from pivot_estimators.video.roles import (
    ATTACHED,
    BALL,
    classify,
    doubt_fragments,
    doubt_overlaps,
    joined,
    prominence,
    things,
)
from pivot_estimators.video.seeds import best_of, changing_circles, given_seeds, grown
from pivot_estimators.video.series import spread, thinned
from pivot_estimators.video.track import TRUSTED, Track
from pivot_estimators.video.tracklets import MIN_BLOBS, link, worth

MAX_CHAINS = 16  # Looked into in a stretch.
MAX_TRACKS = 10  # In a stretch.
MAX_FAILURES = 3  # Chains that may be followed only to turn out pushers or clutter.
MAX_PUSHERS = 2  # Followed for their own sake; nearness to pushers is measured without tracks.
MIN_WORTH = 0.1  # Of a chain: a fraction of one clear blob in smooth motion.
MINOR = 0.08  # A chain worth less than this share of the best body's is clutter.
PROMINENT = 10.0  # With no body this prominent, circles are sought in the frames themselves.
STIR = 5  # Levels: a frame in which no pixel changes more shows nothing new.
SURVEY_FRAMES = 110  # More frames of action than this are searched at
SURVEY_INTERVAL = 0.07  # s, which a thrown or bouncing object outlasts several times over.
MAX_TWINS = 2  # Of the main ball: a juggler has three in all.
TWIN_FRAMES = 6  # Searched for them.
LEAD_FRAMES = 12  # Before and after its chain, for which a pusher is followed.
TINY = 14  # px: a smaller ball shows too few edges for its twin to be known by its circle.
CARRY_FRAMES = 3  # A body seen this near the end of a stretch is looked for in the next.
OWN_MARGIN = 1.3  # Of a track's extent: blobs this near to it are its own.
CLEAR_QUALITY = 0.6  # Of the samples by which an object is painted out of the empty scene.
ERASED_FROM = 16  # Such samples, at most.
CONVINCING = 5  # The worth of a body's chain, after which one failure fewer is allowed.
PERFECT_BALL = 0.92  # Roundness. Anything less round must be
IMPERFECT = 3  # this many times as prominent,
LASTING = 5  # and either must be seen in one frame of so many.
PUSHER_AREA = 3  # Times a blob's area: a larger pusher may be holding it, and does not explain it.
LIMB_PROBES = 4  # Seeds that are checked for being part of something larger, before any is followed.
SHAPELESS_WORTH = 0.5  # Of its chain's worth, which a body that is no ball sets against further chains.
HINT_AREA = 2  # Times its blob's area: a seed that grew more is a whole of which the chain shows a patch.


def _unexplained(chain: list[Blob], tracks: list[Track]) -> list[Blob]:
    indices = np.array([blob.index for blob in chain])
    centres = np.array([(blob.x, blob.y) for blob in chain])
    covered = np.zeros(len(chain), bool)
    for track in tracks:
        covered |= track.covers(indices, centres, OWN_MARGIN) & (
            track.kind == "body" or track["area"][indices] < PUSHER_AREA * chain[0].area
        )
    return [blob for blob, known in zip(chain, covered, strict=True) if not known]


def _surveyed(stretch: Stretch) -> list[int]:
    """The frames searched for new objects: where something stirs, thinned out in long action."""
    changing = [index for index in stretch.distinct if stretch.stills[index].peak_change > STIR]
    changing = changing if len(changing) >= 2 * MIN_BLOBS else stretch.distinct
    if len(changing) < SURVEY_FRAMES:
        return changing
    return thinned(changing, max(1, round(SURVEY_INTERVAL / np.median(np.diff(stretch.times[changing])))))


def _is_sound(track: Track) -> bool:
    return bool(track.kind == "body" and np.nanmean(track["quality"]) > TRUSTED)


@dataclass
class Search:
    """The search of one stretch."""

    stretch: Stretch
    background: Background
    settings: Settings
    tracks: list[Track] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.enhance = "enhancement" not in self.settings.without
        self.blobs = Blobs(self.background, self.stretch.distinct)

    def _follower(self, appearance: Appearance, ball: bool = True) -> Follower:
        bodies = [track for track in self.tracks if track.kind == "body"]
        return Follower(
            self.background,
            appearance,
            self.blobs,
            self.stretch.times,
            bodies,
            ball,
        )

    def _follow(
        self,
        seeds: list[Blob],
        hints: list[Blob],
        *,
        ball: bool = False,
        appearance: Appearance | None = None,
        within: range | None = None,
        least_form: float = 0,
    ) -> Track | None:
        background = self.background
        erase(background, seeds)
        appearance = appearance or Appearance(background, seeds)
        track = self._follower(appearance, ball).follow(seeds, hints, within)
        if len(track.seen) < MIN_BLOBS:
            return None
        if least_form and probe_shape(background, track, ball=ball)[0] < least_form:
            return None
        refine(background, track, enhance=self.enhance and within is None, ball=ball)
        trim(track, background.extent)
        if len(good := np.flatnonzero(track["quality"] > CLEAR_QUALITY)) >= MIN_BLOBS:
            erase(background, [track.blob(index) for index in good[spread(good, ERASED_FROM)].tolist()])
        measure_colour(background, track)
        classify(background, track, self.tracks)
        track.appearance = appearance
        self.tracks.append(track)
        return track

    def _carry(self, earlier: Track) -> None:
        if (earlier.given or _is_sound(earlier)) and earlier.seen[-1] >= len(earlier.samples) - CARRY_FRAMES:
            seed = earlier.blob(int(earlier.seen[-1]))
            seed.index = 0
            if track := self._follow(
                [seed], [], ball=earlier.roundness > BALL, appearance=earlier.appearance
            ):
                track.earlier, track.given = earlier, earlier.given

    def _chains(self) -> Iterator[tuple[float, list[Blob], list[Blob]]]:
        """The worth, blobs and best blobs of each chain, best first, less what the tracks so far explain."""
        poses = self.stretch.poses
        queue = [
            (-worth(chain, poses).sum(), place, chain)
            for place, chain in enumerate(link([self.blobs[index] for index in _surveyed(self.stretch)]))
        ]
        heapq.heapify(queue)
        while queue:
            rank, place, chain = heapq.heappop(queue)
            if len(rest := _unexplained(chain, self.tracks)) == len(chain):
                yield -rank, chain, best_of(chain, worth(chain, poses))
            elif len(rest) >= MIN_BLOBS:
                heapq.heappush(queue, (-worth(rest, poses).sum() * len(rest) / len(chain), place, rest))

    def _unaided(self) -> None:
        best, failures, limbs = 0.0, 0, []
        for rank, chain, parts in islice(self._chains(), MAX_CHAINS):
            if (
                rank < max(MIN_WORTH, MINOR * best)
                or failures >= MAX_FAILURES - (best > CONVINCING)
                or len(self.tracks) >= MAX_TRACKS
            ):
                break
            seeds = grown(self.background, parts) if self.enhance else parts
            if len(_unexplained(seeds, self.tracks)) <= len(seeds) / 2:
                continue
            if (
                seeds is parts
                and attachment(self.background, seeds[:LIMB_PROBES], self.tracks).joined > ATTACHED
            ):
                limbs.append((seeds, chain))
                continue
            hints = chain if seeds[0].area < HINT_AREA * parts[0].area else []
            track = self._follow(seeds, hints, ball=seeds is not parts)
            if track and _is_sound(track):
                best = max(best, rank * (1 if track.roundness > BALL else SHAPELESS_WORTH))
            else:
                failures += 1
        if self.enhance and not any(
            _is_sound(track)
            and len(track.seen) > len(self.stretch) / LASTING
            and prominence(track, self.stretch.poses)
            > PROMINENT * (1 if track.roundness > PERFECT_BALL else IMPERFECT)
            for track in self.tracks
        ):
            for seeds in changing_circles(self.background, self.stretch.distinct):
                if _unexplained(seeds[:1], self.tracks):
                    # With a poorer form, the circle was a chance alignment of edges.
                    self._follow(seeds, [], ball=True, least_form=BALL)
        fresh = (
            (seeds, chain) for seeds, chain in limbs if len(_unexplained(seeds, self.tracks)) > len(seeds) / 2
        )
        for seeds, chain in islice(fresh, max(0, (1 if best else MAX_PUSHERS) - failures)):
            # Beside a free body, a pusher matters only while it is on the move.
            self._follow(
                seeds,
                chain,
                within=range(chain[0].index - LEAD_FRAMES, chain[-1].index + LEAD_FRAMES) if best else None,
            )

    def _twins(self) -> None:
        """Follow the likes of the main ball, whose blobs merge with its own while they keep close."""
        balls = [track for track in self.tracks if _is_sound(track) and track.roundness > BALL]
        if (
            not balls
            or not self.enhance
            or (like := balls[0].blob(int(np.nanargmax(balls[0]["quality"])))).width < TINY
        ):
            return
        assert balls[0].appearance
        indices = [
            self.stretch.distinct[place] for place in spread(np.array(self.stretch.distinct), TWIN_FRAMES)
        ]
        for _ in range(min(MAX_TWINS, MAX_TRACKS - len(self.tracks))):
            follower = self._follower(balls[0].appearance)
            follower.usual = balls[0].appearance.usual
            if (
                not (twin := follower.lookalike(like, indices))
                or (seeds := grown(self.background, [twin], (1.0,)))[0] is twin
            ):
                return
            if not _unexplained(seeds, self.tracks) or not self._follow(
                seeds, [], ball=True, appearance=balls[0].appearance
            ):
                return

    def _keep_balls_round(self, pointed: list[Blob]) -> None:
        """Keep any ball that is found unaided round what a point picked, which is then only a patch on it."""
        if pointed := _unexplained(pointed, self.tracks) if pointed else []:
            trial = Search(self.stretch, self.background, self.settings, list(self.tracks))
            trial._unaided()
            self.tracks += [
                track
                for track in trial.tracks[len(self.tracks) :]
                if _is_sound(track)
                and track.roundness > BALL
                and any(
                    track["quality"][seed.index] >= TRUSTED
                    and track["area"][seed.index] > SAME_AREA * seed.area
                    and track.covers(seed.index, np.array([seed.x, seed.y]))
                    for seed in pointed
                )
            ]

    def run(self, earlier: list[Track]) -> list[Track]:
        """The stretch's tracks. `earlier` are those of the stretch that it continues."""
        for track in earlier:
            self._carry(track)
        seeds = given_seeds(self.stretch, self.background, self.blobs, self.settings)
        self._keep_balls_round(seeds[: sum(self.stretch.holds(point.t) for point in self.settings.points)])
        for seed in seeds:
            holders = [track for track in self.tracks if not _unexplained([seed], [track])]
            if given := (
                holders[0] if holders else self._follow([seed], [], ball=seed.width > BALL * seed.length)
            ):
                given.given = True
        for track in self.tracks:
            track.kind = "body" if track.given else track.kind
        self._unaided()
        self._twins()
        tracks = things(joined(self.tracks), self.stretch.poses)
        doubt_fragments(tracks, self.stretch.poses)
        doubt_overlaps(tracks)
        return tracks
