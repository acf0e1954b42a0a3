"""The `sanalouhos check` command."""

from collections.abc import Iterator
from datetime import date
from importlib.metadata import version
from pathlib import Path
from textwrap import wrap

import click

from archive.sanalouhos.board import COLUMNS
from archive.sanalouhos.sightings import API
from jobs.cli import options
from jobs.cli.command import command
from jobs.cli.output import emit, notice
from jobs.sanalouhos.check import Trial, save, try_sources
from jobs.sanalouhos.cli.host_options import host_options
from jobs.sanalouhos.sources import TITLES, Host
from jobs.sanalouhos.today import helsinki_today


@command(example="sanalouhos check --save report")
@click.option(
    "--save", "folder", type=options.PATH, metavar="DIR", help="Keep the reply, the page and a screenshot."
)
@host_options
@click.pass_context
def check(ctx: click.Context, folder: Path | None, host: Host) -> None:
    """Try each source once for today, and say what it gave. Stores nothing.

    Exits 1 if none gave a board. Check the publisher's terms first.
    """
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    today = helsinki_today()
    trials = try_sources(host, today, keeps_evidence=bool(folder))
    lines = list(_lines(host, today, trials))
    report = "\n".join([f"puzzle-archive {version('puzzle-archive')}", *lines, ""])
    saved = save(folder, trials, report) if folder else []
    sources = [{key: value for key, value in vars(trial).items() if key != "evidence"} for trial in trials]
    emit({"day": today, "sources": sources, "saved": saved}, lines)
    if saved:
        notice(
            f"Saved in {folder}: {', '.join(path.name for path in saved)}. Read them before you share them."
        )
    ctx.exit(0 if any(trial.letters for trial in trials) else 1)


def _lines(host: Host, today: date, trials: list[Trial]) -> Iterator[str]:
    yield f"Today in Helsinki is {today}."
    for trial in trials:
        yield from ("", f"Asked {TITLES[trial.source]}: {trial.url}")
        if trial.letters:
            yield "It gave this board:"
            yield from (f"  {' '.join(row)}" for row in wrap(trial.letters, COLUMNS))
        else:
            yield f"It gave no board: {trial.problem}."
    working = [trial for trial in trials if trial.letters]
    yield from ("", _verdict(working))
    if not working:
        yield host.advice


def _verdict(working: list[Trial]) -> str:
    match working:
        case []:
            return "No source gave a board, so scraping will fail. For a bug report, use --save DIR."
        case [trial] if trial.source == API:
            return "Scraping will work through the API, with no page to fall back on."
        case [_]:
            return "Scraping will work through the page, which has only today's board. It stays unconfirmed."
    if len({trial.letters for trial in working}) == 1:
        return "Both gave the same board, so scraping will work."
    return "The boards differ, so one source may be late. Scraping would take the API's."
