"""Bring the template and the catalogues up to date with the code: `python -m scripts.messages`."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from archive.bee.rules import RANK_PERCENTS
from archive.config import SETTINGS
from archive.days.standing import EXPLANATIONS
from archive.translation import CATALOGUES, TEMPLATE

ROOT = Path(__file__).parent.parent
SOURCES = (ROOT / "archive", ROOT / "jobs")
OPTIONS = {"**.html": {"silent": "false"}}
_STRING = r'"(?:[^"\\]|\\.)*"'
_CALL = re.compile(rf"\b(?:_\(\s*({_STRING})|ngettext\(\s*({_STRING}),\s*({_STRING}))")
HEADER = """\
# The messages of the site, the sheets and the editor's desk. Keep each {placeholder} as it is.
# Set Language and Plural-Forms for your language.
msgid ""
msgstr ""
"Language: en\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"""


def from_script(
    file: BinaryIO, *_: object, **_options: object
) -> Iterator[tuple[int, str, str | tuple[str, ...], list[str]]]:
    """Babel's own reader loses its place in today's JavaScript, and then skips messages without a word."""
    for call in _CALL.finditer(file.read().decode()):
        single, *forms = (text and json.loads(text) for text in call.groups())
        yield (0, "_", single, []) if single else (0, "ngettext", tuple(forms), [])


def extracted() -> Catalog:
    methods = [("**.py", "python"), ("**.js", from_script), ("**.html", "jinja2")]
    template = Catalog()
    keywords = DEFAULT_KEYWORDS | {"translatable": None}
    for source in SOURCES:
        for name, _, message, _, _ in extract_from_dir(source, methods, OPTIONS, keywords):
            place = "desk" if name.startswith("desk") else Path(name).name
            template.add(message, locations=[(place, None)])
    for message in (*(setting.label for setting in SETTINGS.values()), *EXPLANATIONS.values()):
        template.add(message, locations=[("desk", None)])
    for rank, percent in RANK_PERCENTS.items():
        template.add(rank, auto_comments=[f"The Bee's rank from {percent}% of the points. Keep it short."])
    return template


def save(path: Path, header: str, catalogue: Catalog) -> None:
    """The header is kept as it is, so that no date of writing gets in."""
    entries = BytesIO()
    write_po(entries, catalogue, width=110, omit_header=True, ignore_obsolete=True, include_lineno=False)
    path.write_text(f"{header.strip()}\n\n{entries.getvalue().decode().strip()}\n", encoding="utf-8")


def main() -> None:
    save(TEMPLATE, HEADER, extracted())
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(extracted(), no_fuzzy_matching=True)
        save(path, path.read_text(encoding="utf-8").partition("\n\n")[0], catalogue)


if __name__ == "__main__":
    main()
