"""How common each word is, as a Zipf value from wordfreq: 3 is once in a million words."""

import gzip
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from archive.translation import translatable
from archive.words.shipped import shipped_text
from archive.words.word_list import WordList

CREDIT = translatable(
    "Word frequencies are from wordfreq, by Robyn Speer (https://doi.org/10.5281/zenodo.7199437), under "
    "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). Its sources include Google Books Ngrams "
    "(http://books.google.com/ngrams), the Leeds Internet Corpus, Wikipedia, ParaCrawl, OpenSubtitles, "
    "and the freely available SUBTLEX lists by Marc Brysbaert and others."
)

_COUNTED_WITH_FORMS = ("fi",)
_WORDFREQ_CODES = {"no": "nb", "hr": "sh"}


def frequencies_of(word_list: WordList) -> dict[str, float]:
    """Each word's frequency, 0 if it is unknown. Empty if wordfreq lacks the list's language.

    A folded word gets the frequency of the commonest spelling that folds to it.
    """
    recipe = word_list.recipe
    words = word_list.words
    if recipe.language == "el":  # the Greek alphabet is without its accents
        recipe = replace(recipe, fold_accents=True)
    bands = _bands(recipe.language)
    if not bands:
        return {}
    keys = "\n".join(words).casefold().split("\n")  # wordfreq has straße as strasse
    found = dict.fromkeys(keys, 0.0)
    for centibels, band in reversed(list(enumerate(bands))):
        if recipe.fold_accents or recipe.folds:
            band = recipe.fold_all(band)
        frequency = _zipf(centibels)
        for word in filter(found.__contains__, band):
            found[word] = frequency
    if recipe.language in _COUNTED_WITH_FORMS:
        _raise_to_totals(found, recipe.language)
    return found if tuple(keys) == words else dict(zip(words, map(found.__getitem__, keys), strict=False))


def _raise_to_totals(frequencies: dict[str, float], language: str) -> None:
    """In a language with many endings, a word is as common as all its forms are together."""
    for line in shipped_text(f"inflected-{language}.txt").splitlines():
        total, *words = line.split()
        for word in filter(frequencies.__contains__, words):
            frequencies[word] = max(frequencies[word], float(total))


def common_words(language: str, among: Collection[str]) -> dict[str, float]:
    """Give the frequencies of those of these words that are in the language's short list, from 3 up."""
    wanted = set(among)
    bands = enumerate(_read_bands(language, ["small"]))
    return {word: _zipf(centibels) for centibels, band in bands for word in wanted.intersection(band)}


def _zipf(centibels: int) -> float:
    return (900 - centibels) / 100


@lru_cache(maxsize=2)
def _bands(language: str) -> list[list[str]]:
    return _read_bands(language, ["large", "small"])


def _read_bands(language: str, sizes: Sequence[str]) -> list[list[str]]:
    """Give wordfreq's words, the commonest first, in bands that are a hundredth of a Zipf apart.

    Its file is read directly, because importing the package takes several times as long as all the rest.
    """
    import msgpack

    package = find_spec("wordfreq")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'wordfreq'")
    for size in sizes:
        name = f"{size}_{_WORDFREQ_CODES.get(language, language)}.msgpack.gz"
        if (path := Path(package.origin).parent / "data" / name).is_file():
            return list(msgpack.unpackb(gzip.decompress(path.read_bytes()))[1:])  # after its header
    return []
