"""Bring the template and the catalogues up to date with the code: `python -m scripts.messages`."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from archive.bee.rules import RANK_PERCENTS
from archive.translation import CATALOGUES, TEMPLATE

SOURCE = Path(__file__).parent.parent / "archive"
METHODS = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2")]
OPTIONS = {"**.js": {"parse_template_string": True}, "**.html": {"silent": "false"}}
HEADER = """\
# The messages of the site and of the printed sheets. Keep each {placeholder} as it is.
# Set Language and Plural-Forms for your language.
msgid ""
msgstr ""
"Language: en\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"""


def extracted() -> Catalog:
    template = Catalog()
    keywords = DEFAULT_KEYWORDS | {"translatable": None}
    for name, _, message, _, _ in extract_from_dir(SOURCE, METHODS, OPTIONS, keywords):
        template.add(message, locations=[(Path(name).name, None)])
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
