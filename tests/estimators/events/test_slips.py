import numpy as np
import pytest
from motions import SIZE, events_of

T = np.arange(90) / 30


def test_sizes_are_not_compared_across_a_slip_to_another_object():
    later = T > 1.5
    outline = dict.fromkeys(("clear_length", "clear_width"), np.where(later, 1.5, 1) * SIZE)
    grown, swapped = (
        events_of(T, (40 * T + slip * later, 0), **outline).table("resizings")["ratio"].max()
        for slip in (0, 0.5 * SIZE)
    )
    assert (grown, swapped) == pytest.approx((1.5, 1))
