"""The one reader of word lists: it decides which entries are words."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

from archive.errors import InputError, LimitError
from archive.text import MEGABYTE, decode, read_bytes
from archive.words import spreadsheets
from archive.words.alphabet import Alphabet
from archive.words.edits import apply, struck
from archive.words.entries import find_entries
from archive.words.hunspell import affixes_beside, legacy_encoding
from archive.words.tables import COLUMN_HINT, Entries
from archive.words.word_list import Recipe, WordList

LARGEST_FILE = 64 * MEGABYTE
LONGEST_WORD = 255

CAPITALISED = "capitalised"
OUTSIDE_ALPHABET = "outside_alphabet"
DUPLICATE = "duplicate"
EXCLUDED = "excluded"
LOW_SCORE = "low_score"
NO_WORD = "no_word"

_NEARLY_ALL = 0.9
_MANY = 0.2
_PLAIN = Recipe()


def read_word_list(path: Path | str, recipe: Recipe = _PLAIN, name: str | None = None) -> WordList:
    """Read a file. The list is named after the file's stem unless `name` is given."""
    path = Path(path)
    data = read_bytes(path, LARGEST_FILE)
    return parse_word_list(data, recipe, name or stem(path), str(path.resolve()), affixes_beside(path))


def parse_word_list(
    data: bytes, recipe: Recipe = _PLAIN, name: str = "words", source: str = "", affixes: bytes = b""
) -> WordList:
    """`affixes` is the `.aff` file of a Hunspell dictionary."""
    label = source or name
    data = data.encode() if isinstance(data, str) else data
    entries = _entries(data, label, recipe, affixes)
    spelled, skipped = _usable(entries.found, recipe, label)
    if not spelled:
        raise InputError(f"{label} has no usable word: {_likely_cause(entries.found, recipe)}")
    remarks = (
        entries.remark,
        _warning(entries.found, skipped.total(), recipe),
        _unfolded(entries.found, recipe),
    )
    scores = _scores(entries, recipe)
    usable = _scoring_enough(spelled, scores, recipe.min_score, label)
    words = apply(recipe, usable)
    if not words:
        raise InputError(f"{label} has no usable word: all of them are excluded.")
    if len(words) != len(usable) or recipe.include or recipe.added:
        skipped[DUPLICATE] = len(usable) - len(set(usable))
    if ruled_out := struck(recipe):
        skipped[EXCLUDED] = len(ruled_out.intersection([*usable, *recipe.include]))
    skipped[LOW_SCORE] = len(spelled) - len(usable)
    skipped[NO_WORD] = entries.no_word_count
    return WordList(
        *(name, words, recipe, source, hashlib.sha256(data).hexdigest(), dict(+skipped)),
        remarks=tuple(filter(None, remarks)),
        scores={word: scores[word] for word in filter(scores.__contains__, words)} if scores else {},
        unfit=frozenset(map(recipe.fold, entries.unfit)),
    )


def read_named_words(path: Path, recipe: Recipe) -> tuple[tuple[str, ...], str]:
    """The words of an include or exclude file, in any case, and a remark on what was left out."""
    data = read_bytes(path, LARGEST_FILE)
    any_column = replace(recipe, column="")
    entries = _entries(data, str(path), any_column, affixes_beside(path))
    usable, skipped = _usable(list(map(recipe.alphabet.lower, entries.found)), recipe, str(path))
    if entries.found and not usable:
        raise InputError(f"{path} has no usable word: {_likely_cause(entries.found, recipe)}")
    remark = entries.remark.removesuffix(COLUMN_HINT)
    if skipped.total():
        remark = f"skipped {skipped.total():,} entries outside the alphabet. {remark}"
    return tuple(sorted(set(usable))), remark.strip()


def stem(path: Path) -> str:
    return Path(path.stem).stem if path.suffix == ".gz" else path.stem


def _entries(data: bytes, label: str, recipe: Recipe, affixes: bytes) -> Entries:
    if spreadsheets.is_a_spreadsheet(data):
        text, on_sheets = _sheet_of_words(spreadsheets.sheets_of(data, label, LARGEST_FILE))
        entries = find_entries(text, label, recipe.column, recipe.has_heading)
        return entries._replace(remark=f"{on_sheets} {entries.remark}".strip())
    text = decode(data, label, LARGEST_FILE, legacy_encoding(affixes))
    return find_entries(text, label, recipe.column, recipe.has_heading, affixes)


