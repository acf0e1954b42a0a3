"""Errors that are meant for the user: each message names the cause, and the remedy if there is one."""


class ArchiveError(Exception):
    """Something could not be done."""


class InputError(ArchiveError):
    """Letters, a file or an option cannot be understood."""


class LimitError(InputError):
    """The input is past one of the limits in the manual."""


class DatabaseError(ArchiveError):
    """The archive cannot be opened, read or written."""


class MissingError(ArchiveError):
    """The archive does not hold what was asked for."""


class MissingExtraError(ArchiveError):
    """A feature's optional dependencies are not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the {extra} extra. In the checkout, run: make install\n"
            f"If you installed with pip, run this instead: pip install '.[{extra}]'"
        )


def check_limit(limit: int) -> None:
    """SQLite would take a negative limit on rows for no limit at all."""
    if limit < 0:
        raise InputError(f"A limit is 0 or more, and not {limit}.")


class WouldReplaceError(InputError):
    """A change would replace a day, and was not allowed to."""


class StaleError(InputError):
    """A day is no longer what the editor saw."""
