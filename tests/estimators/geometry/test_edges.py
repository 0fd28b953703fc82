import itertools
import math

import cv2
import numpy as np
import pytest

from pivot_estimators.geometry.edges import find_lens
from pivot_estimators.geometry.lens import UNKNOWN_LENS, world_axes

CENTRE = np.array([320.0, 240.0])


def room(focal, tilt, roll, pan):
    """Sticks that lie along three perpendicular axes."""
    rng, image = np.random.default_rng(1), np.full((480, 640, 3), 200, np.uint8)
    for axis, _ in itertools.product(world_axes(tilt, roll, pan), range(10)):
        middle = np.append(rng.uniform(-0.9, 0.9, 2) * CENTRE / focal, 1)
        ends = [
            (point[:2] / point[2] * focal + CENTRE - 0.5) * 16
            for point in (middle + axis / 9, middle - axis / 9)
        ]
        cv2.line(image, *np.rint(ends).astype(int).tolist(), (40, 40, 40), 3, cv2.LINE_AA, 4)
    return image


@pytest.mark.parametrize(("focal", "tilt", "roll"), [(400, 0.3, 0.0), (650, 0.45, 0.05), (900, -0.2, -0.03)])
def test_three_sets_of_edges_give_the_lens(focal, tilt, roll):
    lens = find_lens(room(focal, tilt, roll, 0.5), CENTRE, 640)
    error = lens.mean - (math.log(focal / 640), tilt, roll)
    assert (np.abs(error) < (0.05, 0.02, 0.01)).all()
    assert (np.abs(error) < 2 * np.sqrt(np.diag(lens.covariance))).all()


def test_a_sideways_picture_gives_the_same_lens():
    lens = find_lens(room(500, 0.3, math.pi / 2, 0.5), CENTRE, 640, roll=math.pi / 2)
    assert lens.mean == pytest.approx((math.log(500 / 640), 0.3, math.pi / 2), abs=0.04)


def test_a_wall_seen_square_on_says_little_about_the_focal_length():
    image = np.full((480, 640, 3), 200, np.uint8)
    image[::60], image[:, ::80] = 0, 0
    assert find_lens(image, CENTRE, 640).covariance[0, 0] > 0.2**2


def test_a_blank_picture_leaves_the_prior():
    lens = find_lens(np.zeros((480, 640, 3), np.uint8), CENTRE, 640)
    assert lens.mean == pytest.approx(UNKNOWN_LENS.mean)
