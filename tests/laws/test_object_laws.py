"""The laws of identity and permanence, from the pixels of drawn clips and their lawful look-alikes."""

import cv2
import numpy as np
import pytest
from drawn_clips import BLUE, RED, WALL, ball, disc, paint, room, written
from motions import SIZE, events_of

import pivot
from pivot.engine import evaluate
from pivot.law import load_laws
from pivot.record import table_of

FRAMES = np.arange(48)
PATH = np.stack([50 + 4.5 * FRAMES, np.full(len(FRAMES), 150.0)], axis=1)
LAWS = [law for law in load_laws([]) if law.id.startswith("object.")]


def accusing(findings):
    return {f.law for f in findings if f.status == "violated" and f.evidence.convicts}


@pytest.fixture
def findings(tmp_path):
    def of(images):
        found = pivot.verify(written(tmp_path, images)).findings
        return [finding for finding in found if finding.law.startswith("object.")]

    return of


def by_law(findings, law):
    (finding,) = (finding for finding in findings if finding.law == law)
    return finding


def change(start=20, frames=10):
    return np.clip((FRAMES - start) / frames, 0, 1)


def oval(centre, length, width):
    cover = cv2.ellipse(
        np.zeros(WALL.shape[:2], np.uint8), (centre, (length, width), 0), 255, -1, cv2.LINE_AA
    )
    return paint(WALL, cover / 255, RED)


def test_a_ball_that_shrinks_and_grows_back_is_accused_and_its_sizes_are_measured(findings):
    radii = np.where(abs(FRAMES - 24) <= 2, 10, 18)
    found = findings(ball(WALL, centre, radius) for centre, radius in zip(PATH, radii, strict=True))
    finding = by_law(found, "object.steady-size")
    assert accusing([finding])
    assert abs(np.log(finding.quantities["ratio"].value)) == pytest.approx(np.log(1.8), abs=0.1)


def test_a_ball_that_rolls_straight_at_a_low_camera_is_not(findings):
    radii = 1 / np.linspace(1 / 10, 1 / 45, len(FRAMES))
    found = findings(ball(WALL, (160, 70 + 2.5 * radius), radius) for radius in radii)
    assert by_law(found, "object.steady-size").status == "uncertain"
    assert not accusing(found)


def test_a_ball_that_is_drawn_out_is_accused(findings):
    lengths = 32 * (1 + 0.7 * change())
    found = findings(oval(centre, length, 32) for centre, length in zip(PATH, lengths, strict=True))
    assert "object.lasting-shape" in accusing(found)


def test_a_disc_that_tips_over_is_not(findings):
    widths = 32 * (1 - 0.4 * change())
    found = findings(oval(centre, 32, width) for centre, width in zip(PATH, widths, strict=True))
    assert by_law(found, "object.lasting-shape").status == "supported"


def test_a_ball_that_changes_colour_all_over_is_accused(findings):
    colours = np.add(RED, change()[:, None] * np.subtract(BLUE, RED))
    found = findings(ball(WALL, centre, 16, colour) for centre, colour in zip(PATH, colours, strict=True))
    assert accusing(found) == {"object.lasting-appearance"}


def test_a_ball_that_turns_its_other_colour_into_view_is_not(findings):
    def turned(centre, share):
        side = np.arange(WALL.shape[1]) < centre[0] + 16 * (2 * share - 1)
        return paint(ball(WALL, centre, 16), disc(centre, 16) * side, BLUE)

    found = findings(map(turned, PATH, change()))
    assert "both colours" in by_law(found, "object.lasting-appearance").summary
    assert not accusing(found)


def test_a_ball_that_fades_into_the_scene_does_not_change_colour(findings):
    opacities = 1 - 0.7 * change()
    found = findings(
        paint(WALL, o * disc(centre, 16), RED) for centre, o in zip(PATH, opacities, strict=True)
    )
    assert "object.lasting-appearance" not in accusing(found)


def test_a_whole_ball_that_is_gone_a_frame_later_has_vanished_even_among_sharp_edges(findings):
    scene = room()
    cv2.rectangle(scene, (170, 120), (200, 140), (20, 20, 20), -1)
    found = findings(ball(scene, centre, 12) if n < 28 else scene for n, centre in enumerate(PATH))
    assert accusing(found) == {"object.permanence"}


def test_a_ball_that_rolls_behind_something_has_not(findings):
    images = (cv2.rectangle(ball(WALL, c, 12), (170, 110), (319, 190), (20, 20, 20), -1) for c in PATH)
    assert not accusing(findings(images))


@pytest.mark.parametrize(("leap", "lost", "accused"), [(12, 0.0, True), (0, 0.8, False)])
def test_a_jump_convicts_only_if_no_lost_frames_could_give_it(leap, lost, accused):
    t = np.arange(60) / 30
    true_t = t + lost * (t > 1)
    x = SIZE * (6 * true_t - 0.6 * true_t**2 + leap * (t > 1))
    record = events_of(t, (x, 500.0), noise=0.1)
    assert record.table("jumps")["distance"] == pytest.approx([leap or 3.4], abs=0.2)
    objects = {"object": [0], "kind": ["body"], "roundness": [1], "quality": [1]}
    record.tables["objects"] = table_of("objects", objects)
    assert bool(accusing(evaluate(LAWS, record).findings)) == accused
