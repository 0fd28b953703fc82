import numpy as np
import pytest
from motions import SIZE, bouncing, events_of

from pivot.engine import evaluate
from pivot.judge.weighing import is_accusing
from pivot.law import load_laws

T = np.arange(75) / 30
LAWS = [law for law in load_laws([]) if law.id == "passive.no-climbing"]


def accused(record):
    return any(map(is_accusing, evaluate(LAWS, record).findings))


def test_each_bounce_is_a_row_from_top_to_top():
    heights, _ = bouncing(T)
    climbs = events_of(T, (0, -heights)).table("climbs")
    assert (climbs["drop"] - climbs["rise"])[:2] * SIZE == pytest.approx([144, 92.2], abs=2)
    assert climbs["top_time"][0] / climbs["drop_time"][0] == pytest.approx(0.25, abs=0.03)


def test_the_uncertainty_of_the_height_lost_covers_its_error():
    misses = []
    for seed in range(40):
        t = T + seed / 1200
        climbs = events_of(t, (0, -bouncing(t)[0]), noise=1, seed=seed).table("climbs")
        lost, sd = climbs["drop"] - climbs["rise"], np.hypot(climbs.sd("drop"), climbs.sd("rise"))
        second = abs(climbs["t_start"] - 1.13) < 0.1
        misses += list(((lost - 92.16 / SIZE) / sd)[second])
    assert len(misses) >= 38  # This much noise now and then breaks the path at a bounce.
    assert 0.5 < np.sqrt(np.mean(np.square(misses))) < 1.3


@pytest.mark.parametrize(("restitution", "expected"), [(0.985, False), (1.15, True)])
def test_only_a_ball_that_comes_back_higher_is_accused(restitution, expected):
    assert accused(events_of(T, (0, -bouncing(T, restitution=restitution)[0]))) == expected


@pytest.mark.parametrize("gap", [0.0, np.nan], ids=["a hand at the bounce", "no hand looked for"])
def test_a_ball_that_may_have_been_hit_is_not(gap):
    heights, _ = bouncing(T, restitution=1.15)
    assert not accused(events_of(T, (0, -heights), pusher_gap=np.where(heights < 60, gap, 10)))


@pytest.mark.parametrize(("speed", "expected"), [(200, True), (25, False)], ids=["leaps", "rolls away"])
def test_a_ball_that_has_landed_stays_down(speed, expected):
    t = np.arange(150) / 30
    heights = np.maximum(30 - 500 * t**2, 0) + np.clip(speed * (t - 1.2), 0, 90)
    assert accused(events_of(t, (0, -heights))) == expected
