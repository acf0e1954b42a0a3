"""The file formats of crosswords, one to a module. Each is read as a `Crossword`."""

from archive.errors import InputError


def barred(name: str) -> InputError:
    return InputError(f"{name} has bars between its cells, and only grids of blocks can be read.")
