"""The `grids` commands."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import wraps
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from archive.errors import ArchiveError, LimitError
from archive.formatting import plural, some_of
from archive.grids import ALL, KINDS, ROTATIONAL, SYMMETRIES, Crossword, Grid, Report, Size
from archive.grids import check as check_grid
from archive.grids.grid import NO_SYMMETRY, WHITE
from archive.grids.template import around
from archive.words.nesting import nested_pairs
from archive.words.stock import DEFAULT_LIST
from jobs.cli import options
from jobs.cli.command import Group, db
from jobs.cli.output import emit, notice, table, wants_json
from jobs.grids.cli import files as grid_files
from jobs.grids.cli.files import Output
from jobs.runtime.progress import progress

if TYPE_CHECKING:
    from jobs.grids.editor import GridsEditor

if TYPE_CHECKING:
    from archive.grids.fill.lexicon import Lexicon

_symmetry, _any_symmetry = (
    click.option("--symmetry", type=click.Choice(choices), default=ROTATIONAL, show_default=True)
    for choices in (SYMMETRIES, (*SYMMETRIES, NO_SYMMETRY))
)
_size = click.argument("size", type=options.Parsed("size", Size.parse))
_RAREST_NAMED = 6
_MOST_FILLS_REVIEWED = 10

_HELD_BACK_NAMED = 12

_file = click.argument("file", type=options.PATH)
_black = click.option("--black", metavar="CHAR", help="The character for a block in a typed grid.")

_seed = click.option("--seed", help="The same seed gives the same result.")
_clues = click.option(
    "--clues", "adds_clues", is_flag=True, help="Give the entries without a clue yours, or else the bank's."
)
_seconds = click.option(
    "--seconds", type=float, default=60, show_default=True, help="Give up filling after this long."
)


@dataclass(frozen=True)
class _Laid:
    """Which words a fill may lay."""

    word_list: str | None
    min_score: int | None
    min_frequency: float | None
    without: tuple[str, ...]

    def lexicon(self) -> "Lexicon":
        from archive.grids.fill.lexicon import Lexicon
        from jobs.grids.words import load_for_crosswords

        word_list, frequencies = load_for_crosswords(db(), self.word_list or DEFAULT_LIST)
        banned = [word.replace(" ", "") for typed in self.without for word in typed.split(",")]
        return Lexicon(word_list, frequencies, self.min_score, self.min_frequency).without(banned)


def _laid_options(command: Callable[..., Any]) -> Callable[..., Any]:
    @options.words(DEFAULT_LIST)
    @click.option("--min-score", type=int, help="Lay only the words that score this or more.")
    @click.option(
        "--min-frequency", type=float, metavar="Z", help="Lay only words so common: 3 is once in a million."
    )
    @click.option("--without", metavar="WORD", multiple=True, help="Never lay this word. May be repeated.")
    @wraps(command)
    def with_laid(**given: Any) -> Any:
        laid = _Laid(*(given.pop(field.name) for field in fields(_Laid)))
        return command(laid=laid, **given)

    return with_laid


@click.group(cls=Group)
def grids() -> None:
    """Count, draw, fill, check and convert crossword grids."""


@grids.command(example="grids count 15 --by-words")
@_size
@click.option(
    "--kind", "kinds", type=click.Choice(KINDS), multiple=True, help="May be repeated. Default: all three."
)
@click.option("--by-words", is_flag=True, help="A count for each number of words.")
@_symmetry
@click.option("--workers", type=click.IntRange(1, 1024), help="Threads. Default: one for each core.")
@click.option("--dask", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
def count(
    size: Size, kinds: tuple[str, ...], by_words: bool, symmetry: str, workers: int | None, dask: str | None
) -> None:
    """Count the legal grids of a size, such as 15 or 15x16. If stopped, a long count resumes."""
    from jobs.grids.shards import Cluster, Threads

    if workers and dask:
        raise click.UsageError("Give --workers or --dask, not both.")
    if by_words and symmetry != ROTATIONAL:
        raise click.UsageError("Give --by-words or --symmetry mirror: mirror grids are not counted by words.")
    where = Cluster(dask) if dask else Threads(workers) if workers else Threads()
    if by_words:
        tally = _editor().count_grids_by_words(size, kinds or KINDS, where)
        lines = [(str(size), row.kind, row.word_count, int(row.grid_count)) for row in tally]
        emit(tally, table(["size", "kind", "words", "grids"], lines))
        return
    counts = _editor().count_grids(size, kinds or KINDS, symmetry, where)
    rows = [(str(size), row.kind, int(row.grid_count), round(row.cpu_seconds, 1)) for row in counts]
    emit(counts, table(["size", "kind", "grids", "CPU seconds"], rows))


@grids.command(example="grids draw 15 --fill")
@_size
@click.option("--kind", type=click.Choice(KINDS), default=ALL, show_default=True)
@click.option("--all", "every", is_flag=True, help="Every grid.")
@click.option("--count", type=options.Count(1), help="This many uniformly random grids. Default: 1.")
@_seed
@_symmetry
@click.option(
    "--template", type=options.PATH, metavar="FILE", help="# is black, . or a letter white, ? free."
)
@click.option("--min-words", type=options.Count())
@click.option("--max-words", type=options.Count())
@click.option("--min-blocks", type=options.Count())
@click.option("--max-blocks", type=options.Count())
@click.option("--max-threes", type=options.Count(), help="The most entries of three letters.")
@click.option("--max-length", type=options.Count(3), help="The longest entry, apart from the template's.")
@click.option("--fill", "fills", is_flag=True, help="Fill the grids, and give only those that filled.")
@_laid_options
@_seconds
@_clues
@grid_files.output_options
def draw(
    size: Size,
    every: bool,
    count: int | None,
    seed: str | None,
    template: Path | None,
    fills: bool,
    adds_clues: bool,
    laid: _Laid,
    seconds: float,
    output: Output,
    **wishes: Any,
) -> None:
    """Draw every grid of a small size, or a uniform sample up to 21x21."""
    from archive.grids import drawing
    from jobs.grids.shards import thread_map

    count = _how_many(count, every, output)
    if not fills and (adds_clues or laid != _Laid(None, None, None, ())):
        raise click.UsageError("--words, --min-score, --min-frequency, --without and --clues need --fill.")
    theme = grid_files.read_template(template) if template else None
    wanted = drawing.Wanted(template=theme.rows if theme else None, **wishes)
    stem = f"{size}-{wanted.kind}"
    if fills:
        from jobs.grids.fill import filled_draws, grids_to_fill

        lexicon = laid.lexicon()
        if count and (usual := wanted.as_papers_print(size)) != wanted:
            notice(
                f"As in a paper: at most {usual.max_words} words and {usual.max_blocks} blocks. To change "
                f"that, give --max-words or --max-blocks."
            )
            wanted = usual
        with thread_map() as map_:
            batches = (
                grids_to_fill(size, wanted, seed, map_)
                if count
                else iter([drawing.every_grid(size, wanted, map_)])
            )
            found, error = _gather(islice(filled_draws(batches, theme, lexicon, seconds, seed), count), count)
        if theme:
            _name_cleared_clues(theme, found)
        output.give(_clued(found, lexicon) if adds_clues else found, stem, lexicon)
        _name_rarest(found, lexicon)
        if error:
            raise error
        return
    with progress("Drawing grids"), thread_map() as map_:
        drawn = (
            drawing.sample(size, wanted, count, seed, map_)
            if count
            else drawing.every_grid(size, wanted, map_)
        )
    if not drawn:
        notice(f"No grid passes. {drawing.ADVICE}")
    rows = [around(theme, grid).rows for grid in drawn] if theme else drawn
    if output.is_plain_text or wants_json():  # a million grids are printed without more work on each
        emit(rows, list(chain.from_iterable(("", *grid) for grid in rows))[1:])
    if not output.is_plain_text:
        output.write([around(theme, grid) for grid in drawn], stem, is_a_folder=True)


@grids.command(example="grids fill grid.txt --words enable1 --out filled.puz")
@_file
@_laid_options
@_seconds
@_seed
@click.option("--count", type=options.Count(1), help="This many fills that really differ. Default: 1.")
@click.option("--all", "every", is_flag=True, help="Every fill.")
@_clues
@_any_symmetry
@_black
@grid_files.output_options
def fill(
    file: Path,
    laid: _Laid,
    seconds: float,
    seed: str | None,
    count: int | None,
    every: bool,
    adds_clues: bool,
    symmetry: str,
    black: str | None,
    output: Output,
) -> None:
    """Fill the empty cells of a grid with words; - reads standard input.

    It exits 1 if a grid has no fill, or if time runs out, and says which.
    """
    from archive.grids.fill.filler import NoFillError, check_size
    from jobs.grids.fill import fills

    count = _how_many(count, every, output)
    crosswords = grid_files.read(file, black, WHITE)
    output.check_room(len(crosswords))
    for crossword in crosswords:
        check_size(crossword)
    _warn_of_faults(crosswords, symmetry)
    lexicon = laid.lexicon()
    filled = list[Crossword]()
    errors = []
    for number, crossword in enumerate(crosswords, 1):
        found, error = _gather(fills(crossword, lexicon, count, seconds, seed), count)
        _name_cleared_clues(crossword, found)
        filled += found
        if error:
            told = (
                f"{error}{_held_back(crossword, lexicon)}" if isinstance(error, NoFillError) else str(error)
            )
            errors.append(f"Grid {number}: {told}" if len(crosswords) > 1 else told)
    output.give(_clued(filled, lexicon) if adds_clues else filled, "filled", lexicon)
    _name_rarest(filled, lexicon)
    if errors:
        raise ArchiveError("\n".join(errors))


@grids.command(example='grids convert draft.xd --out draft.puz --title "Bees"')
@_file
@click.option("--title")
@click.option("--author")
@_clues
@_any_symmetry
@_black
@grid_files.output_options
def convert(
    file: Path, adds_clues: bool, symmetry: str, black: str | None, output: Output, **texts: str | None
) -> None:
    """Write a crossword in another format, or as a PDF to solve; - reads standard input.

    It keeps the letters, clues, title and author, and names what the format cannot hold.
    """
    crosswords = [crossword.with_texts(texts) for crossword in grid_files.read(file, black)]
    output.check_room(len(crosswords))
    _warn_of_faults(crosswords, symmetry)
    output.give(_clued(crosswords) if adds_clues else crosswords, "grid")


@grids.command(example="grids check draft.puz")
@_file
@_any_symmetry
@_black
@click.pass_context
def check(ctx: click.Context, file: Path, symmetry: str, black: str | None) -> None:
    """Check grids, and exit 1 if one is not legal; - reads standard input.

    It reads ipuz, .puz, JPZ, Across Lite text, .xd, JSON and typed rows. In those, # is black.
    """
    reports = [(found.grid, _checked(found, symmetry)) for found in grid_files.read(file, black)]
    lines = islice(chain.from_iterable(("", *_report_lines(*pair)) for pair in reports), 1, None)
    emit([report for _, report in reports] if len(reports) > 1 else reports[0][1], lines)
    ctx.exit(0 if all(report.is_legal for _, report in reports) else 1)


def _clued(crosswords: list[Crossword], lexicon: "Lexicon | None" = None) -> list[Crossword]:
    from jobs.grids.clues import clued

    return clued(db(), crosswords, lexicon.word_list.recipe if lexicon else None)


def _checked(crossword: Crossword, symmetry: str) -> Report:
    answers = {answer.lower() for answer in map(crossword.answer, crossword.entries) if WHITE not in answer}
    nested = [(part.upper(), whole.upper()) for part, whole in nested_pairs(answers, "en")]
    return replace(check_grid(crossword.grid, symmetry), nested_answers=nested)


def _how_many(count: int | None, every: bool, output: Output) -> int | None:
    """None for all."""
    if every and count:
        raise click.UsageError("Give --all or --count, not both.")
    output.check_room(2 if every else count or 1)
    return None if every else count or 1


def _name_rarest(fills: list[Crossword], lexicon: "Lexicon") -> None:
    ratings = lexicon.frequencies or lexicon.word_list.scores
    for number, filled in enumerate(fills if len(fills) <= _MOST_FILLS_REVIEWED else (), 1):
        words = [
            word for entry in filled.entries if (word := lexicon.spelled(filled.answer(entry))) in ratings
        ]
        if rarest := sorted(words, key=ratings.__getitem__)[:_RAREST_NAMED]:
            listed = ", ".join(f"{word} ({ratings[word]:g})" for word in rarest)
            notice(
                f"The rarest entries{f' of fill {number}' * (len(fills) > 1)}: {listed}. --without bans one."
            )


def _gather(fills: Iterator[Crossword], count: int | None) -> tuple[list[Crossword], ArchiveError | None]:
    """The fills that were found, and the error that ended the search."""
    found: list[Crossword] = []
    try:
        with progress("Filling", count if count != 1 else None) as advance:
            for crossword in fills:
                found.append(crossword)
                advance()
    except LimitError as error:
        return [], error
    except ArchiveError as error:
        return found, ArchiveError(f"Stopped after {plural(len(found), 'fill')}. {error}") if found else error
    if count and len(found) < count:
        notice(f"Found only {plural(len(found), 'fill')}. No other turned up that really differs.")
    return found, None


def _name_cleared_clues(before: Crossword, fills: list[Crossword]) -> None:
    for filled in fills[:1]:
        kept = {entry.cells for entry in filled.clues}
        for entry, clue in before.clues.items():
            if entry.cells not in kept:
                notice(f"Cleared the clue of {entry}, which was filled anew. The clue was: {clue}")


def _warn_of_faults(crosswords: list[Crossword], symmetry: str) -> None:
    for number, crossword in enumerate(crosswords, 1):
        for fault in check_grid(crossword.grid, symmetry).faults[:1]:
            hint = " If that is meant, add --symmetry none." if fault.rule == "symmetry" else ""
            place = f"row {fault.row}, column {fault.column}"
            notice(f"Grid {number} is not legal at {place}: {fault.message}.{hint}")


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
    if {fault.rule for fault in report.faults} == {"symmetry"}:
        yield f"It would be legal with --symmetry {[*report.legal_under, NO_SYMMETRY][0]}."
    for part, whole in report.nested_answers:
        yield f"{whole} holds {part}, which is an answer too."
    if report.entry_lengths:
        yield from ("", *table(["letters", "entries"], report.entry_lengths.items()))


def _editor() -> "GridsEditor":
    from jobs.grids.editor import GridsEditor

    return GridsEditor(db())


def _held_back(crossword: Crossword, lexicon: "Lexicon") -> str:
    """A stock list has hundreds of such words, and nobody asked to read them."""
    words = lexicon.held_back({len(entry.cells) for entry in crossword.entries})
    if not words:
        return ""
    which = plural(len(words), "word") if lexicon.word_list.recipe.stock else some_of(words, _HELD_BACK_NAMED)
    return (
        f" Held back as blocked, quiet or unfit to lay: {which}. To lay such a word, type it into the grid."
    )
