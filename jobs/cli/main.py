"""The entry point. It imports a command only to run it, and turns errors into plain lines."""

import atexit
import gc
import importlib
import io
import os
import signal
import sys
from typing import Any

import click

from archive.errors import ArchiveError
from archive.puzzles import PUZZLES

COMMANDS = {
    "build": ("archive", "Fill the archive with Bee puzzles and grid counts."),
    **{puzzle: (puzzle, summary) for puzzle, summary in PUZZLES.items()},
    "words": ("words", "Add, edit, learn and remove word lists."),
    "sql": ("sql", "Ask the archive a question in SQL."),
    "export": ("export", "Write answer files, sheets or a static site."),
    "config": ("config", "Show and change the settings."),
    "schedule": ("schedule", "Run the jobs now and every hour."),
    "status": ("status", "Show what the archive holds, and how the jobs went."),
    "backup": ("archive", "Write a consistent copy to a file."),
    "copy": ("archive", "Copy the archive into an empty database."),
    "dump": ("state", "Write all that cannot be made again, as text."),
    "restore": ("state", "Fill an empty archive from a dump."),
    "upgrade": ("archive", "Bring an older archive to the current format."),
}
"""Each command's module, and its line in `--help`."""

INTERRUPTED_STATUS = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"jobs.cli.{COMMANDS[cmd_name][0]}"), cmd_name
        )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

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


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--db", metavar="PATH_OR_URL", help="The archive. Default: PUZZLE_ARCHIVE_DB, else ./puzzles.db."
)
@click.version_option(package_name="puzzle-archive", prog_name="puzzle-archive")
@click.pass_context
def cli(ctx: click.Context, db: str | None) -> None:
    """Precompute word puzzles into SQLite or PostgreSQL. Start with: puzzle-archive build"""
    from jobs.cli.output import show_notices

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
