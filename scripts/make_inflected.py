"""Count Finnish words together with their inflected forms: `python -m scripts.make_inflected`.

This needs Debian's `voikko-fi` and PyPI's `libvoikko`. Voikko finds the base form of each word in wordfreq.
A form that may be of several words is shared among them, by how common their base forms are.
"""

import math
from collections import Counter
from pathlib import Path

from libvoikko import Voikko
from wordfreq import get_frequency_dict

from archive.words import FINNISH

FILE = Path(__file__).parent.parent / "archive" / "words" / "data" / "inflected-fi.txt"
HEADING = """\
# How common Finnish words are with all their inflected forms. Each line has a Zipf value, and its words.
# Derived from wordfreq, by Robyn Speer, and so under CC BY-SA 4.0. Voikko found the base forms.
"""
LEAST_KEPT = 1.8
NAME_DISCOUNT = 5
"""Most uses of a form that is also a name are of the name."""
NAME_CLASSES = {"etunimi", "sukunimi", "paikannimi", "nimi", "lyhenne"}


def totals() -> Counter[str]:
    voikko = Voikko("fi")
    frequencies = get_frequency_dict("fi")
    found: Counter[str] = Counter()
    for form, frequency in frequencies.items():
        readings = voikko.analyze(form) if FINNISH.spells(form) else []
        is_also_a_name = any(reading.get("CLASS") in NAME_CLASSES for reading in readings)
        bases = {reading["BASEFORM"] for reading in readings if "BASEFORM" in reading}
        weights = {base: frequencies.get(base.lower(), 1e-9) for base in bases}
        for base, weight in weights.items():
            share = weight / sum(weights.values())
            found[base] += frequency * share / (NAME_DISCOUNT if is_also_a_name else 1)
    return found


def main() -> None:
    by_value: dict[float, list[str]] = {}
    for base, total in totals().items():
        value = round(math.log10(total) + 9, 1)
        if value >= LEAST_KEPT and FINNISH.spells(base):
            by_value.setdefault(value, []).append(base)
    lines = [
        f"{value} {' '.join(sorted(words))}\n" for value, words in sorted(by_value.items(), reverse=True)
    ]
    FILE.write_text(HEADING + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
