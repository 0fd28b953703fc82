import pytest


@pytest.mark.parametrize(
    ("labels", "verdict"),
    [("real fake real", "plausible"), ("Fake fake real", "implausible"), ("real fake dunno", "inconclusive")],
)
def test_the_papers_judge_takes_the_majority_label_from_the_tables_alone(server, consult, labels, verdict):
    server.script["judge"] = lambda call: {"reason": "r", "label": labels.split()[call.run - 1]}
    report = consult(judge="paper")
    assert (report.verdict, report.llm.baseline, report.llm.usage.calls) == (verdict, "paper", 5)
    assert report.headline.startswith("Baseline (paper)")
    call = server.of("judge")[0]
    assert call.kinds == ["text"]
    assert "# flights" in call.prompt
    assert "violated" not in call.prompt


def test_the_direct_judge_looks_once_and_the_numbers_stay_in_the_report(server, consult):
    server.script["judge"] = {"reason": "natural light", "label": "real"}
    report = consult(judge="direct")
    [call] = server.calls
    assert call.kinds == ["image_url", "input_audio", "text"]
    assert (report.verdict, report.score) == ("plausible", 0.25)
    assert report.headline.endswith("The verdict from the numbers is implausible.")
    assert report.findings[0].status == "violated"


def test_a_failed_baseline_does_not_borrow_the_numeric_verdict(server, consult):
    server.script["judge"] = "Who can say?"
    report = consult(judge="direct")
    assert (report.verdict, report.score) == ("inconclusive", 0.5)
    assert [failure.stage for failure in report.llm.failures] == ["judge"]
