"""The lists that are known by name."""

from dataclasses import dataclass
from pathlib import Path

from archive.translation import translatable
from archive.words.alphabet import ENGLISH, FINNISH, Alphabet
from archive.words.reader import EXCLUDED, OUTSIDE_ALPHABET, parse_word_list, stem
from archive.words.word_list import Recipe, WordList

_DATA = Path(__file__).parent / "data"
SCOWL_FILE = _DATA / "scowl.txt"
SCOWL_COPYRIGHT = _DATA / "scowl-copyright.txt"


@dataclass(frozen=True)
class StockList:
    name: str
    alphabet: Alphabet
    credit: str
    urls: tuple[str, ...] = ()
    """Tried in turn."""
    expected_words: range = range(0)
    """Published copies differ by a few words, so a download is checked by size and not by checksum."""


STOCK_LISTS = {
    stock.name: stock
    for stock in (
        StockList(
            "scowl",
            ENGLISH,
            translatable(
                "SCOWL, up to size 60. Copyright Kevin Atkinson and others. http://wordlist.aspell.net/"
            ),
        ),
        StockList(
            "enable1",
            ENGLISH,
            translatable("ENABLE, the Enhanced North American Benchmark Lexicon. Public domain."),
            ("https://norvig.com/ngrams/enable1.txt",),
            range(165_000, 185_000),
        ),
        StockList(
            "kotus",
            FINNISH,
            translatable(
                "Nykysuomen sanalista, by Kotus, the Institute for the Languages of Finland. "
                "Licensed under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). "
                "Names, and entries with other signs than letters, are left out here."
            ),
            tuple(f"https://kaino.kotus.fi/lataa/nykysuomensanalista2024.{end}" for end in ("txt", "csv")),
            range(90_000, 120_000),
        ),
    )
}


def stock_of(word_list: WordList) -> StockList | None:
    """A file counts as a stock list if it has both that list's name and about its size."""
    kept = len(word_list.words) + word_list.skipped.get(EXCLUDED, 0)
    foreign = word_list.skipped.get(OUTSIDE_ALPHABET, 0)
    for stock in STOCK_LISTS.values():
        names = {stock.name, *(Path(url).stem for url in stock.urls)}
        is_a_copy = any(count in stock.expected_words for count in (kept, kept + foreign))
        if word_list.source == stock.name or (
            is_a_copy and names & {word_list.name, stem(Path(word_list.source))}
        ):
            return stock
    return None


def credit_for(word_list: WordList) -> str:
    stock = stock_of(word_list)
    return " ".join([stock.credit, *stock.urls[:1]]) if stock else ""


def scowl() -> WordList:
    """The default English list, which ships with the package."""
    return parse_word_list(SCOWL_FILE.read_bytes(), Recipe(), "scowl", "scowl")
