import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from pivot.evaluation.bootstrap import paired_difference, resamples, share
from pivot.evaluation.metrics import Roc, figures


def alone(count):
    return resamples([str(index) for index in range(count)], seed=0)


def test_figures_match_a_table_worked_by_hand():
    fake = np.array([True] * 4 + [False] * 6)
    verdicts = ["implausible"] * 2 + ["inconclusive", "plausible", "implausible"] + ["plausible"] * 5
    scores = np.array([0.99, 0.96, 0.5, 0.3, 0.97, 0.3, 0.3, 0.2, 0.2, 0.2])
    found = figures(alone(10), fake, verdicts, scores, groups=10, fixed_rate=0.02).model_dump()
    assert {
        name: figure["value"] for name, figure in found.items() if isinstance(figure, dict)
    } == pytest.approx(
        {
            "accuracy": 7 / 10,
            "balanced_accuracy": (2 / 4 + 5 / 6) / 2,
            "precision": 2 / 3,
            "recall": 2 / 4,
            "f1": 4 / 7,
            "auc": (6 + 5 + 5 + 4) / 24,
            "recall_at_fixed_rate": 1 / 4,
            "false_accusations": 1 / 6,
            "inconclusive": 1 / 10,
            "real_plausible": 5 / 6,
            "fake_plausible": 1 / 4,
        },
        abs=1e-4,
    )


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4), st.integers(1, 3)), min_size=1, max_size=12))
def test_auc_is_the_share_of_pairs_in_which_the_fake_scores_higher(clips):
    fake, scores, weights = map(np.array, zip(*clips, strict=True))
    pairs = np.outer(weights[fake], weights[~fake])
    wins = (np.sign(np.subtract.outer(scores[fake], scores[~fake])) + 1) / 2
    expected = (pairs * wins).sum() / pairs.sum() if pairs.size else np.nan
    assert Roc.of(weights[None] * 1.0, fake, scores * 1.0).auc[0] == pytest.approx(expected, nan_ok=True)


def test_figures_that_need_both_labels_are_null_with_one():
    found = figures(
        alone(2), np.zeros(2, bool), ["plausible"] * 2, np.array([0.2, 0.3]), groups=2, fixed_rate=0.02
    )
    assert (found.auc.value, found.recall.value, found.recall_at_fixed_rate.value) == (None, None, None)
    assert found.accuracy.value == 1


def test_no_accusation_in_twenty_clips_is_not_certainty():
    found = share(alone(20), np.zeros(20, bool), np.ones(20, bool))
    assert (found.value, found.low, found.high) == (0, 0, pytest.approx(0.161, abs=0.001))
    agreed = paired_difference(alone(3), np.ones(3, bool), np.zeros(3, bool), np.ones(3, bool))
    assert agreed.low < 0 < agreed.value == agreed.high == 1


def test_intervals_cover_the_truth_when_clips_of_a_group_fail_together():
    random, groups = np.random.default_rng(1), np.repeat(np.arange(30), 6)
    by_group, by_clip, every = resamples(groups.astype(str), 0), alone(180), np.ones(180, bool)
    trials = [(random.random(30) < 0.4)[groups] for _ in range(200)]

    def coverage(weights):
        return np.mean([(found := share(weights, hits, every)).low <= 0.4 <= found.high for hits in trials])

    assert coverage(by_group) > 0.9 > 0.7 > coverage(by_clip)


@pytest.mark.parametrize("count", [0, 3, 20])
def test_a_share_that_cannot_be_resampled_has_scipys_wilson_interval(count):
    found = share(resamples(["one"] * 20, seed=0), np.arange(20) < count, np.ones(20, bool))
    assert (found.low, found.high) == pytest.approx(
        binomtest(count, 20).proportion_ci(method="wilson"), abs=1e-4
    )
