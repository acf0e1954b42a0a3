"""The `grids` commands."""

import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from archive.errors import ArchiveError
from archive.export import grids as pictures
from archive.files import write_file
from archive.formatting import plural
from archive.grids import ALL, KINDS, ROTATIONAL, SYMMETRIES, Grid, Report, Size, parse_grid
from archive.grids import check as check_grid
from archive.grids.reader import LARGEST_FILE, read_data
from archive.grids.template import parse_template, with_letters
from archive.text import decode, read_bytes
from jobs.cli import options
from jobs.cli.output import emit, notice, table
from jobs.runtime.machine import core_count
from jobs.runtime.progress import progress

_FILES: dict[str, tuple[str, Callable[[Grid], str | bytes]]] = {
    "text": ("txt", pictures.grid_text),
    "svg": ("svg", pictures.grid_svg),
    "ipuz": ("ipuz", pictures.grid_ipuz),
    "puz": ("puz", pictures.grid_puz),
}
_symmetry = click.option("--symmetry", type=click.Choice(SYMMETRIES), default=ROTATIONAL, show_default=True)
_size = click.argument("size", type=options.Parsed("size", Size.parse))


@click.group()
def grids() -> None:
    """Count, draw and check crossword grids."""


@grids.command()
@_size
@click.option(
    "--kind", "kinds", type=click.Choice(KINDS), multiple=True, help="May be repeated. Default: all three."
)
@click.option("--by-words", is_flag=True, help="A count for each number of words.")
@_symmetry
@click.option("--workers", type=click.IntRange(1, 1024), help="Threads. Default: one for each core.")
@click.option("--dask", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
@options.as_json
@click.pass_obj
def count(
    db: str | None,
    size: Size,
    kinds: tuple[str, ...],
    by_words: bool,
    symmetry: str,
    workers: int | None,
    dask: str | None,
    as_json: bool,
) -> None:
    """Count the legal grids of a size, such as 15 or 15x16. A stopped count resumes."""
    from jobs.grids.shards import Cluster, Threads

    if workers and dask:
        raise click.UsageError("Give --workers or --dask, not both.")
    if by_words and symmetry != ROTATIONAL:
        raise click.UsageError("Give --by-words or --symmetry mirror: mirror grids are not counted by words.")
    where = Cluster(dask) if dask else Threads(workers) if workers else Threads()
    if by_words:
        tally = options.editor(db).count_grids_by_words(size, kinds or KINDS, where)
        lines = [(str(size), row.kind, row.word_count, int(row.grid_count)) for row in tally]
        emit(tally, table(["size", "kind", "words", "grids"], lines), as_json)
        return
    counts = options.editor(db).count_grids(size, kinds or KINDS, symmetry, where)
    rows = [(str(size), row.kind, int(row.grid_count), round(row.cpu_seconds, 1)) for row in counts]
    emit(counts, table(["size", "kind", "grids", "CPU seconds"], rows), as_json)


@grids.command()
@_size
@click.option("--kind", type=click.Choice(KINDS), default=ALL, show_default=True)
@click.option("--all", "every", is_flag=True, help="Every grid.")
@click.option("--count", type=options.Count(1), help="This many uniformly random grids. Default: 1.")
@click.option("--seed", help="The same seed draws the same grids.")
@_symmetry
@click.option(
    "--template", type=options.PATH, metavar="FILE", help="# is black, . or a letter white, ? free."
)
@click.option("--min-words", type=options.Count())
@click.option("--max-words", type=options.Count())
@click.option("--max-blocks", type=options.Count())
@click.option(
    "--format",
    "file_format",
    type=click.Choice([*_FILES, "sheet"]),
    default="text",
    show_default=True,
    help="svg has clue numbers; sheet is one SVG of all the grids.",
)
@click.option("--out", type=options.PATH, metavar="DIR", help="Write files here instead of printing.")
@options.as_json
def draw(
    size: Size,
    kind: str,
    every: bool,
    count: int | None,
    seed: str | None,
    symmetry: str,
    template: Path | None,
    min_words: int | None,
    max_words: int | None,
    max_blocks: int | None,
    file_format: str,
    out: Path | None,
    as_json: bool,
) -> None:
    """Draw every grid of a small size, or a uniform sample up to 21x21."""
    from archive.grids.drawing import Wanted, every_grid, sample

    if every and count:
        raise click.UsageError("Give --all or --count, not both.")
    if not out and (file_format == "puz" or (file_format == "ipuz" and (every or (count or 1) > 1))):
        raise click.UsageError("A .puz file needs --out DIR, and so do several ipuz files.")
    theme = None
    if template:
        data, name = _contents(template)
        theme = parse_template(decode(data, name, LARGEST_FILE), name)
    wanted, pool = (
        Wanted(kind, max_words, max_blocks, min_words, symmetry, theme),
        ThreadPoolExecutor(core_count()),
    )
    try:
        with progress("Drawing grids"):
            drawn = (
                every_grid(size, wanted, pool.map)
                if every
                else sample(size, wanted, count or 1, seed, pool.map)
            )
    finally:
        pool.shutdown(cancel_futures=True)
    filled = [with_letters(grid, theme) for grid in drawn] if theme else drawn
    if not drawn:
        notice("No grid passes. Raise --max-words or --max-blocks, or lower --min-words.")
    elif out:
        _write_files(filled, out, f"{size}-{kind}", file_format)
    emit(drawn, _printed(filled, file_format) if drawn and not out else [], as_json)


@grids.command()
@click.argument("file", type=options.PATH)
@_symmetry
@click.option("--black", metavar="CHAR", help="The character for a block in a typed grid.")
@options.as_json
@click.pass_context
def check(ctx: click.Context, file: Path, symmetry: str, black: str | None, as_json: bool) -> None:
    """Check a grid, and exit 1 if it is not legal; - reads standard input.

    It reads ipuz, .puz, Across Lite text, .xd, JSON, and rows of # for black and . or a letter for white.
    """
    grid, remark = read_data(*_contents(file), black)
    if remark:
        notice(remark)
    report = check_grid(grid, symmetry)
    emit(report, _report_lines(grid, report), as_json)
    ctx.exit(0 if report.is_legal else 1)


def _contents(file: Path) -> tuple[bytes, str]:
    if str(file) == "-":
        return sys.stdin.buffer.read(LARGEST_FILE + 1), "standard input"
    return read_bytes(file, LARGEST_FILE), str(file)


def _printed(drawn: Sequence[Grid], file_format: str) -> Iterator[str]:
    if file_format == "sheet" or (file_format == "svg" and len(drawn) > 1):
        yield pictures.contact_sheet(drawn).rstrip()
        return
    for place, grid in enumerate(drawn):
        if place:
            yield ""
        yield str(_FILES[file_format][1](grid)).rstrip()


def _write_files(drawn: Sequence[Grid], folder: Path, stem: str, file_format: str) -> None:
    """A file is named after its grid, so a later draw never overwrites a grid that someone is filling."""
    files: dict[str, str | bytes]
    if file_format == "sheet":
        files = {f"{stem}-sheet-{_tag(drawn)}.svg": pictures.contact_sheet(drawn)}
    else:
        suffix, render = _FILES[file_format]
        width = len(str(len(drawn)))
        files = {
            f"{stem}-{number:0{width}}-{_tag(grid)}.{suffix}": render(grid)
            for number, grid in enumerate(drawn, 1)
        }
    for (name, content), grid in zip(files.items(), drawn, strict=False):
        if not name.endswith(".svg"):
            _check_it_reads_back(name, content, grid)
    folder.mkdir(parents=True, exist_ok=True)
    new = [name for name in files if not (folder / name).exists()]
    for name in new:
        write_file(folder / name, files[name])
    others = " The others were there already." if len(new) < len(files) else ""
    notice(f"Wrote {plural(len(new), 'file')} to {folder}.{others}")


def _check_it_reads_back(name: str, content: str | bytes, grid: Grid) -> None:
    read = read_data(content, name).grid if isinstance(content, bytes) else parse_grid(content, name, "#")
    if read != parse_grid("\n".join(grid), name, "#"):
        raise ArchiveError(f"{name} would not read back as the grid that was drawn, so no file was written.")


def _tag(content: object) -> str:
    return f"{zlib.crc32(repr(content).encode()):08x}"


def _report_lines(grid: Grid, report: Report) -> Iterator[str]:
    cheaters = set(report.cheaters)
    for row, line in enumerate(grid, 1):
        yield " ".join("+" if (row, column) in cheaters else cell for column, cell in enumerate(line, 1))
    yield (
        f"\n{report.height}x{report.width}: {plural(report.word_count, 'word')}, "
        f"{plural(report.block_count, 'block')}, "
        f"{plural(len(cheaters), 'cheater')}" + (" (marked +)" if cheaters else "")
    )
    yield f"Legal, and counted under: {', '.join(report.kinds)}." if report.is_legal else "Not legal:"
    for fault in report.faults:
        yield f"  {fault.rule}, row {fault.row}, column {fault.column}: {fault.message}"
    if report.legal_under and not report.is_legal:
        yield f"It would be legal with --symmetry {report.legal_under[0]}."
    if report.entry_lengths:
        yield from ("", *table(["letters", "entries"], report.entry_lengths.items()))