def _sheet_of_words(sheets: Sequence[spreadsheets.Sheet]) -> tuple[str, str]:
    """Give the first sheet that is no cover, with tabs between its cells, and a remark on the others."""
    if not sheets:
        return "", ""
    chosen = next(filter(_has_words, sheets), sheets[0])
    text = "".join("\t".join(map(_in_quotes, row)) + "\n" for row in chosen.rows)
    others = ", ".join(repr(sheet.title) for sheet in sheets if sheet is not chosen)
    return text, f"Read the sheet {chosen.title!r}, and left out {others}." if others else ""


def _has_words(sheet: spreadsheets.Sheet) -> bool:
    count = sum(any(map(str.isalpha, row)) for row in sheet.rows)
    return count >= max(2, len(sheet.rows) / 2)


def _in_quotes(cell: str) -> str:
    return '"{}"'.format(cell.replace('"', '""')) if '"' in cell else cell


def _usable(entries: list[str], recipe: Recipe, label: str) -> tuple[list[str], Counter[str]]:
    alphabet = recipe.alphabet
    if not recipe.folds and _are_all_words(entries, alphabet):
        return entries, Counter()
    lowered = recipe.fold_all(_without_names(entries))
    usable = [entry for entry in lowered if entry and alphabet.spells(entry)]
    if max(map(len, usable), default=0) > LONGEST_WORD:
        longest = max(usable, key=len)
        raise LimitError(
            f"{label} has a word of {len(longest):,} letters, {longest[:20]}...; the limit is {LONGEST_WORD}."
        )
    skipped = {CAPITALISED: len(entries) - len(lowered), OUTSIDE_ALPHABET: len(lowered) - len(usable)}
    return usable, Counter(skipped)


def _without_names(entries: list[str]) -> list[str]:
    """An entry with a capital is a name, unless nearly all have one."""
    lowered = [entry for entry in entries if entry == entry.lower()]
    return entries if len(entries) - len(lowered) >= _NEARLY_ALL * len(entries) else lowered


def _scores(entries: Entries, recipe: Recipe) -> dict[str, int]:
    """A word that stands several times has its best score."""
    counting = set(_without_names(entries.found)) if entries.scores else set()
    ranked = sorted((scored for scored in entries.scores if scored[0] in counting), key=itemgetter(1))
    words = recipe.fold_all([entry for entry, _ in ranked])
    return dict(zip(words, map(itemgetter(1), ranked), strict=True))


def _scoring_enough(words: list[str], scores: dict[str, int], least: int | None, label: str) -> list[str]:
    if least is None:
        return words
    if not scores:
        raise InputError(
            f"{label} has no scores for --min-score. Its lines need whole numbers, as in WORD;50."
        )
    if (best := max(scores.values())) < least:
        raise InputError(f"No word of {label} scores {least} or more. The best score is {best}.")
    return [word for word in words if word in scores and scores[word] >= least]


def _unfolded(entries: Sequence[str], recipe: Recipe) -> str:
    """A remark on letters such as ø and ß, which have no accent to take off."""
    signs = recipe.fold(" ".join(set("".join(entries)))) if recipe.fold_accents else ""
    left = sorted({sign for sign in signs if sign.isalpha() and sign not in recipe.alphabet.letters})
    return (
        f"Entries with {' '.join(left[:20])} are skipped. To keep them, give --fold FROM=TO." if left else ""
    )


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
    alphabet = recipe.alphabet
    by_cause = defaultdict(list)
    sample = entries[:: len(entries) // 1000 + 1]
    has_names = sum(entry != entry.lower() for entry in sample) < _NEARLY_ALL * len(sample)
    for entry in sample:
        folded = recipe.fold(entry)
        if len(entry.split()) > 1:
            cause = "its lines hold several words, as in {}. Put one word on each line, or give --column 1."
        elif not entry.isascii() and _is_western(entry) and not _is_western(alphabet.letters):
            cause = "it is in an older encoding, which gives entries such as {}. Save it as UTF-8."
        elif not folded.isalpha():
            cause = "entries such as {} hold more than letters. Put one word on each line."
        elif not alphabet.spells(folded):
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
