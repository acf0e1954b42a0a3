"""The options of the commands that visit the Sanalouhos site."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from jobs.manners import Manners
from jobs.sources import BASE_URL, Site


def site_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --url, --timeout and --pause, and pass them to the command as one `site`."""

    @click.option(
        "--url",
        envvar="PUZZLE_ARCHIVE_SANALOUHOS_URL",
        show_envvar=True,
        default=BASE_URL,
        metavar="BASE",
        help="The site.",
    )
    @click.option(
        "--timeout",
        type=click.FloatRange(0.1, 600),
        default=Manners.timeout,
        show_default=True,
        metavar="SECONDS",
        help="For one reply.",
    )
    @click.option(
        "--pause",
        type=click.FloatRange(0, 600),
        default=Manners.pause,
        show_default=True,
        metavar="SECONDS",
        help="Between requests.",
    )
    @wraps(command)
    def with_site(*arguments: Any, url: str, timeout: float, pause: float, **options: Any) -> Any:
        return command(*arguments, site=Site(url, Manners(timeout, pause)), **options)

    return with_site
