import json

import pytest
from typer.testing import CliRunner

from pivot.cli.laws import app
from pivot.errors import PivotError
from pivot.law import load_laws


def run(*args):
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


@pytest.fixture
def mine(tmp_path):
    run("new", tmp_path / "drop.heights")
    return tmp_path / "drop.heights.yaml"


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_new_law_passes_lint_and_its_examples(mine):
    assert (run("lint", mine).output, run("test", mine).output) == (
        "1 law, no faults\n",
        "1 law, 3 examples passed\n",
    )
    assert json.loads(run("list", mine, "--json").output)["id"] == "drop.heights"


def test_new_overwrites_nothing(mine):
    with pytest.raises(PivotError, match="already exists"):
        run("new", mine)


def test_lint_prints_every_fault_and_fails(mine):
    edit(mine, "next(h) <= h", "next(g) <= 1 [s] + h")
    result = run("lint", mine)
    assert result.exit_code == 2
    assert [line.startswith(f"{mine}:24:") for line in result.output.splitlines()] == [True, True, False]


def test_a_failing_example_fails_test_and_not_lint(mine):
    edit(mine, "next(h) <= h", "next(h) >= h")
    assert (run("lint", mine).exit_code, run("test", mine).exit_code) == (0, 1)


def test_list_and_show_cover_the_library():
    law = load_laws()[0]
    assert law.id in run("list").output
    assert run("show", law.id).output.strip() == law.text.strip()
    with pytest.raises(PivotError, match=f"did you mean '{law.id}'"):
        run("show", law.id[:-1])


def test_fields_gives_units_and_meanings():
    assert "apex_height" in run("fields", "flights").output
    with pytest.raises(PivotError, match="did you mean 'flights'"):
        run("fields", "flight")
