import numpy as np
import pytest
from lawcraft import cells, column, measure, table


def seconds(values, sd=None):
    return column(values, sd, "s")


def read(own, other, join=None, formula="v", **keys):
    joins = {"joins": {"o": join}} if join else {}
    return cells(formula, own, others={"o": other}, fields={"v": {"table": "o"}}, **joins, **keys)


def test_rows_pair_by_object_unless_there_is_no_partner_or_several():
    other = table(object=[0, 1, 1, 3], v=[10, 11, 12, 13])
    assert read(table(object=[3, 0, 1, 2, None]), other) == [13, 10, None, None, None]


def test_a_table_of_one_row_pairs_with_every_row():
    assert read(table(a=[1, 2]), table(v=[7])) == [7, 7]


def test_keys_can_differ_in_name_and_be_text():
    assert read(table(b=["y", "x"]), table(name=["x", "y"], v=[1, 2]), {"by": {"b": "name"}}) == [2, 1]


def test_rows_that_read_one_cell_share_its_error():
    keys = {"others": {"o": table(object=[0], v=column([5], 0.3))}, "fields": {"v": {"table": "o"}}}
    assert measure("mean(v)", table(object=[0] * 9), **keys).sd == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("join", "expected"),
    [
        ({"before": "t"}, [None, 10, 10, 30]),
        ({"after": "t"}, [10, 20, 30, None]),
        ({"nearest": "t"}, [10, 20, 20, 30]),
        ({"nearest": "t", "within": "0.5 s"}, [None, 20, 20, None]),
        ({"nearest": "t", "where": "v != 20"}, [10, 10, 10, 30]),
        ({"during": "t"}, [None, None, 20, None]),
    ],
)
def test_rows_pair_by_time(join, expected):
    other = table(
        t=seconds([3, 1, 2]), t_start=seconds([3, 1, 2]), t_end=seconds([4, 1.5, 2.5]), v=[30, 10, 20]
    )
    assert read(table(t=seconds([0, 1.8, 2, 9])), other, join) == expected


def test_take_aggregates_a_window_round_each_row():
    own, other = table(t=seconds([1, 5, 20, None])), table(t=seconds(range(10)), v=np.arange(10) ** 2)
    join = {"between": ["t - 1 [s]", "t + 1 [s]"], "take": {"peak": "max(v)", "n": "2 * count()"}}
    assert read(own, other, join, "peak") == [4, 36, None, None]
    assert read(own, other, join, "n") == [6, 6, 0, None]


def test_an_optional_table_that_was_not_measured_gives_its_default():
    assert cells("v", table(a=[1]), fields={"v": {"table": "scene", "default": 4}}) == [4]


class TestMatch:
    CONTACTS = 1 + np.cumsum(0.5 * 0.8 ** np.arange(12))
    JOIN = {"match": "t", "offset": {"name": "lag", "min": "-0.3 s", "max": "0.3 s"}, "within": "0.1 s"}  # noqa: RUF012

    def matched(self, onsets, ids, formula="v"):
        return read(
            table(t=seconds(self.CONTACTS, 0.002)), table(t=seconds(onsets, 0.001), v=ids), self.JOIN, formula
        )

    def test_late_intervals_shorter_than_the_offset_keep_their_partners(self):
        onsets = self.CONTACTS + 0.106 + np.random.default_rng(0).normal(0, 0.002, 12)
        assert self.matched(onsets, range(12)) == list(range(12))
        assert self.matched(onsets, range(12), "lag")[0] == pytest.approx(0.106, abs=0.002)

    def test_many_spurious_rows_do_not_move_the_offset(self):
        onsets = np.r_[self.CONTACTS - 0.2, np.random.default_rng(0).uniform(0, 5, 60)]
        assert self.matched(onsets, range(72)) == list(range(12))

    def test_an_unmatched_row_is_kept_and_takes_no_other_rows_partner(self):
        heard = [0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11]
        assert self.matched(self.CONTACTS[heard] + 0.05, heard) == [*range(8), None, 9, 10, 11]

    def test_no_offset_is_found_beyond_the_bounds(self):
        assert set(self.matched(self.CONTACTS + 10, range(12), "lag")) == {None}
