"""Find the entries of a word file, in the layouts that lists are published in."""

import json
import re
import string

from archive.errors import InputError, LimitError
from archive.words import hunspell
from archive.words.headings import HEADINGS, NUMBER
from archive.words.tables import (
    DELIMITERS,
    SAMPLE_LINES,
    Entries,
    find_delimiter,
    read_table,
    scores_in,
    split_heading,
)

MOST_LINES = 4_000_000
LONGEST_LINE = 100_000

_USUAL_BYTES = f"{string.ascii_letters}\n".encode()
_COUNT_BESIDE = re.compile(rf"^{NUMBER}\s+|(?:\s+(?:{NUMBER}|(?i:n/a)))+$")
_LONGEST_COUNTED = 400  # that pattern is quadratic in a row of numbers
_REMARK = re.compile(r"[ \t]#.*")
_EXCEL_HINT = re.compile("sep=.")
_DEFINED = re.compile(
    r"""\s*([^\W\d_]+)[#+$*]?(?:
        \ +(?:[-–=]+\ |[(\[{<]) | \ *[:—](?:\ |\w+\ \w)  # a mark that parts it from the rest
        | (?P<tab>\t)\s*[^\s\d]
        | \ +\S+\ .*\s\[[^][]*\]$                   # a part of speech at the end
        | (?P<space>\ +)[^\s\d]                     # only its capitals, to be checked
    )""",
    re.VERBOSE,
)
_XML = re.compile(r"\s*<(!doctype|html|\?xml|!--|kotus|(\w+)>\s*<.*</\2>\s*\Z)", re.IGNORECASE | re.DOTALL)


def find_entries(
    text: str, name: str, column: str = "", has_heading: bool | None = None, affixes: bytes = b""
) -> Entries:
    """`affixes` is the `.aff` file of a Hunspell dictionary."""
    if len(text) > MOST_LINES and text.count("\n") > MOST_LINES:
        raise LimitError(f"{name} has more than the limit of {MOST_LINES:,} lines.")
    if _XML.match(text):
        return Entries(_xml_entries(text, name))
    if re.match(r'\s*[\[{][\s\[{]*"', text):
        return _json_entries(text, name, column)
    unusual = text.encode().translate(None, _USUAL_BYTES).decode()
    is_clean = not unusual or unusual.isalpha()
    lines = text.split() if is_clean else _lines(text)
    if _may_have_a_long_line(text) and max(map(len, lines), default=0) > LONGEST_LINE:
        raise LimitError(
            f"{name} has a line longer than the limit of {LONGEST_LINE:,} characters. Put one word on each."
        )
    if lines and not column and (affixes or hunspell.is_dictionary(lines)):
        return hunspell.read_stems(lines, name, affixes)
    plain = [_headword(line, after_tab=False) or line for line in lines[:SAMPLE_LINES]]
    if delimiter := find_delimiter(plain, name, column) or (column and " "):
        return read_table(lines, delimiter, name, column, has_heading)
    on_heading = ""
    if has_heading or name.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".xlsx", ".ods")):
        heading, on_heading = split_heading([[line.strip('" ')] for line in lines[:2]], "", has_heading)
        del lines[: len(heading)]
    entries = Entries(lines) if is_clean else _line_entries(lines)
    return entries._replace(remark=f"{on_heading} {entries.remark}".strip())


def _may_have_a_long_line(text: str) -> bool:
    half = LONGEST_LINE // 2
    return any(text.find("\n", start, start + half) < 0 for start in range(0, len(text) - half + 1, half))


def _lines(text: str) -> list[str]:
    if "#" in text:
        text = _REMARK.sub("", text)
    text = text.replace("\xa0", " ")
    lines = [line for line in text.split("\n") if (bare := line.strip()) and bare[0] != "#"]
    return lines[1:] if lines and _EXCEL_HINT.fullmatch(lines[0]) else lines


