import csv
import io

import pytest

from hearts.web.spreadsheet import to_csv


def cells(row, delimiter=","):
    text = io.StringIO(to_csv([row]).decode("utf-8-sig"), newline="")
    return [cell for line in csv.reader(text, delimiter=delimiter) for cell in line]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("before", ["", " ", '"', "a;", 'a;"', "a\t", "a\n"])
@pytest.mark.parametrize("sign", "=+-@＝")
def test_no_cell_starts_a_formula_whichever_separator_is_assumed(sign, before, delimiter):
    for cell in cells([1, f"{before}{sign}1+1", 2], delimiter):
        assert not cell.lstrip(' "').startswith(sign)


def test_ordinary_names_and_negative_scores_are_left_alone():
    assert cells(["Anne-Marie", 'Bob, "Jr"', "李", -10]) == ["Anne-Marie", 'Bob, "Jr"', "李", "-10"]
