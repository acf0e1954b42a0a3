import pytest

from archive.errors import InputError
from archive.words import read_word_list
from tests.support.needs import shared
from tests.support.spreadsheet import ods


def test_xlsx():
    assert read_word_list(shared("inputs/as-found/words.xlsx")).words == ("honey", "nectar", "pollen")


def test_ods_with_scores(write):
    word_list = read_word_list(write("a.ods", ods([("Word", "Score"), ("honey", 50), ("nectar", 40)])))
    assert word_list.scores == {"honey": 50, "nectar": 40}


def test_a_cut_spreadsheet_is_refused(write):
    with pytest.raises(InputError, match=r"a\.ods"):
        read_word_list(write("a.ods", ods([("honey",)])[:-40]))


def test_a_cover_sheet_is_passed_over():
    assert read_word_list(shared("inputs/clues/cover-sheet.xlsx")).words == ("loaf", "mill")
