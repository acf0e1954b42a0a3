"""Where the `grids` commands get their crosswords, and where they put them."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from archive.errors import InputError
from archive.files import check_output
from archive.formatting import plural, some_of
from archive.gate import Audience, output_file
from archive.grids.crossword import Crossword
from archive.grids.formats.typed import Signs
from archive.grids.grid import FREE, WHITE
from archive.grids.pictures import contact_sheet, grid_svg
from archive.grids.reader import LARGEST_FILE, crosswords_in, only
from archive.grids.template import as_template
from archive.grids.writer import losses, written
from archive.markup import only_in_italics
from archive.text import STANDARD_INPUT, read_bytes
from jobs.cli import options
from jobs.cli.output import emit, notice, print_lines, wants_json

if TYPE_CHECKING:
    from archive.grids.fill.lexicon import Lexicon

_MOST_NAMED = 8
_SUFFIXES = {
    "text": ".txt",
    "xd": ".xd",
    "ipuz": ".ipuz",
    "puz": ".puz",
    "pdf": ".pdf",
    "svg": ".svg",
    "sheet": ".svg",
}


def read(file: Path, black: str | None, blanks: str = "") -> list[Crossword]:
    crosswords = crosswords_in(*_contents(file), Signs(black, blanks))
    for remark in dict.fromkeys(crossword.remark for crossword in crosswords if crossword.remark):
        notice(remark)
    return crosswords


def read_template(file: Path) -> Crossword:
    data, name = _contents(file)
    theme = as_template(only(crosswords_in(data, name, Signs(blanks=WHITE + FREE)), name))
    if theme.remark:
        notice(theme.remark)
    return theme


@dataclass(frozen=True)
class Output:
    file_format: str
    out: Path | None
    overwrites_file: bool
    audience: Audience = Audience.EITHER

    @property
    def is_plain_text(self) -> bool:
        return self.file_format == "text" and not self.out

    @property
    def _names_a_file(self) -> bool:
        return bool(self.out and _format_of(self.out) and not self.out.is_dir())

    def check_room(self, count: int) -> None:
        """Before the work, which may be long."""
        if self.out and not self.out.is_dir():
            check_output(self.out, overwrites_file=self.overwrites_file)
        if self.file_format in ("puz", "pdf") and not self.out:
            raise click.UsageError(f"A .{self.file_format} file needs --out.")
        if (
            count > 1
            and self.file_format in ("xd", "ipuz", "puz", "pdf")
            and (self._names_a_file or not self.out)
        ):
            raise click.UsageError(f"Several {self.file_format} files need --out DIR, a folder.")

    def give(self, crosswords: Sequence[Crossword], stem: str, lexicon: "Lexicon | None" = None) -> None:
        if wants_json() and crosswords:
            emit([_described(crossword, lexicon) for crossword in crosswords])
        self.write(crosswords, stem, is_a_folder=len(crosswords) > 1)

    def write(self, crosswords: Sequence[Crossword], stem: str, *, is_a_folder: bool) -> None:
        """`is_a_folder` settles what an `--out` without one of the formats' suffixes is."""
        if not crosswords or (wants_json() and not self.out):
            return
        if self.out and not self._names_a_file and (is_a_folder or self.out.is_dir()):
            self._fill_folder(self.out, crosswords, stem)
            return
        contents = self._contents(crosswords, is_one_file=True)
        content = contents[0] if len(contents) == 1 else "\n".join(map(str, contents))
        if not self.out:
            print_lines([str(content).removesuffix("\n")])
            return
        self._save(self.out, content.encode() if isinstance(content, str) else content)
        notice(f"Wrote {self.out}.")

    def _fill_folder(self, folder: Path, crosswords: Sequence[Crossword], stem: str) -> None:
        """A file is named after its grid, so different grids seldom want the same name."""
        rows = [crossword.rows for crossword in crosswords]
        width = len(str(len(crosswords)))
        names = [f"{number:0{width}}-{_tag(grid)}" for number, grid in enumerate(rows, 1)]
        if self.file_format == "sheet":
            names = [f"sheet-{_tag(rows)}"]
        paths = [folder / f"{stem}-{name}{_SUFFIXES[self.file_format]}" for name in names]
        contents = self._contents(crosswords, is_one_file=False)
        new = {}
        for path, content in zip(paths, contents, strict=True):
            data = content.encode() if isinstance(content, str) else content
            if not path.is_file() or path.read_bytes() != data:
                check_output(path, overwrites_file=self.overwrites_file)
                new[path] = data
        for path, data in new.items():
            self._save(path, data)
        others = " The others were there already." if len(new) < len(paths) else ""
        notice(f"Wrote {plural(len(new), 'file')} to {folder}.{others}")

    def _save(self, path: Path, data: bytes) -> None:
        with output_file(path, self.audience, overwrites_file=self.overwrites_file) as draft:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)

    def _contents(self, crosswords: Sequence[Crossword], *, is_one_file: bool) -> Sequence[str | bytes]:
        contents: Sequence[str | bytes]
        lost: Sequence[list[str]]
        if self.file_format in ("svg", "sheet"):
            rows = [crossword.rows for crossword in crosswords]
            is_a_sheet = self.file_format == "sheet" or (is_one_file and len(rows) > 1)
            contents = [contact_sheet(rows)] if is_a_sheet else list(map(grid_svg, rows))
            lost = [losses(crossword) for crossword in crosswords]
        elif self.file_format == "pdf":
            contents, lost = zip(*map(_printed, crosswords), strict=True)
        else:
            results = [written(crossword, self.file_format) for crossword in crosswords]
            contents = [content for content, _ in results]
            _tell_of_no_clues(crosswords if self.file_format != "text" else ())
            lost = [what for _, what in results]
        if named := ", ".join(dict.fromkeys(what for whats in lost for what in whats)):
            notice(f"Not kept in the {self.file_format} format: {named}.")
        return contents


