"""`host_options`, for the commands that still call the host `site`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from jobs.cli.host_options import host_options


def site_options(command: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(command)
    def with_site(*arguments: Any, host: object, **options: Any) -> Any:
        return command(*arguments, site=host, **options)

    return host_options(with_site)
