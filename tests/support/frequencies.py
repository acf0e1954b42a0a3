"""Give a word's frequency straight from wordfreq, or from the Finnish totals if they are higher."""

from functools import cache

from wordfreq import zipf_frequency

from tests.support.needs import ROOT


def frequency(word, language):
    total = _finnish_totals().get(word, 0) if language == "fi" else 0
    return max(total, zipf_frequency(word, language))


@cache
def _finnish_totals():
    lines = (ROOT / "archive/words/data/inflected-fi.txt").read_text(encoding="utf-8").splitlines()[2:]
    return {word: float(total) for total, *words in map(str.split, lines) for word in words}
