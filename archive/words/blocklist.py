"""English slurs and obscenities, with their inflections."""

from functools import cache
from pathlib import Path

_FILE = Path(__file__).parent / "data" / "blocklist.txt"


@cache
def blocked_words() -> frozenset[str]:
    lines = _FILE.read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if line.isalpha())
