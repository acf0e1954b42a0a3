"""The lists that are known by name."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from archive.errors import InputError
from archive.translation import translatable
from archive.words.alphabet import ENGLISH, FINNISH, Alphabet
from archive.words.reader import EXCLUDED, OUTSIDE_ALPHABET, parse_word_list, stem
from archive.words.shipped import DATA, shipped_text
from archive.words.word_list import Recipe, WordList

DEFAULT_LIST = "english"
SCOWL_COPYRIGHT = DATA / "scowl-copyright.txt"
_ENGLISH_FILES = ("scowl.txt", "scowl-accented.txt", "everyday-en.txt")
_WIDE_FILES = {"en": (*_ENGLISH_FILES, "scowl-wide.txt", "everyday-bonus-en.txt")}


@dataclass(frozen=True)
class StockList:
    name: str
    alphabet: Alphabet
    credit: str
    urls: tuple[str, ...] = ()
    """Tried in turn."""
    expected_words: range = range(0)
    """Published copies differ by a few words, so a download is checked by size and not by checksum."""
    files: tuple[str, ...] = ()
    """A list that ships with the program is made of these."""

    def shipped(self) -> bytes:
        """Give its words as a file would have them."""
        words = sorted(word for name in self.files for word in shipped_text(name).split())
        return "\n".join([*words, ""]).encode()


STOCK_LISTS = {
    stock.name: stock
    for stock in (
        StockList(
            DEFAULT_LIST,
            ENGLISH,
            translatable(
                "SCOWL, up to size 60, with everyday words that a language model chose. SCOWL is copyright "
                "Kevin Atkinson and others. http://wordlist.aspell.net/"
            ),
            files=_ENGLISH_FILES,
        ),
        StockList(
            "scowl",
            ENGLISH,
            translatable(
                "SCOWL, up to size 60. Copyright Kevin Atkinson and others. http://wordlist.aspell.net/"
            ),
            files=("scowl.txt",),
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


def stock_for(language: str) -> StockList:
    """Give the usual list of a language."""
    for stock in STOCK_LISTS.values():
        if Recipe(stock.alphabet).language == language:
            return stock
    raise InputError(
        f"No word list is known for the language {language[:20]!r}. Add your own with: words add"
    )


def credit_for(word_list: WordList) -> str:
    stock = stock_of(word_list)
    return " ".join([stock.credit, *stock.urls[:1]]) if stock else ""


def english() -> WordList:
    """Give the default list, which ships with the package."""
    return _shipped_list(DEFAULT_LIST)


def scowl() -> WordList:
    return _shipped_list("scowl")


def has_a_wide_dictionary(language: str) -> bool:
    return language in _WIDE_FILES


@cache
def wide_dictionary(language: str) -> WordList:
    """Give the words that any list in the language may take as bonus words."""
    words = {word for name in _WIDE_FILES[language] for word in shipped_text(name).split()}
    return WordList("wide", tuple(sorted(words)), Recipe(Alphabet.named(language)))


def _shipped_list(name: str) -> WordList:
    return parse_word_list(STOCK_LISTS[name].shipped(), Recipe(stock=name), name, name)
