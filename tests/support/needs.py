"""Things that a machine may lack. A test skips without them, except under `.ci/run`, where it fails."""

import csv
import os
from functools import cache
from pathlib import Path

import pytest

from archive.words import ENGLISH, FINNISH, Recipe, read_word_list

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
REFERENCE = ROOT / "tests" / "reference"
KOTUS = "nykysuomensanalista2024.csv"


def missing(what):
    if os.environ.get("PUZZLE_ARCHIVE_TESTS_NEED_ALL"):
        pytest.fail(f"this run must have {what}")
    pytest.skip(f"needs {what}")


def shared(name):
    path = SHARED / name
    if not path.exists():
        missing(f"../shared/{name}")
    return path


def reference_rows(name):
    with (REFERENCE / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def shared_words(name):
    return read_word_list(shared(f"words/{name}"), Recipe(FINNISH if name == KOTUS else ENGLISH))
