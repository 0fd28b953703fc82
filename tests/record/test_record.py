import json

import numpy as np
import pytest

from pivot.errors import FormatError, PivotError
from pivot.files import atomic_path
from pivot.record import Record, catalogue, table_of_rows


@pytest.fixture
def record():
    rows = [{"t": 0.5, "t_sd": 0.002, "kind": "bounce", "speed_in": 40.0}, {"t": 1.25, "t_sd": 0.003}]
    return Record(tables={"contacts": table_of_rows("contacts", rows)})


def test_a_record_reopens_whole_with_its_missing_cells(record, tmp_path):
    record.save(tmp_path / "record.json")
    reopened = Record.load(tmp_path / "record.json")
    contacts = reopened.table("contacts")
    assert reopened == record
    assert contacts.columns["speed_in"].unit == "size/s"
    assert np.isnan(contacts["speed_in"][1])
    assert contacts.text("kind") == ["bounce", None]
    assert contacts.sd("t").tolist() == [0.002, 0.003]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "invalid JSON"),
        ("[]", "no schema_version"),
        ('{"schema_version": 2}', "upgrade PIVOT"),
        (
            json.dumps(
                {
                    "schema_version": 1,
                    "tables": {"a": {"columns": {"x": {"values": [1]}, "y": {"values": []}}}},
                }
            ),
            "tables.a: .*one length",
        ),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "record.json").write_text(text)
    with pytest.raises(FormatError, match=cause):
        Record.load(tmp_path / "record.json")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(PivotError, match="No space"), atomic_path(tmp_path / "a") as scratch:
        scratch.write_text("half")
        raise OSError(28, "No space left on device")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_no_table_offers_a_law_facts_about_the_file():
    columns = {name for table in catalogue().values() for name in table.fields}
    assert "apex_height" in columns
    assert not columns & {"fps", "frame_rate", "codec", "path", "file", "bit_rate"}
