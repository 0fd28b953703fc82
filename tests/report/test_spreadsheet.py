import csv
import io

import numpy as np
import pytest

from pivot.report.spreadsheet import csv_text


def cells(*row):
    return list(csv.reader(io.StringIO(csv_text(["=header"], [row]), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\r=1", "\uff1d1"])
def test_formula_like_text_stays_text(text):
    assert cells(text) == [["'=header"], [f"'{text}"]]


def test_numbers_stay_numbers_and_missing_cells_are_blank():
    assert cells(-1.5, np.float64(-2), 3, 1e-30, None, np.nan)[1] == ["-1.5", "-2", "3", "1e-30", "", ""]


def test_commas_quotes_and_line_breaks_stay_in_their_cell():
    assert cells('a,"b"\n=c', "é")[1] == ['a,"b"\n=c', "é"]
