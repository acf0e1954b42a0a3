"""Read the files of words that ship with the program."""

import re
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


def shipped_text(name: str) -> str:
    """Give a file's text without its comments."""
    return re.sub(r"(?m)^#.*\n", "", (DATA / name).read_text(encoding="utf-8"))


@cache
def shipped_words(name: str) -> frozenset[str]:
    return frozenset(shipped_text(name).split())
