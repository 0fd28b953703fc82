import json
import shutil
from pathlib import Path

import pytest
from scripted_server import ScriptedServer

from pivot import PivotError, Settings
from pivot.batch.inputs import Item
from pivot.cli.verify import SAMPLES
from pivot.evaluation.dataset import Labelled, drawn_groups, read_scores

pytest_plugins = ["scripted"]

CLIPS = [
    ("r1", "lawful", "real,core,g1,bounce"),
    ("r2", "nothing", "real,core,g2,drop"),
    ("r3", "unlawful", "real,no_event,g3,drop"),
    ("f1", "unlawful", "generated,core,g1,bounce"),
    ("f2", "unlawful", "Fake,core,g4,bounce"),
    ("f3 <b>#", "lawful", "generated,core,g4,drop"),
]


@pytest.fixture
def evaluate(lab, command):
    for name, script, _ in CLIPS:
        lab.clip(f"set/{name}.wav", script)
    rows = [f"{name}.wav,{cells}" for name, _, cells in CLIPS]
    Path("set/manifest.csv").write_text("\n".join(["file,label,set,group,scene", *rows]))

    def call(*arguments, source="set/manifest.csv", status=0):
        code, out, err = command("eval", source, "--json", *arguments)
        assert code == status, err
        return json.loads(out) if out else err

    return call


def counts(figure):
    return figure["count"], figure["of"]


def test_headline_figures_use_the_core_set_and_accusations_are_also_counted_on_all(evaluate):
    found = evaluate()
    assert counts(found["headline"]["recall"]) == (2, 3)
    assert counts(found["headline"]["false_accusations"]) == (0, 2)
    assert counts(found["overall"]["false_accusations"]) == (1, 3)
    assert counts(found["by"]["scene"]["bounce"]["recall"]) == (2, 2)
    law = found["laws"]["toy.decay"]
    assert (counts(law["fake"]), counts(law["real"]), law["sole_catches"]) == ((2, 3), (1, 2), 2)
    assert evaluate() == found


def test_editing_a_law_changes_the_figures_without_measuring_again(lab, evaluate):
    evaluate()
    Path("law.yaml").write_text(Path("law.yaml").read_text().replace("0.05", "5"))
    assert counts(evaluate()["headline"]["recall"]) == (0, 3)
    assert len(lab.runs()) == len(CLIPS)


def test_groups_set_aside_and_tiers_are_reported_separately(evaluate):
    Path("aside.txt").write_text("g4\n")
    Path("set/notes.csv").write_text("file,tier\nf1.wav,clear\n")
    found = evaluate("--set-aside", "aside.txt", "--notes", "set/notes.csv")
    assert {name: counts(split["recall"]) for name, split in found["splits"].items()} == {
        "development": (1, 1),
        "set aside": (1, 2),
    }
    assert counts(found["by"]["tier"]["clear"]["recall"]) == (1, 1)
    assert len(evaluate("--set-aside", "aside.txt", "--only", "split=development")["clips"]) == 4


def test_a_drawn_split_takes_whole_groups_of_each_label():
    clips = [Labelled(Item(f"{n}", Settings()), n < 12, {"group": f"g{n // 2}"}) for n in range(36)]
    aside = drawn_groups(clips, 1 / 3, seed=0)
    assert [sum(c.group in aside for c in clips if c.fake == fake) for fake in (True, False)] == [4, 8]
    assert drawn_groups(clips[::-1], 1 / 3, seed=0) == aside != drawn_groups(clips, 1 / 3, seed=1)


def test_a_baseline_is_compared_on_the_clips_that_it_scored(evaluate):
    Path("other.csv").write_text("set/r1.wav,9\nset/f1.wav,1\nf2.wav,2\nset/r2.wav,\n")
    rival = evaluate("--baseline", "other.csv")["baselines"]["other"]
    assert (rival["clips"], rival["auc"]["value"], rival["auc_gap"]["value"]) == (3, 0, 1)


@pytest.mark.parametrize(
    "text", ["path,label,score\na.mp4,1,0.125\n", "Score,File\n0.125,a.mp4\n", "path;score\na.mp4;0,125\n"]
)
def test_a_baselines_scores_are_found_by_their_header_and_take_a_decimal_comma(tmp_path, text):
    (tmp_path / "other.csv").write_text(text)
    clip = Labelled(Item(str(tmp_path / "a.mp4"), Settings()), True, {})
    assert read_scores(tmp_path / "other.csv", [clip], tmp_path) == [0.125]


def test_a_score_that_a_decimal_comma_split_in_two_is_refused(tmp_path):
    (tmp_path / "other.csv").write_text("path,score\na.mp4,0,93\n")
    with pytest.raises(PivotError, match=r"other\.csv:2: more cells"):
        read_scores(tmp_path / "other.csv", [], tmp_path)


def test_ablations_leave_out_laws_an_estimator_or_a_part(evaluate):
    found = evaluate("--ablate", "laws", "--ablate", "scripted", "--ablate", "spectral")["ablations"]
    assert {name: ablated["figures"]["recall"]["count"] for name, ablated in found.items()} == {
        "laws:toy": 0,
        "scripted": 0,
        "spectral": 2,
    }
    assert found["laws:toy"]["balanced_accuracy_change"]["value"] == pytest.approx(-1 / 3, abs=1e-3)


def test_folders_label_their_clips_and_an_unreadable_one_stays_in_the_figures(lab, evaluate):
    lab.clip("tree/real/a.wav")
    lab.clip("tree/fake/drop/a.wav", "unlawful")
    Path("tree/fake/empty.wav").touch()
    found = evaluate(source="tree", status=2)
    assert counts(found["headline"]["recall"]) == (1, 2)
    assert list(found["by"]["scene"]) == ["drop"]


def test_the_saved_page_links_each_miss_to_its_report(evaluate, command):
    status, out, _ = command("eval", "set/manifest.csv", "--out", "out")
    assert status == 0 and "False accusations" in out and "r3.wav" in out
    page = Path("out/index.html").read_text()
    assert 'href="./reports/f3%20%3Cb%3E%23.wav.html">f3 &lt;b&gt;#.wav' in page
    assert Path("out/reports/f3 <b>#.wav.html").exists()
    assert Path("out/roc.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--only", "scene=sky"], "no clip has scene=sky"),
        (["--by", "colour"], "colour"),
        (["--ablate", "laws:sky"], "laws:toy"),
        (["--baseline", "set/manifest.csv"], "manifest.csv:2: the score 'real' is not a number"),
    ],
)
def test_mistakes_are_refused_before_any_clip_is_measured(lab, evaluate, arguments, message):
    assert message in evaluate(*arguments, status=2)
    assert not lab.runs()


def test_a_language_models_opinions_are_labelled_as_a_baseline(lab, command):
    pytest.importorskip("openai")
    for label in ("real", "fake"):
        Path(label).mkdir()
        shutil.copy(SAMPLES / "lawful.mp4", label)
    with ScriptedServer() as server:
        server.script["judge"] = {"reason": "too smooth", "label": "fake"}
        options = ["--llm", "scripted", "--llm-url", server.url, "--judge", "direct"]
        status, out, _ = command("eval", ".", "--out", "out", "--no-html", options=options)
    found = json.loads(Path("out/evaluation.json").read_text())
    assert (status, found["judge"], counts(found["headline"]["false_accusations"])) == (0, "direct", (1, 1))
    assert found["llm_usage"]["calls"] == 2
    assert out.startswith("BASELINE (direct)")
