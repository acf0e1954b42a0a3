"""Sanalouhos adds these to the shared commands."""

from datetime import date

import click

from archive.dates import parse_day
from archive.errors import InputError
from jobs.cli.options import Parsed
from jobs.cli.parts import Parts
from jobs.sanalouhos.cli.host_options import host_options
from jobs.sanalouhos.today import helsinki_today


def _past_day(typed: str) -> date:
    if (day := parse_day(typed)) > helsinki_today():
        raise InputError(f"{day} has not come yet in Helsinki.")
    return day


_since = click.option(
    "--since",
    type=Parsed("date", _past_day),
    help="Fetch the boards from this day on. Default: from the first run.",
)
_make_boards = click.option(
    "--make-boards", "makes_boards", is_flag=True, help="Make Sanalouhos boards, and scrape none."
)

PARTS = Parts(options={"schedule": [_since, _make_boards, host_options]})
