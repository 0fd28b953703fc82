"""The `fast` estimator."""

import numpy as np

from pivot.estimator import Clip
from pivot.record import Record
from pivot_estimators.video.attachments import attached_share
from pivot_estimators.video.background import Background
from pivot_estimators.video.clear_outlines import measure_clear_outlines
from pivot_estimators.video.discovery import Search
from pivot_estimators.video.edits import between_edits
from pivot_estimators.video.ends import mark_ends
from pivot_estimators.video.footage import Stretch, stretches
from pivot_estimators.video.nearby_motion import measure_nearby_motion
from pivot_estimators.video.overlays import doubt_covered, is_overlay, paint_out
from pivot_estimators.video.spin import measure_spin
from pivot_estimators.video.surroundings import measure_gaps
from pivot_estimators.video.tables import Tables
from pivot_estimators.video.track import TRUSTED, Track


class FastEstimator:
    """Finds what moves against the background and follows it, with no learned weights."""

    version = "1"

    def follow(
        self, clip: Clip, stretch: Stretch, background: Background, earlier: list[Track]
    ) -> list[Track]:
        """The refined tracks of one stretch. `earlier` are those of the stretch that it continues."""
        return Search(stretch, background, clip.settings).run(earlier)

    def measure(self, clip: Clip, known: Record) -> Record:
        """The tables `tracks`, `objects`, `frames`, `shots` and `edits`."""
        tables = Tables(clip.settings)
        tracks: list[Track] = []
        for stretch in between_edits(stretches(clip)):
            if not stretch.judged:
                tables.add(stretch, tracks := [], np.full(len(stretch), np.nan))
                continue
            background = Background(stretch)
            earlier = tracks if stretch.continues else []
            tracks = self.follow(clip, stretch, background, earlier)
            if overlays := [track for track in tracks if is_overlay(background, track)]:
                for overlay in overlays:
                    paint_out(background, overlay)
                    tables.note_overlay(stretch.times[overlay.seen])
                tracks = self.follow(clip, stretch, background, earlier)
                tracks = [track for track in tracks if not is_overlay(background, track)]
            unexplained = measure_gaps(background, tracks, stretch.distinct)
            mark_ends(background, tracks)
            for overlay in overlays:
                doubt_covered(tracks, overlay)
            for track in (
                track for track in tracks if track.kind == "body" and (track["quality"] >= TRUSTED).any()
            ):
                track.attached = attached_share(background, track)
                measure_clear_outlines(background, track)
                if clip.wants("tracks.stir_gap", "segments.start_stir_gap", "segments.leaving_stir_gap"):
                    measure_nearby_motion(background, track)
                if clip.wants("tracks.spin", "tracks.turn_rate"):
                    measure_spin(background, track)
            tables.add(stretch, tracks, unexplained)
            del stretch, background  # Frees the frames before the next stretch is read.
        return tables.record()
