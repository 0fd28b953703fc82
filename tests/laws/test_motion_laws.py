"""The laws that watch, from pixels to findings, on a lawful and an unlawful simulated clip each."""

from functools import cache

import pytest

import pivot
from pivot.record import table_of
from pivot_estimators.simulation import simulate

# The law, its scene, the violation that breaks it, and any change to how that is filmed.
CASES = [
    ("bounce.height-decay", "ball_bounce", "energy_gain", {}),
    ("bounce.height-decay", "dribble", "undriven_gain", {"size": 0.8}),
    ("bounce.must-dissipate", "ball_bounce", "no_loss", {}),
    ("bounce.steady-restitution", "ball_bounce", "stalling", {}),
    ("bounce.steady-restitution", "ball_bounce", "erratic_restitution", {}),
    ("bounce.steady-restitution", "ball_bounce", "freezing", {}),
    ("bounce.contact-at-a-surface", "ball_bounce", "midair_bounce", {}),
    ("flight.one-gravity", "ball_bounce", "changing_gravity", {}),
    ("flight.ballistic-path", "throw", "wobbling_path", {}),
    ("flight.no-hovering", "throw", "hovering", {}),
    ("flight.equal-fall", "drop", "unequal_fall", {}),
    ("flight.steady-fall", "drop", "growing_gravity", {}),
    ("flight.gravity-against-size", "ball_bounce", "slow_gravity", {"size": 25.0}),
    ("collision.momentum", "ball_collision", "wrong_momentum", {"size": 1.8}),
    ("collision.no-energy-gain", "ball_collision", "collision_gain", {"size": 3.0}),
    ("collision.contact-needed", "ball_collision", "unprompted_start", {"width": 720, "height": 480}),
    ("collision.solidity", "ball_collision", "passing_through", {}),
    ("collision.solidity", "ball_collision", "passing_through", {"seed": 3}),
    ("passive.no-free-speed", "roll", "fast_rebound", {}),
    ("passive.lasting-force", "slope", "fading_acceleration", {}),
    ("passive.self-propulsion", "roll", "level_speedup", {}),
    ("launch.cause-first", "catapult", "early_launch", {"width": 720, "height": 480}),
    ("oscillation.decaying-swing", "pendulum", "growing_swing", {}),
    ("oscillation.steady-period", "pendulum", "drifting_period", {"duration": 7}),
    ("oscillation.fixed-length", "pendulum", "stretching_thread", {}),
    ("object.permanence", "roll", "vanishing", {}),
    ("object.permanence", "roll", "appearing", {}),
    ("object.permanence", "roll", "splitting", {}),
    ("object.continuity", "pendulum", "teleport", {}),
    ("object.rigidity", "roll", "swelling", {"size": 1.2}),
    ("object.lasting-appearance", "roll", "recolouring", {}),
]


@pytest.fixture(scope="module")
def verified(tmp_path_factory):
    @cache
    def verify(scene, violation=None, **filming):
        episode = simulate(scene, **{"seed": 1} | filming, violation=violation, sound=False)
        return pivot.verify(episode.write(tmp_path_factory.mktemp("clip") / "a.mp4"), real_time=True)

    return verify


def violated(report):
    return {finding.law for finding in report.findings if finding.status == "violated"}


@pytest.mark.parametrize(("law", "scene", "violation", "filming"), CASES)
def test_a_law_is_violated_by_the_clip_that_breaks_it(verified, law, scene, violation, filming):
    assert law in violated(verified(scene, violation, **filming))


@pytest.mark.parametrize("scene", sorted({case[1] for case in CASES} | {"slingshot", "spring", "cart_ramp"}))
def test_a_lawful_clip_violates_nothing(verified, scene):
    report = verified(scene)
    assert any(finding.status == "supported" for finding in report.findings)
    assert not violated(report)


@pytest.mark.parametrize(
    ("violation", "filming", "status"),
    [(None, {}, "supported"), ("slow_gravity", {"size": 25.0}, "violated")],
)
def test_a_fall_is_held_to_the_captioned_size(verified, violation, filming, status):
    record = verified("ball_bounce", violation, **filming).record.model_copy(deep=True)
    diameter = simulate("ball_bounce", seed=1).film.motion.stage.bodies[0].diameter
    prior = {"object": [0], "diameter": [diameter], "diameter_sd": [0.1 * diameter]}
    record.tables["priors"] = table_of("priors", prior)
    findings = pivot.check(record).findings
    assert [finding.status for finding in findings if finding.law == "flight.captioned-size"] == [status]
