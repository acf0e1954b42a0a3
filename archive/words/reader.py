"""The one reader of word lists: it decides which entries are words."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from archive.errors import InputError, LimitError
from archive.text import MEGABYTE, decode, read_bytes, read_text
from archive.words.alphabet import Alphabet
from archive.words.blocklist import unfit_words
from archive.words.edits import apply, struck
from archive.words.entries import find_entries
from archive.words.tables import COLUMN_HINT
from archive.words.word_list import Recipe, WordList

LARGEST_FILE = 64 * MEGABYTE
LONGEST_WORD = 255

CAPITALISED = "capitalised"
OUTSIDE_ALPHABET = "outside_alphabet"
DUPLICATE = "duplicate"
EXCLUDED = "excluded"

_NEARLY_ALL, _MANY = 0.9, 0.2
_PLAIN = Recipe()


def read_word_list(path: Path | str, recipe: Recipe = _PLAIN, name: str | None = None) -> WordList:
    """Read a file. The list is named after the file's stem unless `name` is given."""
    path = Path(path)
    data = read_bytes(path, LARGEST_FILE)
    return parse_word_list(data, recipe, name or stem(path), str(path.resolve()))


def parse_word_list(data: bytes, recipe: Recipe = _PLAIN, name: str = "words", source: str = "") -> WordList:
    label = source or name
    entries, remark = find_entries(decode(data, label, LARGEST_FILE), label, recipe.column)
    usable, skipped = _usable(entries, recipe, label)
    if not usable:
        raise InputError(f"{label} has no usable word: {_likely_cause(entries, recipe)}")
    remarks = tuple(filter(None, (remark, _warning(entries, skipped.total(), recipe))))
    words = apply(recipe, usable)
    if recipe != Recipe(recipe.alphabet, credit=recipe.credit, stock=recipe.stock) or len(words) < len(
        usable
    ):
        skipped[DUPLICATE] = len(usable) - len(set(usable))
        skipped[EXCLUDED] = len(struck(recipe) & {*usable, *recipe.include})
    if not words:
        raise InputError(f"{label} has no usable word: all of them are excluded.")
    digest, unfit = hashlib.sha256(data).hexdigest(), unfit_words(recipe.language).intersection(words)
    return WordList(name, words, recipe, source, digest, dict(+skipped), remarks, unfit=unfit)


def read_named_words(path: Path, recipe: Recipe) -> tuple[tuple[str, ...], str]:
    """The words of an include or exclude file, in any case, and a remark on what was left out."""
    entries, remark = find_entries(read_text(path, LARGEST_FILE), str(path))
    usable, skipped = _usable(list(map(recipe.alphabet.lower, entries)), recipe, str(path))
    if entries and not usable:
        raise InputError(f"{path} has no usable word: {_likely_cause(entries, recipe)}")
    remark = remark.removesuffix(COLUMN_HINT)
    if skipped.total():
        remark = f"skipped {skipped.total():,} entries outside the alphabet. {remark}"
    return tuple(sorted(set(usable))), remark.strip()


def stem(path: Path) -> str:
    return Path(path.stem).stem if path.suffix == ".gz" else path.stem


def _usable(entries: list[str], recipe: Recipe, label: str) -> tuple[list[str], Counter[str]]:
    alphabet = recipe.alphabet
    if _are_all_words(entries, alphabet):
        return entries, Counter()
    lowered = [entry for entry in entries if entry == entry.lower()]
    is_in_capitals = len(entries) - len(lowered) >= _NEARLY_ALL * len(entries)
    lowered = list(map(alphabet.lower, entries if is_in_capitals else lowered))
    if recipe.fold_accents:
        lowered = [entry if entry.isascii() else alphabet.fold_accents(entry) for entry in lowered]
    usable = [entry for entry in lowered if entry and alphabet.spells(entry)]
    if max(map(len, usable), default=0) > LONGEST_WORD:
        longest = max(usable, key=len)
        raise LimitError(
            f"{label} has a word of {len(longest):,} letters, {longest[:20]}...; the limit is {LONGEST_WORD}."
        )
    skipped = {CAPITALISED: len(entries) - len(lowered), OUTSIDE_ALPHABET: len(lowered) - len(usable)}
    return usable, Counter(skipped)


def _are_all_words(entries: list[str], alphabet: Alphabet) -> bool:
    """Whether that is plain from their bytes, as for most lists, which then need no look at each entry."""
    text = " ".join(entries).encode("latin-1", "replace")
    shape = text.translate(bytes(ord("a" if chr(byte) in alphabet.letters else " ") for byte in range(256)))
    return all(entries) and shape.count(b" ") == len(entries) - 1 and b"a" * (LONGEST_WORD + 1) not in shape


def _warning(entries: Sequence[str], skipped: int, recipe: Recipe) -> str:
    if skipped < _MANY * len(entries):
        return ""
    share = f"{skipped:,} of its {len(entries):,} entries ({skipped / len(entries):.0%})"
    return f"WARNING: {share} were skipped. Most likely {_likely_cause(entries, recipe)}"


def _likely_cause(entries: Sequence[str], recipe: Recipe) -> str:
    if not entries:
        return "it is empty, or holds only comments."
    alphabet, by_cause = recipe.alphabet, defaultdict(list)
    sample = entries[:: len(entries) // 1000 + 1]
    has_names = sum(entry != entry.lower() for entry in sample) < _NEARLY_ALL * len(sample)
    for entry in sample:
        if len(entry.split()) > 1:
            cause = "its lines hold several words, as in {}. Put one word on each line, or give --column 1."
        elif not entry.isascii() and _is_western(entry) and not _is_western(alphabet.letters):
            cause = "it is in an older encoding, which gives entries such as {}. Save it as UTF-8."
        elif not entry.isalpha():
            cause = "entries such as {} hold more than letters. Put one word on each line."
        elif not alphabet.spells(alphabet.lower(entry)):
            cause = (
                f"entries such as {{}} are outside the alphabet {alphabet}. Try --alphabet or --fold-accents."
            )
        elif has_names and entry != entry.lower():
            cause = "entries such as {} are names, as they have capitals. If not, put the list in lower case."
        else:
            continue
        by_cause[cause].append(repr(entry[:40]))
    cause, examples = max(by_cause.items(), key=lambda item: len(item[1]), default=("it is mixed.", []))
    return cause.format(", ".join(examples[:3]))


def _is_western(text: str) -> bool:
    return text.encode("cp1252", "ignore").decode("cp1252") == text
