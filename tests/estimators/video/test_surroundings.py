import cv2
import numpy as np
import pytest
from drawn_clips import BLUE, RED, SKIN, WALL, ball, bouncing, disc, measured, paint, room, samples

from pivot_estimators.video.colour import colour_name

PATH = bouncing()
LEVEL = np.stack([40 + 4.0 * np.arange(60), np.full(60, 120)], axis=1)


def ends(record):
    objects = record.table("objects")
    return list(zip(objects.text("begins"), objects.text("ends"), strict=True))


def test_a_dribbling_hand_is_near_at_the_top_and_far_at_the_floor(tmp_path):
    path = np.stack([np.full(48, 160), PATH[:, 1]], axis=1)

    def picture(x, y):
        hand = (int(x), int(min(y, 85)) - 19)
        return ball(cv2.circle(cv2.line(room(), (0, 20), hand, SKIN, 12), hand, 9, SKIN, -1), (x, y))

    record = measured(tmp_path, (picture(*centre) for centre in path))
    rows = samples(record)
    assert rows["pusher_gap"][rows["y"] < 85].max() < 0.3
    assert rows["pusher_gap"][rows["y"] > 170].min() > 2
    assert record.table("objects").text("kind").count("body") == 1
    touched = rows.take(rows["y"] < 85)
    tips = np.minimum(path[touched["pusher_frame"].astype(int), 1], 85) - 12
    assert np.hypot(touched["pusher_x"] - 160, touched["pusher_y"] - tips).max() < 20


def test_a_forearm_far_narrower_than_the_ball_is_still_a_limb(tmp_path):
    heights = 180 - 110 * np.abs(np.sin(np.arange(48) / 5))

    def picture(y):
        hand = int(min(y, 100)) - 32
        return ball(cv2.line(room(), (0, hand - 15), (150, hand), SKIN, 16), (140, y), 24)

    rows = samples(measured(tmp_path, map(picture, heights)))
    assert rows["pusher_gap"][rows["y"] < 95].max() < 0.3


def test_a_soft_glow_that_follows_a_ball_over_the_floor_is_no_pusher(tmp_path):
    def picture(centre):
        glow = cv2.GaussianBlur(disc(centre + np.array([0, 30]), 22), (0, 0), 7)
        return ball(paint(WALL, 0.3 * glow, (90, 200, 250)), centre, 14)

    rows = samples(measured(tmp_path, map(picture, LEVEL[:40])))
    assert rows["pusher_gap"].min() == 10
    assert np.isnan(rows["pusher_frame"]).all()


def test_a_pendulums_thread_is_no_pusher(tmp_path):
    angles = 0.5 * np.sin(np.arange(48) / 5)
    path = np.stack([160 + 180 * np.sin(angles), 180 * np.cos(angles)], axis=1)
    images = (ball(cv2.line(WALL.copy(), (160, 0), c.astype(int), (250, 250, 250), 2), c, 7) for c in path)
    assert np.median(samples(measured(tmp_path, images))["pusher_gap"]) > 3


@pytest.mark.parametrize("stick", [True, False])
def test_a_stick_that_carries_a_ball_is_noted(tmp_path, stick):
    def picture(centre):
        image = cv2.line(room(), centre.astype(int), (int(centre[0]) - 60, 240), BLUE, 3) if stick else room()
        return ball(image, centre)

    attached = measured(tmp_path, map(picture, LEVEL[10:45])).table("objects")["attached"][0]
    assert attached == pytest.approx(float(stick), abs=0.1)


def test_vanishing_and_appearing_in_the_open_are_seen(tmp_path):
    assert ends(
        measured(tmp_path, (ball(WALL, c) if 15 <= n < 40 else WALL for n, c in enumerate(LEVEL)))
    ) == [("open", "open")]


def test_going_behind_a_screen_is_not_vanishing(tmp_path):
    images = (
        cv2.rectangle(ball(WALL, centre), (180, 60), (320, 200), (120, 130, 125), -1) for centre in LEVEL
    )
    assert ends(measured(tmp_path, images)) == [("shot", "lost")]


def test_a_ball_that_only_changes_beyond_recognition_has_not_vanished(tmp_path):
    record = measured(tmp_path, (ball(WALL, c, colour=RED if n < 30 else BLUE) for n, c in enumerate(LEVEL)))
    assert ends(record) == [("shot", "shot")]
    assert samples(record)["redness"][0] > samples(record)["redness"][-1] + 30


def test_leaving_the_picture_is_told_apart(tmp_path):
    assert ends(measured(tmp_path, (ball(room(), centre * (2, 1)) for centre in LEVEL))) == [("shot", "edge")]


