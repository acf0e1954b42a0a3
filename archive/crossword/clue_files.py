"""Read the owner's table of clues."""

from collections.abc import Callable
from pathlib import Path

from archive.formatting import plural
from archive.markup import from_html
from archive.text import MEGABYTE, read_bytes
from archive.words.clued import read_clued_words

LARGEST_FILE = 8 * MEGABYTE
_CLUES_SHOWN = 3


def read_setting(path: Path, tell: Callable[[str], None]) -> str:
    """Give a line for each clue, with its word and a tab before it."""
    pairs, remark = read_clued_words(read_bytes(path, LARGEST_FILE), str(path), LARGEST_FILE)
    word_count = len({word.lower() for word, _ in pairs})
    examples = "".join(f"\n  {word.upper()}: {from_html(clue)}" for word, clue in pairs[:_CLUES_SHOWN])
    tell(
        f"Read {plural(len(pairs), 'clue')} for {plural(word_count, 'word')} from {path}. {remark}{examples}"
    )
    return "".join(f"{word}\t{clue}\n" for word, clue in pairs)
