"""Find the entries of a word file, in the layouts that lists are published in."""

import json
import re
import string
from typing import NamedTuple

from archive.errors import InputError, LimitError
from archive.words.tables import DELIMITERS, HEADINGS, NUMBER, SAMPLE_LINES, find_delimiter, read_column

MOST_LINES = 4_000_000
LONGEST_LINE = 100_000

_USUAL_BYTES = f"{string.ascii_letters}\n".encode()
_COUNT_BESIDE = re.compile(rf"^{NUMBER}\s+|(?:\s+{NUMBER})+$")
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
_AFTER_A_STEM = re.compile(r"(?<!\\)/|\t| +\w\w:")


class Entries(NamedTuple):
    found: list[str]
    """As written: not yet checked against an alphabet."""
    remark: str = ""
    """What the user should know about how they were found."""


def find_entries(text: str, name: str, column: str = "") -> Entries:
    if len(text) > MOST_LINES and text.count("\n") > MOST_LINES:
        raise LimitError(f"{name} has more than the limit of {MOST_LINES:,} lines.")
    if _XML.match(text):
        return Entries(_xml_entries(text, name))
    if re.match(r'\s*[\[{]\s*"', text):
        return Entries(_json_entries(text, name))
    unusual = text.encode().translate(None, _USUAL_BYTES).decode()
    is_clean = not unusual or unusual.isalpha()
    lines = text.split() if is_clean else _lines(text)
    if _may_have_a_long_line(text) and max(map(len, lines), default=0) > LONGEST_LINE:
        raise LimitError(
            f"{name} has a line longer than the limit of {LONGEST_LINE:,} characters. Put one word on each."
        )
    if not column and _is_hunspell(lines):
        return _stems(lines)
    plain = [_headword(line, after_tab=False) or line for line in lines[:SAMPLE_LINES]]
    if delimiter := find_delimiter(plain, column) or (column and " "):
        return Entries(*read_column(lines, delimiter, name, column))
    if lines and name.lower().endswith((".csv", ".tsv")) and lines[0].strip('" ').lower() in HEADINGS:
        del lines[0]
    return Entries(lines) if is_clean else _line_entries(lines)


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


def _is_hunspell(lines: list[str]) -> bool:
    """Its first line is the number of stems. Without that, it takes many flags to tell."""
    if lines and lines[0].strip().isdecimal():
        return any(re.search(r"/|\s\w\w:", line) for line in lines)
    sample = lines[:SAMPLE_LINES]
    return 3 * sum(bool(re.fullmatch(r"\s*[^\W\d_]+/\S+\s*", line)) for line in sample) > len(sample) > 1


def _stems(lines: list[str]) -> Entries:
    """Among stems at the margin, an indented line is a comment."""
    margin = len(lines[0]) - len(lines[0].lstrip())
    stems = [_AFTER_A_STEM.split(line[margin:], 1)[0].rstrip() for line in lines]
    stems = [stem for stem in stems if stem and not stem[0].isspace() and not stem.isdecimal()]
    return Entries(stems, "Read as a Hunspell dictionary: only its stems, as affixes are not expanded.")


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


def _json_entries(text: str, name: str) -> list[str]:
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} starts like JSON, but is not valid JSON.") from error
    values = entries.values() if isinstance(entries, dict) else ()
    if not all(isinstance(entry, str) for entry in entries) or any(
        isinstance(v, list | dict) for v in values
    ):
        raise InputError(f"{name} is JSON, but not a flat array of words.")
    return [entry.strip() for entry in entries if entry.strip()]
