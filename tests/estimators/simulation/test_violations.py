import numpy as np
import pytest

from pivot.errors import PivotError
from pivot_estimators.simulation import VIOLATIONS, simulate

IN_SOUND = [name for name, violation in VIOLATIONS.items() if violation.tamper.__module__.endswith("sounds")]


def broken(name, **options):
    return simulate(VIOLATIONS[name].scenes[0], violation=name, **options)


def same(first, second):
    return first.shape == second.shape and np.allclose(first, second, atol=1e-3)


@pytest.mark.parametrize("name", VIOLATIONS)
def test_every_violation_changes_what_is_shown_or_heard(name):
    lawful, unlawful = simulate(VIOLATIONS[name].scenes[0]), broken(name)
    shown = ("position", "rotation", "scale", "fade", "warp")
    looks_the_same = all(same(*(getattr(e.film.motion, key) for e in (lawful, unlawful))) for key in shown)
    assert looks_the_same == (name in IN_SOUND)
    assert not (looks_the_same and same(lawful.sound().samples, unlawful.sound().samples))
    assert np.isfinite(unlawful.truth.centre[0, 0]).all()


@pytest.mark.parametrize("size", [0.1, 0.5])
def test_a_violation_has_the_size_that_was_asked_for(size):
    speed = broken("energy_gain", size=size, seed=3).truth.contact_speed
    assert (speed[2] / speed[1]) ** 2 == pytest.approx(1 + size, rel=0.025)


def test_a_bounce_in_mid_air_has_no_contact():
    truth = broken("midair_bounce").truth
    rise = truth.velocity[:, 0, 2]
    assert ((rise[:-1] < 0) & (rise[1:] > 0)).sum() == (truth.contact_t < truth.t[-1]).sum() + 1


def test_a_wrong_clock_moves_contacts_and_sounds_with_the_picture():
    lawful, slow = simulate("ball_bounce").truth, broken("slow_gravity", size=3).truth
    assert slow.contact_t[:3] == pytest.approx(2 * lawful.contact_t[:3], abs=0.001)
    assert slow.onset_t - slow.contact_t == pytest.approx(0.004, abs=0.003)


def test_a_vanished_body_has_no_mask_and_no_position():
    episode = broken("vanishing")
    assert (episode.film.layers(5)[0] == 0).any()
    assert not (episode.film.layers(80)[0] == 0).any()
    assert np.isnan(episode.truth.centre[80, 0]).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"violation": "magic"}, "no violation is named 'magic'"),
        ({"violation": "regrowing"}, "does not suit ball_bounce"),
        ({"violation": "energy_gain", "size": float("nan")}, "lies from 0 to 1.5"),
        ({"size": 1}, "needs a violation"),
        ({"camera": "drone"}, "choose from: front"),
        ({"fps": 0}, "fps: "),
    ],
)
def test_a_bad_request_names_its_fault(options, message):
    with pytest.raises(PivotError, match=message):
        simulate("ball_bounce", **options)
