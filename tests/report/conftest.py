"""Reports on the format's saved record, under laws of the tests' own, whatever the built-in ones become."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import pivot
from pivot.cli import app
from pivot.cli.verify import SAMPLES

FORMAT_1 = Path(__file__).with_name("format1")


@pytest.fixture(scope="session")
def law():
    return FORMAT_1 / "law.yaml"


@pytest.fixture(scope="session")
def clip():
    return SAMPLES / "unlawful.mp4"


@pytest.fixture(scope="session")
def _verified(clip, law):
    return pivot.verify(clip, laws=law)


@pytest.fixture
def report(_verified):
    """The report on a ball whose rebounds grow."""
    return _verified.model_copy(deep=True)


@pytest.fixture
def saved(report, tmp_path):
    """Saves the report, after `edit` has had its way with the JSON."""

    def save(edit=lambda document: None):
        document = json.loads(report.model_dump_json())
        edit(document)
        (tmp_path / "report.json").write_text(json.dumps(document))
        return tmp_path / "report.json"

    return save


@pytest.fixture
def reworded(law, tmp_path):
    """Writes the law with one piece of its text replaced."""

    def write(old, new):
        (tmp_path / "law.yaml").write_text(law.read_text("utf-8").replace(old, new), "utf-8")
        return tmp_path / "law.yaml"

    return write


@pytest.fixture
def run():
    """Runs a command, and gives its status and output. A PivotError is raised."""

    def invoke(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        return result.exit_code, result.output

    return invoke
