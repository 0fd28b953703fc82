import pytest

import pivot
from pivot_estimators.simulation import simulate


@pytest.fixture(scope="session")
def bounce(tmp_path_factory):
    """A bouncing ball seen from above: its clip, its truth, and its record in metres."""
    episode = simulate("ball_bounce", seed=3, camera="high", clutter=10, sound=False)
    path = episode.write(tmp_path_factory.mktemp("metric") / "bounce.mp4")
    return path, episode.truth, pivot.measure(path, object_size=episode.truth.diameter[0])
