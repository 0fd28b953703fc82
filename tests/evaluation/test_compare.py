import json
from pathlib import Path

pytest_plugins = ["scripted"]

MODELS = {
    "good": ["lawful"] * 5 + ["unlawful"],
    "$bad$": ["wild"] * 5 + ["lawful"],
    "shy": ["lawful"] + ["nothing"] * 5,
    "blank": ["nothing"] * 6,
}


def test_models_are_ranked_and_none_wins_by_showing_nothing(lab, command):
    for model, scripts in MODELS.items():
        for prompt, script in enumerate(scripts):
            lab.clip(f"{model}/{prompt}.{'wav' if model == 'good' else 'w64'}", script, take="any")
    status, out, _ = command("compare", *MODELS, "--json", "--out", "out", "--no-html")
    found = json.loads(out)
    good, shy, bad, blank = found["models"]
    assert status == 0
    assert [
        (model["name"], model["rank"], model["testable"]["count"]) for model in (good, shy, bad, blank)
    ] == [
        ("good", 1, 6),
        ("shy", 2, 1),
        ("$bad$", 3, 6),
        ("blank", None, 0),
    ]
    assert bad["laws"]["toy.decay"]["rate"]["count"] == 5
    assert bad["laws"]["toy.decay"]["size"]["value"] > good["laws"]["toy.decay"]["size"]["value"] > 0
    pair = next(pair for pair in found["pairs"] if pair["models"] == ["good", "$bad$"])
    assert (pair["prompts"], pair["testable"], pair["difference"]["value"]) == (6, 6, -0.6667)
    assert Path("out/comparison.png").read_bytes().startswith(b"\x89PNG")
    assert Path("out/reports/good/0.wav.json").exists()
    assert "Ranking" in command("compare", *MODELS)[1]


def test_one_folder_is_not_a_comparison(lab, command):
    lab.clip("a/x.wav")
    status, _, err = command("compare", "a", "./a")
    assert (status, err) == (2, "error: give two or more different folders, one for each model\n")