def _line_entries(lines: list[str]) -> Entries:
    sample = [line.strip()[:_LONGEST_COUNTED] for line in lines[:SAMPLE_LINES]]
    has_counts = 2 * sum(bool(_COUNT_BESIDE.search(line)) for line in sample) > len(sample)
    defined = {line: word for line in lines if not line.isalpha() and (word := _headword(line))}
    if len(defined) == 1 and lines[0] in defined and "[" not in lines[0]:
        defined = {}  # a title
    entries = [
        line if line.isalpha() else defined.get(line) or _lone_entry(line, has_counts) for line in lines
    ]
    remark = f"Left out the definition after the word on {len(defined):,} of its lines." if defined else ""
    return Entries([entry for entry in entries if entry], remark)


def _headword(line: str, *, after_tab: bool = True) -> str | None:
    """The word before a definition. A phrase such as `ice age` or `ICE AGE` has none."""
    match = _DEFINED.match(line := line.rstrip()[: 10 * _LONGEST_COUNTED])
    if match is None or (match["tab"] and not after_tab):
        return None
    if match["space"] and not (match[1].isupper() and len(match[1]) > 1 and not line.isupper()):
        return None
    return match[1]


def _lone_entry(line: str, has_counts: bool) -> str:
    entry = line.strip().strip(DELIMITERS)
    if has_counts and len(entry) <= _LONGEST_COUNTED:
        entry = _COUNT_BESIDE.sub("", entry)
    return entry[1:-1].strip() if entry.startswith('"') and entry.endswith('"') else entry


def _xml_entries(text: str, name: str) -> list[str]:
    from xml.etree import ElementTree

    if re.search(r"<(!doctype )?html", text[:2000], re.IGNORECASE):
        raise InputError(f"{name} is a web page, not a word list. Download the raw file.")
    try:
        root = ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise InputError(f"{name} starts like XML, but is damaged or cut off: {error}.") from None
    for tag in ("s", *HEADINGS):  # Kotus has <s>
        texts = ((element.text or "").strip() for element in root.iterfind(f".//{{*}}{tag}"))
        if entries := list(filter(None, texts)):
            return entries
    raise InputError(f"{name} is XML, but has no <s> or <word> elements with words in them.")


def _json_entries(text: str, name: str, column: str) -> Entries:
    """An array of words, which may be wrapped in a key, or an object with a key for each word."""
    try:
        entries = json.loads(text)
        key = None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts like JSON, but is not valid JSON: {error}.") from error
    while isinstance(entries, dict) and (keys := _wrapping_keys(entries, column)):
        if len(keys) > 1:
            choices = ", ".join(repr(key[:30]) for key in keys[:9])
            raise InputError(f"{name} is JSON, but not a flat array of words. Choose a --column: {choices}.")
        entries = entries[keys[0]]
        key = keys[0]
    is_a_record = key is not None and isinstance(entries, dict) and key.lower() not in (*HEADINGS, column)
    if is_a_record or not all(isinstance(entry, str) for entry in entries):
        raise InputError(f"{name} is JSON, but not a flat array of words.")
    remark = "" if key is None else f"Read the words under the key {key[:30]!r}."
    numbered = (
        [(word.strip(), str(value)) for word, value in entries.items()] if isinstance(entries, dict) else []
    )
    scores, on_scores = scores_in(numbered, len(numbered), may_be_counts=True)
    return Entries(
        [entry.strip() for entry in entries if entry.strip()], f"{remark} {on_scores}".strip(), scores
    )


def _wrapping_keys(document: dict[str, object], column: str) -> list[str]:
    """The keys that may hold the words. An object beside an array only describes it."""
    arrays = [key for key, value in document.items() if isinstance(value, list)]
    objects = [key for key, value in document.items() if isinstance(value, dict)]
    return [key for key in arrays + objects if key.lower() == column.lower()] or arrays or objects
