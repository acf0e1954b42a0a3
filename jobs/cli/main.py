"""The entry point. It imports a command only to run it, and turns errors into plain lines."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Any

import click

from archive.errors import ArchiveError
from archive.listings import LISTINGS
from jobs.cli.command import Group
from jobs.cli.game_group import GameGroup

SECTIONS: dict[str, dict[str, tuple[str | None, str]]] = {
    "Make and solve puzzles": {
        "build": ("jobs.cli.archive", "Fill the archive with Bee puzzles and grid counts."),
        **{
            game: (listing.jobs and f"{listing.jobs}.cli.commands", listing.summary)
            for game, listing in LISTINGS.items()
        },
        "words": ("jobs.cli.words", "Add, edit, learn and remove word lists."),
    },
    "Ask questions": {
        "sql": ("jobs.cli.sql", "Ask the archive a question in SQL."),
    },
    "Publish": {
        "desk": ("jobs.cli.desk", "Open the editor's pages in your browser."),
        "config": ("jobs.cli.config", "Show and change the settings."),
        "export": ("jobs.cli.export", "Write a static site, pages and books to print, or answer files."),
    },
    "Run it every day": {
        "schedule": ("jobs.cli.schedule", "Run the jobs now and every hour."),
        "status": ("jobs.cli.status", "Show what the archive holds, and how the jobs went."),
    },
    "Keep the archive safe": {
        "backup": ("jobs.cli.archive", "Write a consistent copy to a file."),
        "copy": ("jobs.cli.archive", "Copy the archive into an empty database."),
        "dump": ("jobs.cli.state", "Write all that cannot be made again, as text."),
        "restore": ("jobs.cli.state", "Fill an empty archive from a dump."),
        "upgrade": ("jobs.cli.archive", "Bring an older archive to the current format."),
    },
}
"""Under each heading of `--help`, its commands, each with its module and its line."""
_MODULES = {
    name: module for commands in SECTIONS.values() for name, (module, _) in commands.items() if module
}
_WITH_ONLY_DAYS = [GameGroup(name=game, help=one.summary) for game, one in LISTINGS.items() if not one.jobs]

INTERRUPTED_STATUS = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class Program(Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name, summary) for name, (_, summary) in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except ArchiveError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}.") from error
        except UnicodeEncodeError as error:
            raise click.ClickException("An argument or a file's name is not valid UTF-8.") from error
        except MemoryError as error:
            raise click.ClickException("The machine ran out of memory.") from error
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(INTERRUPTED_STATUS)


@click.group(
    cls=Program,
    modules=_MODULES,
    commands=_WITH_ONLY_DAYS,
    epilog="For a command's options and an example, add --help to it.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--db", metavar="PATH_OR_URL", help="The archive. Default: PUZZLE_ARCHIVE_DB, else ./puzzles.db."
)
@click.version_option(package_name="puzzle-archive", prog_name="puzzle-archive")
@click.pass_context
def cli(ctx: click.Context, db: str | None) -> None:
    """Precompute word puzzles into SQLite or PostgreSQL. Start with: puzzle-archive build"""
    from jobs.cli.output import show_notices

    if not gc.isenabled():  # only once: what is frozen is never freed
        gc.freeze()
        gc.enable()
    show_notices()
    ctx.obj = db


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as Ctrl-C: clean up, and record the stop
    gc.disable()  # until the command is imported: imports make many objects, and no garbage
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # the process's end frees it all
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="puzzle-archive")
