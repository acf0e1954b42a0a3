"""A board given by hand: its letters, or a saved page, reply or text file."""

import os
from datetime import date
from pathlib import Path

from archive.errors import ArchiveError, InputError
from archive.sanalouhos import parse_board
from archive.sanalouhos.sightings import MANUAL, Sighting
from archive.text import decode, read_bytes
from jobs.sanalouhos.sources import LARGEST_REPLY
from jobs.sanalouhos.sources.tiles import parse_page


def read(day: date, letters_or_path: str) -> Sighting:
    """Whoever gives a board by hand vouches for its date, so it counts as confirmed."""
    if not os.path.exists(letters_or_path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        if "." in letters_or_path:
            raise InputError(f"There is no file {letters_or_path}.")
        return Sighting(day, parse_board(letters_or_path), MANUAL, True, letters_or_path.encode())
    data = read_bytes(Path(letters_or_path), LARGEST_REPLY)
    text = decode(data, letters_or_path, LARGEST_REPLY)
    try:
        return Sighting(day, parse(text), MANUAL, True, data)
    except ArchiveError as error:
        raise InputError(f"{letters_or_path}: {str(error).rstrip('.')}.") from None


def parse(text: str) -> str:
    from jobs.sanalouhos.sources import api

    if text.lstrip().startswith("{"):
        return api.parse(text)
    if text.lstrip().startswith("<"):
        return parse_page(text)
    return parse_board(text.replace(";", ",").replace('"', ""))
