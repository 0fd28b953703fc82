"""The `fast` estimator."""

from pivot.estimator import Clip
from pivot.record import Record
from pivot_estimators.video.background import Background
from pivot_estimators.video.discovery import discover
from pivot_estimators.video.footage import stretches
from pivot_estimators.video.tables import Tables


class FastEstimator:
    """Finds what moves against the background and follows it, with no learned weights."""

    version = "1"

    def measure(self, clip: Clip, known: Record) -> Record:
        """The tables `tracks`, `objects`, `frames` and `shots`."""
        tables = Tables()
        for stretch in stretches(clip):
            enhance = "enhancement" not in clip.settings.without
            tables.add(stretch, discover(stretch, Background(stretch), enhance=enhance))
        return tables.record()
