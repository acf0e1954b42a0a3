"""Read the folders of the first two releases, whose layouts can no longer change.

Their manifests named each part in words, and listed no days. So the days are read from the files, once.
"""

import html
import json
import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from archive.db.bee_days import Series
from archive.export.manifest import ANSWERS, SITE, Manifest, PartName, Published, Record, fingerprint_of_words
from archive.sanalouhos import MOST_STORED_SOLUTIONS, ROWS

_DAY_FILE = re.compile(r"(?:(bee|sanalouhos)/)?(\d{4}-\d\d-\d\d)\.(html|json|txt)")
_EDITED = (OSError, ValueError, LookupError, TypeError, AttributeError)


def read_old_manifest(folder: Path, value: dict[str, Any]) -> Manifest:
    owner = re.fullmatch(r"the Bee answers of (.*) under (\w+) rules", value["owner"] or "")
    parts = {
        _part_name(name): {f"old {file}": Record([file], _published(folder, file)) for file in part["files"]}
        for name, part in value["parts"].items()
    }
    return Manifest(value.get("archive"), Series(*owner.groups()) if owner else None, parts)


def list_of_old_site(folder: Path) -> str | None:
    """The first release's manifest did not say which list its site showed, but the Bee's page did."""
    with suppress(*_EDITED):
        page = (folder / "bee/index.html").read_text(encoding="utf-8")
        return str(_data(page, "settings")["game"]).rpartition("/")[0]
    return None


def _part_name(name: str) -> PartName:
    file_format, _, content = name.partition("-")
    if name == "site":
        return PartName(SITE)
    if content == "sanalouhos":
        return PartName(ANSWERS, "sanalouhos", file_format)
    return PartName(ANSWERS, "bee", file_format, int(content))


def _published(folder: Path, file: str) -> Published | None:
    if not (found := _DAY_FILE.fullmatch(file)) or not (folder / file).exists():
        return None
    puzzle, day = found[1] or "sanalouhos", date.fromisoformat(found[2])
    with suppress(*_EDITED):
        letters, words = _content(puzzle, found[3], (folder / file).read_text(encoding="utf-8"))
        return Published(puzzle, day, letters, "" if words is None else fingerprint_of_words(words))
    return Published(puzzle, day)


def _content(puzzle: str, suffix: str, text: str) -> tuple[str, list[str] | None]:
    """A day's letters, and its answers if the file has them all."""
    if suffix == "txt":
        rows, (_, _summary, *solutions) = text.splitlines()[:ROWS], text.splitlines()[ROWS:]
        words = " ".join(solutions).split() if len(solutions) < MOST_STORED_SOLUTIONS else None
        return "".join(rows).replace(" ", "").lower(), words
    data = json.loads(text) if suffix == "json" else _data(text, "day")
    if suffix == "json":
        words = [placement["word"] for solution in data["solutions"] for placement in solution]
        return data["letters"], None if data["is_cut"] else words
    if puzzle == "bee":
        return data["name"], [answer["word"] for answer in data["answers"]]
    letters = data.get("letters") or html.unescape("".join(re.findall(r"<td>(.*?)</td>", text))).lower()
    return letters, list(data.get("words") or _data(text, "words")) if letters else None


def _data(page: str, name: str) -> Any:
    found = re.search(f'<script id="{name}" type="application/json">(.*?)</script>', page)
    return json.loads(found[1]) if found else {}
