import csv
import shutil

import numpy as np
import pytest

import pivot
from pivot.cli.verify import SAMPLES
from pivot.errors import PivotError
from pivot.estimator import Clip
from pivot_estimators.media import frames, read_sound


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_an_exported_table_checks_to_the_same_finding(report, saved, run, law, tmp_path):
    run("export", saved(), "--csv", tmp_path / "csv")
    [again] = pivot.check(tmp_path / "csv" / "report.record.flights.csv", laws=law).findings
    assert (again.summary, again.window) == (report.findings[0].summary, report.findings[0].window)


def test_a_formula_in_a_law_stays_text_and_a_table_name_stays_in_the_folder(report, reworded, run, tmp_path):
    report.record.tables["../up"] = report.record.table("shots")
    pivot.check(report.record, laws=reworded("title: Rebound", "title: =1+1")).save(tmp_path / "r.json")
    run("export", tmp_path / "r.json", "--csv", tmp_path / "csv")
    assert rows(tmp_path / "csv" / "r.findings.csv")[0]["summary"].startswith("'=1+1")
    assert (tmp_path / "csv" / "r.record...%2Fup.csv").exists()


def test_the_overlay_marks_the_object_and_keeps_every_frame_and_the_sound(report, saved, run, clip, tmp_path):
    run("export", saved(), "--overlay", tmp_path / "o.mp4")
    source, overlay = (list(frames(Clip(path))) for path in (clip, tmp_path / "o.mp4"))
    assert [frame.time for frame in overlay] == pytest.approx([frame.time for frame in source], abs=1e-4)
    assert read_sound(Clip(tmp_path / "o.mp4")) is not None
    size = source[0].view.width, source[0].view.height
    drawn = abs(overlay[20].image(*size).astype(int) - source[20].image(*size)).max(2) > 60
    now = report.record.table("tracks").take(report.record.table("tracks")["frame"] == 20)
    y, x = np.nonzero(drawn)
    assert np.sum(np.hypot(x - now["image_x"], y - now["image_y"]) < now["size"]) > now["size"][0]


def test_another_clip_or_an_edited_report_is_refused(saved, run, tmp_path):
    with pytest.raises(PivotError, match="not the clip"):
        run("export", saved(), "--html", tmp_path / "p.html", "--clip", SAMPLES / "lawful.mp4")
    with pytest.raises(PivotError, match=r"edited .* verdict"):
        run(
            "export",
            saved(lambda document: document.update(verdict="plausible")),
            "--html",
            tmp_path / "p.html",
        )
    assert not (tmp_path / "p.html").exists()


def test_the_overlay_never_takes_the_place_of_the_clip(saved, run, clip, tmp_path):
    copy = shutil.copy(clip, tmp_path)
    with pytest.raises(PivotError, match="overwrite the evidence"):
        run("export", saved(), "--overlay", copy, "--clip", copy)
