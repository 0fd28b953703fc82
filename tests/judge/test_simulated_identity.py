"""Verdicts on simulated clips in which a body does not stay itself, under the shipped weights."""

import pytest

import pivot
from pivot_estimators.simulation import VIOLATIONS, simulate

SEED = 11
GROUNDS = {
    "vanishing": "object.permanence",
    "teleport": "object.continuity",
    "pulsing": "object.steady-size",
    "deforming": "object.lasting-shape",
    "not_turning": "object.rolling",
    "passing_through": "collision.solidity",
    "regrowing": "balloon.deflation",
}


def verified(folder, scene, violation=None):
    episode = simulate(scene, seed=SEED, violation=violation, sound=scene == "balloon")
    return pivot.verify(episode.write(folder / "clip.mp4"))


@pytest.mark.parametrize(("violation", "law"), GROUNDS.items())
def test_each_fault_is_convicted_by_its_own_law(tmp_path, violation, law):
    report = verified(tmp_path, VIOLATIONS[violation].scenes[0], violation)
    assert report.verdict == "implausible"
    assert any(f.law == law and f.status == "violated" and f.evidence.convicts for f in report.findings)


@pytest.mark.parametrize("scene", sorted({VIOLATIONS[violation].scenes[0] for violation in GROUNDS}))
def test_their_lawful_twins_break_no_law(tmp_path, scene):
    report = verified(tmp_path, scene)
    assert report.verdict != "implausible"
    assert all(finding.status != "violated" for finding in report.findings)
