"""The stems of a Hunspell dictionary. Its `.aff` file says which of them are no words by themselves."""

import re
from collections.abc import Sequence
from pathlib import Path

from archive.text import MEGABYTE, decode, read_bytes
from archive.words.tables import SAMPLE_LINES, Entries

LARGEST_AFFIX_FILE = 32 * MEGABYTE

_ENTRY = re.compile(r"(?P<stem>.*?)(?:(?<!\\)/(?P<flags>\S*)|\t| \w\w:|$)")
_NEEDS_MORE = ("NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND")
_FLAG_SYNTAX = {"long": "..", "num": "[1-9][0-9]*"}
_ENCODING = re.compile(
    rb"^\W*SET\s+(?:microsoft-)?(ISO-?8859-(?:[2-9]|1[03-5])|KOI8-[RU]|cp1251)\s", re.I | re.M
)


def affixes_beside(path: Path) -> bytes:
    """The `.aff` file of a `.dic` file, if there is one."""
    name = re.fullmatch(r"(?i)(.*)\.dic(\.gz)?", path.name)
    candidates = [path.with_name(name[1] + end) for end in (".aff", ".AFF", ".aff.gz")] if name else []
    return next((read_bytes(file, LARGEST_AFFIX_FILE) for file in candidates if file.is_file()), b"")


def legacy_encoding(affixes: bytes) -> str:
    """The encoding that the two files are in, unless they are in Unicode."""
    declared = _ENCODING.search(affixes)
    return declared[1].decode() if declared else "cp1252"


def is_dictionary(lines: Sequence[str]) -> bool:
    """Its first line is the number of stems. Without that, it takes many flags to tell."""
    if lines and lines[0].strip().isdecimal():
        return any(re.search(r"/|\s\w\w:", line) for line in lines)
    sample = lines[:SAMPLE_LINES]
    return 3 * sum(bool(re.fullmatch(r"\s*[^\W\d_]+/\S+\s*", line)) for line in sample) > len(sample) > 1


def read_stems(lines: Sequence[str], name: str, affixes: bytes) -> Entries:
    """Among stems at the margin, an indented line is a comment."""
    margin = len(lines[0]) - len(lines[0].lstrip())
    matches = filter(None, (_ENTRY.match(line, margin) for line in lines))
    entries = [(match["stem"].rstrip(), match["flags"] or "") for match in matches]
    entries = [(stem, flags) for stem, flags in entries if stem[:1].strip() and not stem.isdecimal()]
    remark = "Read as a Hunspell dictionary: only its stems, as affixes are not expanded."
    if not affixes:
        remark += " No .aff file is beside it, so some stems may be no words."
    rules = decode(affixes, f"The .aff file of {name}", LARGEST_AFFIX_FILE, legacy_encoding(affixes))
    stems = _words_among(entries, rules)
    return Entries(stems, remark, no_word_count=len(entries) - len(stems))


def _words_among(entries: Sequence[tuple[str, str]], rules: str) -> list[str]:
    """A stem may stand several times. As in Hunspell, its first entry decides whether it is forbidden."""
    directives = re.findall(r"(?m)^[ \t]*([A-Z]+)[ \t]+(\S+)", rules)
    value_of = dict(directives)
    aliases = [flags for directive, flags in directives if directive == "AF"]  # the first is their number
    by_alias = {str(number): flags for number, flags in enumerate(aliases) if number}
    one_flag = re.compile(_FLAG_SYNTAX.get(value_of.get("FLAG", "").lower(), "."))
    forbidding = set(one_flag.findall(value_of.get("FORBIDDENWORD", ""))[:1])
    barring = forbidding.union(*(one_flag.findall(value_of.get(name, ""))[:1] for name in _NEEDS_MORE))
    flags_of = {text: one_flag.findall(by_alias.get(text, text)) for text in {text for _, text in entries}}
    first = dict(reversed(entries))
    return [
        stem
        for stem, text in entries
        if barring.isdisjoint(flags_of[text]) and forbidding.isdisjoint(flags_of[first[stem]])
    ]
