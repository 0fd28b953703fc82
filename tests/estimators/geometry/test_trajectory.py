import numpy as np
import pytest

from pivot.record import table_of
from pivot_estimators.geometry import trajectory
from pivot_estimators.geometry.sightings import Sightings
from pivot_estimators.geometry.trajectory import trajectory_of
from pivot_estimators.geometry.vectors import Vectors

FOCAL = 500.0
T = np.arange(20) / 30
ACCELERATION = np.array([0.0, 90.0, 20.0])
POSITION = np.array([-3.0, 2.0, 25.0]) + np.outer(T, (8, -30, 4)) + np.outer(T**2 / 2, ACCELERATION)


def followed(rng=None, segment=0):
    noise = rng.normal(size=(3, len(T))) if rng else np.zeros((3, len(T)))
    x, y = FOCAL * POSITION[:, :2].T / POSITION[:, 2] + 0.4 * noise[:2]
    size, sd = FOCAL / POSITION[:, 2] * (1 + 0.03 * noise[2]), np.full(len(T), 0.4)
    motion = table_of("motion", {"t": T, "segment": segment + 0 * T, "x": x, "x_sd": sd, "y": y, "y_sd": sd})
    seen = Sightings(motion, table_of("tracks", {"size": size, "size_sd": 0.03 * size}), np.c_[x, y])
    return trajectory_of(seen, size, FOCAL, flights=np.array([0, 1]))


def test_exact_sightings_give_the_motion_in_depth_too():
    path = followed()
    assert path.position.value == pytest.approx(POSITION)
    assert path.acceleration.value[7] == pytest.approx(ACCELERATION, abs=1e-4)


def test_stated_uncertainty_matches_the_scatter_when_sizes_do_not_drift(monkeypatch):
    monkeypatch.setattr(trajectory, "SIZE_DRIFT", 0)
    monkeypatch.setattr(trajectory, "BLUR_DRIFT", 0)
    rng = np.random.default_rng(0)
    found = [followed(rng).acceleration[:1] for _ in range(150)]
    scores = np.array([(one.value - ACCELERATION) / np.sqrt(one.variance) for one in found])
    assert scores.std(axis=0).ravel() == pytest.approx(0.95, abs=0.2)


def test_the_papers_differences_lag_and_then_settle_on_the_acceleration():
    path = followed()
    assert np.isnan(path.smooth_acceleration.value[:2]).all()
    assert path.smooth_velocity.value[-1, 1] == pytest.approx(
        path.velocity.value[-1, 1] - 90 * 1.5 / 30, abs=0.1
    )
    assert path.smooth_acceleration.value[-1] == pytest.approx(ACCELERATION, abs=1)


def test_two_samples_between_contacts_give_no_acceleration():
    path = followed(segment=(T[-3] < T).astype(float))
    assert np.isnan(path.acceleration.value[-2:]).all()
    assert np.isfinite(path.acceleration.value[:-2]).all()


def test_a_shared_error_cancels_between_two_equal_lengths():
    first, second = (
        Vectors(np.array([[x, 0, 9.0]]), np.zeros((1, 3, 3)), {"far": np.array([[0, 0, 1.0]])})
        for x in (0, 2)
    )
    distance = (first - second).length()
    assert (distance.value[0, 0], distance.variance[0, 0]) == (2, 0)