def output_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --format, --out and --replace, and pass them to the command as one `output`."""

    @click.option(
        "--format",
        "file_format",
        type=click.Choice(list(_SUFFIXES)),
        default="text",
        show_default=True,
        help="sheet is one SVG of all the grids. With --out, the default is the one that the name ends in.",
    )
    @click.option(
        "--out", type=options.PATH, metavar="PATH", help="Write to a file such as my.puz, or into a folder."
    )
    @options.replace_file
    @wraps(command)
    def with_output(
        *given: Any, file_format: str, out: Path | None, overwrites_file: bool, **rest: Any
    ) -> Any:
        if out and out.suffix and not out.is_dir() and not options.was_given("file_format"):
            file_format = _format_of(out) or _refuse_ending(out)
        return command(*given, output=Output(file_format, out, overwrites_file), **rest)

    return with_output


def _tell_of_no_clues(crosswords: Sequence[Crossword]) -> None:
    if any(not one.clues and WHITE not in one.places.values() for one in crosswords):
        advice = "" if options.was_given("adds_clues") else " To take some from the bank, add --clues."
        notice(f"The crossword has no clues.{advice}")


def _printed(crossword: Crossword) -> tuple[bytes, list[str]]:
    from archive.grids.printing import PRINTED_TEXTS, as_pdf

    if lacking := [str(entry) for entry in crossword.entries if entry not in crossword.clues]:
        notice(f"There is no clue for {some_of(lacking, _MOST_NAMED)}.")
    texts = {key: str(text) for key, text in crossword.texts.items() if key in PRINTED_TEXTS}
    clues = {entry: only_in_italics(clue) for entry, clue in crossword.clues.items()}
    return as_pdf(crossword), losses(crossword, replace(crossword, texts=texts, clues=clues))


def _contents(file: Path) -> tuple[bytes, str]:
    return read_bytes(file, LARGEST_FILE), "standard input" if file == STANDARD_INPUT else str(file)


def _format_of(path: Path) -> str | None:
    return next((name for name, suffix in _SUFFIXES.items() if path.suffix.lower() == suffix), None)


def _refuse_ending(path: Path) -> NoReturn:
    endings = ", ".join(dict.fromkeys(_SUFFIXES.values()))
    raise InputError(f"No format ends in {path.suffix}. End the name in one of {endings}, or give --format.")


def _described(crossword: Crossword, lexicon: "Lexicon | None") -> dict[str, object]:
    entries = [
        {
            "number": entry.number,
            "direction": entry.direction,
            "answer": (answer := crossword.answer(entry)),
            "score": lexicon.word_list.scores.get(lexicon.spelled(answer)) if lexicon else None,
            "frequency": lexicon.frequencies.get(lexicon.spelled(answer)) if lexicon else None,
        }
        for entry in crossword.entries
    ]
    return {"rows": crossword.rows, "entries": entries}


def _tag(content: object) -> str:
    return f"{zlib.crc32(repr(content).encode()):08x}"