def test_a_ball_that_comes_out_of_a_lone_ball_is_seen_to_split_off(tmp_path):
    images = (ball(ball(WALL, c), c + np.array([0, 4 * max(n - 28, 0)])) for n, c in enumerate(LEVEL[:52]))
    assert sorted(ends(measured(tmp_path, images))) == [("fused", "shot"), ("shot", "shot")]


def test_the_spin_of_a_marked_ball_is_measured(tmp_path):
    def picture(n):
        image = ball(WALL, LEVEL[n], 24)
        for place, reach in enumerate((8, 15, 12, 16, 9, 14)):
            turn = 0.15 * n + place
            image = ball(image, LEVEL[n] + reach * np.array([np.cos(turn), np.sin(turn)]), 3, (240, 240, 240))
        return image

    rows = samples(measured(tmp_path, map(picture, range(30))))
    assert np.nanmedian(rows["spin"]) == pytest.approx(0.15 * 30, rel=0.15)


@pytest.mark.parametrize("marked", [True, False])
def test_a_rolling_ball_turns_two_radians_a_diameter_or_its_turning_is_unknown(tmp_path, marked):
    spots = np.random.default_rng(0).normal(size=(40 * marked, 3))
    spots /= np.linalg.norm(spots, axis=1, keepdims=True)

    def picture(n):
        image, turned = ball(WALL, LEVEL[n], 24), (spots[:, 0] + 1j * spots[:, 2]) * np.exp(-4j * n / 24)
        for spot, down in zip(turned, spots[:, 1], strict=True):
            if spot.imag > 0.4:
                image = ball(image, LEVEL[n] + 24 * np.array([spot.real, down]), 3 * spot.imag, (20, 20, 60))
        return ball(image, LEVEL[n] - 9, 3, (255, 255, 255))  # A highlight, which does not turn.

    rates = samples(measured(tmp_path, map(picture, range(30))))["turn_rate"]
    assert np.nanmedian(rates) == pytest.approx(4 / 24 * 30, rel=0.15) if marked else np.isnan(rates).all()


def test_shade_leaves_a_tint_alone_and_a_change_of_colour_does_not(tmp_path):
    colours = np.repeat([RED, np.multiply(RED, 0.7), (30, 85, 160)], 15, axis=0)
    colours = cv2.blur(colours, (1, 5))
    rows = samples(
        measured(tmp_path, (ball(WALL, c, 14, hue) for c, hue in zip(LEVEL, colours, strict=False)))
    )
    lit, shaded, orange = (np.nanmedian(rows["red_tint"][rows["frame"] // 15 == part]) for part in range(3))
    assert abs(lit - shaded) < 0.1 < 0.3 < lit - orange


@pytest.mark.parametrize(
    ("lab", "name"),
    [((53, 80, 67), "red"), ((97, -21, 94), "yellow"), ((32, 79, -108), "blue"), ((95, 1, 3), "white")],
)
def test_colours_have_plain_names(lab, name):
    assert colour_name(*lab) == name


@pytest.mark.parametrize(
    ("cue", "least", "most"), [(True, 0, 0.3), (False, 3, 4)], ids=["struck", "untouched"]
)
def test_a_thin_cue_that_stays_where_it_stops_is_seen_to_stir(tmp_path, cue, least, most):
    def picture(n):
        image = ball(room(), (120 + 5 * max(n - 12, 0), 120))
        return cv2.line(image, (0, 120), (min(37 + 6 * n, 109), 120), (60, 110, 160), 2) if cue else image

    gaps = samples(measured(tmp_path, map(picture, range(45))))["stir_gap"]
    assert least <= np.nanmin(gaps) <= most
    assert np.isnan(gaps[25:]).all()


@pytest.mark.parametrize(
    ("hand", "least", "most"), [(False, 2, 10), (True, 0, 0.3)], ids=["alone", "carried"]
)
def test_a_ledge_that_parallax_shifts_is_no_pusher_but_a_hand_before_it_is(tmp_path, hand, least, most):
    wide = room(width=360)

    def picture(n, x):
        drift = n // 3
        image = wide[:, drift : drift + 320].copy()
        cv2.rectangle(image, (20, 128 + drift // 2), (300, 160 + drift // 2), (60, 50, 40), -1)
        return ball(
            cv2.line(image, (int(x) - 12, 112), (int(x) - 60, 0), SKIN, 20) if hand else image, (x, 118)
        )

    rows = samples(measured(tmp_path, (picture(n, x) for n, (x, _) in enumerate(LEVEL))))
    assert least <= np.percentile(rows["pusher_gap"], 10)
    assert np.percentile(rows["pusher_gap"], 90) <= most
