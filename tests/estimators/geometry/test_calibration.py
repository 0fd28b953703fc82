import json
import math

import numpy as np
import pytest
from typer.testing import CliRunner

import pivot
from pivot.cli import app
from pivot.errors import PivotError
from pivot_estimators.geometry.calibration import Calibration, LensAdapter
from pivot_estimators.geometry.lens import PRIOR, PRIOR_SD, UNKNOWN_LENS


def measured(bounce, tmp_path, calibration, **settings):
    path = tmp_path / "calibration.json"
    path.write_text(json.dumps({"schema_version": 1} | calibration))
    return pivot.measure(bounce[0], object_size="60mm", models={"calibration": str(path)}, **settings)


def test_the_stock_prior_as_an_adapter_changes_nothing():
    stock = LensAdapter(
        field_of_view=math.degrees(2 * math.atan(math.exp(-PRIOR[0]) / 2)), spread=PRIOR_SD[0]
    )
    for lens in (UNKNOWN_LENS, UNKNOWN_LENS.with_focal(0.3, 0.01)):
        assert stock(lens).mean == pytest.approx(lens.mean)
        assert stock(lens).covariance == pytest.approx(lens.covariance)


def test_a_known_lens_gives_depth_to_a_few_percent_and_the_ablation_ignores_it(bounce, tmp_path):
    _, truth, _ = bounce
    lens = {
        "lens": {"field_of_view": math.degrees(2 * math.atan(240 / truth.intrinsics[0, 0])), "spread": 0.001}
    }
    world = measured(bounce, tmp_path, lens).table("world")
    assert np.abs(world["depth"] / truth.depth[world["frame"].astype(int), 0] - 1).mean() < 0.04
    ablated = measured(bounce, tmp_path, lens, without=["enhancement"]).table("camera")
    assert ablated.columns["focal_length"].shared["focal_length"][0] > 10


def test_a_depth_adapter_scales_depth_and_is_refused_for_another_estimator(bounce, tmp_path):
    depth = {"estimator": "fast", "source": "size", "weights": [0.1, 0, 0, 0], "sd": 0.01}
    world = measured(bounce, tmp_path, {"depth": depth}).table("world")
    assert np.median(np.log(world["depth"] / bounce[2].table("world")["depth"])) == pytest.approx(
        0.1, abs=0.005
    )
    with pytest.raises(PivotError, match="fitted for the estimator 'sam2'"):
        measured(bounce, tmp_path, {"depth": depth | {"estimator": "sam2"}})


def test_a_faulty_file_names_its_fault(bounce, tmp_path):
    with pytest.raises(PivotError, match=r"lens\.field_of_view"):
        measured(bounce, tmp_path, {"lens": {"field_of_view": 400}})


def test_calibrate_tests_on_episodes_that_it_did_not_train_on(bounce, tmp_path):
    out = tmp_path / "fitted.json"
    result = CliRunner().invoke(app, ["calibrate", "--episodes", "3", "-o", str(out)], catch_exceptions=False)
    audit = Calibration.model_validate_json(out.read_text()).audit
    assert (audit.training, audit.test) == (["ball_bounce-0", "throw-1"], ["drop-2"])
    assert audit.after.depth_with_true_lens < 0.06
    assert f"{audit.before.depth:.1%}" in result.output
    assert len(pivot.measure(bounce[0], object_size="60mm", models={"calibration": str(out)}).table("world"))
