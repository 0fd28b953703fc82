import re

from scripted_server import error


def choosers(report):
    return {choice.law: choice.by for choice in report.llm.choices}


def test_only_measurable_laws_are_offered_and_no_value_is_shown(server, consult):
    consult()
    [call] = server.of("select")
    assert list(call.section("laws")) == ["heights", "gravity", "material"]
    assert call.section("measured_fields") == {"flights": "apex_height acceleration", "sounds": "t"}
    assert call.kinds == ["text"]
    assert not re.search(r"\d|violated|supported", call.prompt)


def test_picks_add_to_the_rules_and_the_report_says_who_chose(server, consult):
    server.script["select"] = {"laws": [{"id": "gravity", "reason": "it flies"}, "material"]}
    report = consult()
    assert choosers(report) == {"heights": ["rules"], "gravity": ["rules", "llm"], "material": ["llm"]}
    assert report.llm.choices[1].reason == "it flies"
    assert report.verdict == "implausible"


def test_unknown_and_unmeasurable_ids_are_noted_and_ignored(server, consult):
    server.script["select"] = {"laws": [{"id": "swings"}, {"id": "made.up"}]}
    report = consult()
    assert report.llm.ignored_picks == ["made.up", "swings"]
    assert choosers(report) == {"heights": ["rules"], "gravity": ["rules"]}
    assert {law.law: law.reason for law in report.not_applicable}["material"].endswith("did not pick it")


def test_with_the_models_picks_alone_an_unpicked_violation_stays_in_sight(server, consult):
    server.script["select"] = {"laws": [{"id": "gravity"}]}
    report = consult(select="llm")
    assert choosers(report) == {"gravity": ["llm"]}
    assert (report.verdict, report.llm.numeric_verdict) == ("inconclusive", "implausible")
    assert "violation of heights" in report.headline
    assert report.findings[0].summary.startswith("By the numbers violated")


def test_when_selection_fails_the_rules_choose(server, consult):
    server.script["select"] = error(503, "down")
    report = consult(select="llm")
    assert (report.llm.selected_by, report.verdict) == ("rules", "implausible")


def test_a_clip_that_no_law_fits_costs_one_call(consult, laws):
    llm = consult(laws=[laws[2]]).llm
    assert (llm.usage.calls, llm.failures) == (1, [])
