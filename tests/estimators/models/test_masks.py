import numpy as np
import pytest

from pivot_estimators.models.masks import Crop, Mask, mask_of

PICTURE = (300, 400, 3)
CROP = Crop(100, 50, 112)


def logits(*discs):
    """On the crop's 56-point grid, discs given in the picture's pixels."""
    x, y = (np.indices((56, 56))[::-1] + 0.5) * 2 + np.reshape((CROP.left, CROP.top), (2, 1, 1))
    return np.max([5 * (radius - np.hypot(x - cx, y - cy)) for cx, cy, radius in discs], axis=0).astype("f4")


def test_a_mask_is_placed_finer_than_the_models_grid():
    mask = mask_of(logits((150.3, 110.7, 20)), 0.9, 10.0, CROP, PICTURE)
    assert mask.centre == pytest.approx((150.3, 110.7), abs=0.1)
    assert mask.diameter == pytest.approx(40, abs=0.7)
    assert mask.trust == pytest.approx(0.9, abs=0.01)
    assert not (mask.cut_by_crop or mask.cut_by_picture)


def test_a_mask_in_two_pieces_is_the_larger_and_is_doubted():
    mask = mask_of(logits((130, 80, 16), (180, 130, 12)), 1.0, 10.0, CROP, PICTURE)
    assert mask.centre == pytest.approx((130, 80), abs=0.2)
    assert mask.trust == pytest.approx(0.64, abs=0.03)


def test_a_mask_knows_when_the_crop_or_the_picture_cuts_it():
    assert mask_of(logits((105, 100, 20)), 1.0, 10.0, CROP, PICTURE).cut_by_crop
    mask = mask_of(logits((150, 110, 20)), 1.0, 10.0, CROP, (120, 400, 3))
    assert mask.cut_by_picture
    assert mask.outline[:, 1].max() == 120


def test_empty_logits_and_those_outside_the_picture_give_no_mask():
    assert mask_of(np.full((56, 56), -5, "f4"), 1.0, 10.0, CROP, PICTURE) is None
    assert mask_of(logits((150, 110, 20)), 1.0, 10.0, CROP, (60, 400, 3)) is None


def test_an_ellipse_gives_back_its_extents():
    length, width, angle = Mask.of_box((0, 0, 20, 60)).ellipse
    assert (length, width, abs(angle)) == pytest.approx((60, 20, np.pi / 2), rel=0.01)


@pytest.mark.parametrize("corner", [(-20, -20), (380, 280), (-500, 10), (10, 900), (-100, -100)])
def test_a_crop_may_reach_outside_the_picture(corner):
    assert (Crop(*corner, 40).of(np.full(PICTURE, 7, np.uint8), 16) == 7).all()


def test_a_crop_across_the_edge_keeps_its_pixels_in_place():
    image = np.zeros(PICTURE, np.uint8)
    image[5, 3] = 255
    assert np.argwhere(Crop(-10, -20, 40).of(image, 40)[..., 0] == 255).tolist() == [[25, 13]]
