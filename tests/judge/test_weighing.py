import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lawcraft import column, finding, law, table

from pivot.engine import evaluate
from pivot.errors import FormatError, PivotError
from pivot.judge.verdict import decide
from pivot.judge.weighing import in_words, strain_of
from pivot.judge.weights import Weights, load_weights, shipped_weights
from pivot.judge.weights_fit import Fitter, Sample
from pivot.law import load_laws
from pivot.record import Limit, Record


def toy(name, tolerance=1, **keys):
    """Its strain is the cell of its name, less 1. It is excused where `twin` is 1."""
    return law(
        f"{name} <= 0",
        {name: {}, "twin": {}},
        id=name,
        tolerance={"absolute": tolerance, "because": "it is a toy"},
        unless=[{"id": "twin", "if": "twin == 1", "because": "it has a lawful twin"}],
        summary={"violated": f"At 2 s {name} goes wrong."},
        **keys,
    )


LAWS = [toy("sharp"), toy("blunt"), toy("rare"), toy("echo", witness="sharp")]


def found(twin=0, laws=LAWS, **strains):
    own = table(twin=[twin], **{name: column([strain + 1]) for name, strain in strains.items()})
    return evaluate(laws, Record(tables={"own": own})).findings


@pytest.fixture(scope="module")
def samples():
    """Generated clips strain `sharp` more, and `blunt` no more, than real ones. None meets `rare`."""
    rng = np.random.default_rng(0)
    drawn = [(fake, rng.normal(1.5 * fake - 0.8, 0.6), rng.normal(0, 2)) for fake in [False, True] * 150]
    return [
        Sample(found(int(place % 3 == 0), sharp=sharp, echo=sharp, blunt=blunt), fake, str(place % 5))
        for place, (fake, sharp, blunt) in enumerate(drawn)
    ]


@pytest.fixture(scope="module")
def weights(samples):
    return Fitter(samples, LAWS).weights(np.ones(len(samples), bool))


def test_strain_counts_tolerances_and_sigmas_past_the_limit():
    own = table(twin=[0], sharp=column([5], 0.5))
    assert strain_of(evaluate(LAWS[:1], Record(tables={"own": own})).findings[0]) == pytest.approx(2)
    assert strain_of(found(sharp=-0.5)[0]) == pytest.approx(-0.5)


@pytest.mark.parametrize("constraint", ["sharp <= 0", 'kind == "lawful"'])
def test_a_test_with_no_scale_has_a_plain_strain(constraint):
    rows = [table(sharp=[1], kind=["odd"]), table(sharp=[-1], kind=["lawful"])]
    assert [strain_of(finding(constraint, own)) for own in rows] == [1, -1]


@given(st.floats(-4, 9), st.floats(0, 9), st.booleans())
def test_more_strain_is_never_less_evidence(weights, strain, more, twin):
    less, most = (decide(found(int(twin), sharp=s), weights).evidence for s in (strain, strain + more))
    assert less <= most


def test_a_law_that_real_clips_break_as_often_cannot_convict_alone(weights):
    assert decide(found(sharp=3), weights).verdict == "implausible"
    doubted = decide(found(blunt=3), weights)
    assert doubted.verdict == "inconclusive"
    assert doubted.headline == "At 2 s blunt goes wrong. That is too little to accuse the clip."


def test_a_law_that_no_labelled_clip_met_still_convicts(weights):
    assert decide(found(rare=3), weights).verdict == "implausible"


def test_an_excuse_costs_weight_and_cannot_convict(weights):
    clear, excused = (decide(found(twin, sharp=3), weights) for twin in (0, 1))
    assert 0 < excused.evidence < clear.evidence
    assert (excused.verdict, excused.ledger[0].excused) == ("inconclusive", True)


def test_laws_with_one_witness_count_once(weights):
    both = decide(found(sharp=3, echo=3), weights)
    assert both.evidence == max(entry.evidence for entry in both.ledger)


def test_a_law_that_is_kept_does_not_excuse_one_that_is_broken(weights):
    assert decide(found(sharp=-1), weights).evidence < 0
    assert decide(found(sharp=-1, rare=3), weights).evidence == decide(found(rare=3), weights).evidence


def test_the_ledger_counts_the_labelled_clips_that_reach_the_strain(samples, weights):
    (entry,) = decide(found(1, sharp=0.5), weights).ledger
    reached = [sample.fake for sample in samples if strain_of(sample.findings[0]) >= 0.5]
    assert entry.sentence == (
        f"{reached.count(False)} of 150 real clips strain this law as much, "
        f"and {reached.count(True)} of 150 generated."
    )


@pytest.mark.parametrize("risk", [0.01, 0.1])
def test_new_real_clips_are_accused_at_no_more_than_about_the_risk(weights, risk):
    rng, bar = np.random.default_rng(1), weights.at_risk(risk)
    real = [found(int(n % 3 == 0), sharp=rng.normal(-0.8, 0.6), blunt=rng.normal(0, 2)) for n in range(300)]
    assert np.mean([decide(findings, bar).verdict == "implausible" for findings in real]) <= 1.5 * risk


def test_a_risk_that_the_clips_cannot_vouch_for_is_refused(weights):
    assert weights.at_risk(0.1).needed < weights.needed
    with pytest.raises(PivotError, match="150 real clips"):
        weights.at_risk(0.001)


def test_an_edited_law_loses_its_weight_and_convicts_as_an_untried_one(weights):
    assert "blunt" in weights.of([toy("blunt", basis="Other words.")]).laws
    edited = [toy("blunt", tolerance=2)]
    decision = decide(found(laws=edited, blunt=3), weights.of(edited))
    assert (decision.verdict, decision.untried) == ("implausible", ["blunt"])
    assert "rests on an untried law, blunt" in decision.headline


def test_the_headline_leads_with_an_edit_and_then_names_the_weightiest_fault(weights):
    findings, edit = found(sharp=3, blunt=9), Limit(kind="edit", message="From 1 s it plays backward.")
    decision = decide(findings, weights, limits=[edit])
    assert decision.headline.startswith("From 1 s it plays backward. At 2 s sharp")
    assert "probably generated" not in decision.headline
    assert findings[decision.grounds].law == "sharp"


def test_the_verbal_scale_names_the_side_and_claims_no_more_than_the_clips_can_show():
    assert in_words(np.log(1.5)).startswith("no support")
    assert in_words(np.log(1 / 30)) == "moderate support for real over generated"
    assert in_words(np.log(1e6)) == "moderately strong support for generated over real"


def test_saved_weights_read_back_and_a_falling_ladder_is_refused(weights, tmp_path):
    (file := tmp_path / "weights.json").write_text(weights.as_text())
    assert load_weights(file) == weights
    data = weights.model_dump()
    data["laws"]["sharp"]["strained"][0] = (None, 1, 1, 99.0)
    file.write_text(Weights.model_construct(**data).model_dump_json(warnings=False))
    with pytest.raises(FormatError, match="rise"):
        load_weights(file)


def test_every_built_in_law_has_a_current_weight():
    laws = [law for law in load_laws() if not law.qualitative]
    stale = {law.id for law in laws} ^ shipped_weights().of(laws).laws.keys()
    assert not stale, "run: pivot weigh CLIPS/manifest.csv -o pivot/judge/weights.json --force"
