"""The `desk` command."""

import errno
import sys
import webbrowser
from pathlib import Path

import click

from jobs.cli import options
from jobs.cli.command import command, db
from jobs.cli.output import emit, notice

_USUAL_PORT = 8642


@command(example="desk --site site")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=_USUAL_PORT, show_default=True, help="0 is any free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--site", "site_folder", type=options.PATH, metavar="DIR", help="Have a button export the site here."
)
@click.option(
    "--state",
    "state_folder",
    type=options.PATH,
    metavar="DIR",
    help="Work on this state folder, with no archive.",
)
def desk(port: int, no_browser: bool, site_folder: Path | None, state_folder: Path | None) -> None:
    """Serve the editor's pages on 127.0.0.1, until Ctrl-C."""
    from jobs.desk import app, workplace

    if state_folder and db():
        raise click.UsageError("With --state, the desk needs no archive. Leave out --db.")
    try:
        with (
            workplace.opened(db(), site_folder, state_folder) as opened,
            app.listening(opened, port) as served,
        ):
            address = served.address(served.guards.token)
            emit({"address": address}, [address])
            sys.stdout.flush()
            notice("The desk is open at that address. Stop it with Ctrl-C.")
            if not no_browser:
                webbrowser.open(served.address(served.guards.single_use_token()))
            served.server.run()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise click.ClickException(
            f"Port {port} is in use. Choose another with --port, or any with --port 0."
        ) from error
