"""The options of the commands that visit the Sanalouhos host."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

import click

from archive.errors import InputError
from jobs.cli.options import Decorator, Parsed
from jobs.runtime.patience import Patience
from jobs.sanalouhos.sources import BASE_URL, URL_VARIABLE, Host

_MOST_SECONDS = 600


def host_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --url, --timeout and --pause, and pass them to the command as one `host`."""

    @click.option(
        "--url",
        type=Parsed("base", _parse_url),
        envvar=URL_VARIABLE,
        show_envvar=True,
        default=BASE_URL,
        help="The host, or a page that holds the game.",
    )
    @_seconds_option("--timeout", 0.1, Patience.timeout, "For one reply.")
    @_seconds_option("--pause", 0, Patience.pause, "Between requests.")
    @wraps(command)
    def with_host(*arguments: Any, url: str, timeout: float, pause: float, **options: Any) -> Any:
        return command(*arguments, host=Host(url, Patience(timeout, pause)), **options)

    return with_host


def _parse_url(typed: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(typed)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return typed
    raise InputError("Give an http:// or https:// address.")


def _seconds_option(name: str, least: float, default: float, help_text: str) -> Decorator:
    def parse(typed: str) -> float:
        with suppress(ValueError):
            if least <= float(typed) <= _MOST_SECONDS:
                return float(typed)
        raise InputError(f"Give a number from {least} to {_MOST_SECONDS}.")

    return click.option(
        name, type=Parsed("seconds", parse), default=default, show_default=True, help=help_text
    )
