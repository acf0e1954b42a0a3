"""A board given by hand: its letters, a saved page, reply or text file, or a fragment of the page."""

import re
from datetime import date

from archive.days.values import MANUAL
from archive.errors import ArchiveError, InputError
from archive.sanalouhos import parse_board
from archive.sanalouhos.sightings import Sighting
from archive.text import decode, file_named, read_bytes
from archive.words import FINNISH, Alphabet
from jobs.sanalouhos.sources import LARGEST_REPLY
from jobs.sanalouhos.sources.tiles import parse_page

_TAG = re.compile("<[a-z!]", re.IGNORECASE)


def read(day: date, typed: str, alphabet: Alphabet = FINNISH) -> Sighting:
    """Whoever gives a board by hand vouches for its date. `-` is standard input."""
    path = file_named(typed)
    if path is None:
        return Sighting(day, parse(typed, alphabet), MANUAL, True, typed.encode())
    data = read_bytes(path, LARGEST_REPLY)
    text = decode(data, typed, LARGEST_REPLY)
    try:
        return Sighting(day, parse(text, alphabet), MANUAL, True, data)
    except ArchiveError as error:
        raise InputError(f"{typed}: {str(error).rstrip('.')}.") from None


def parse(text: str, alphabet: Alphabet = FINNISH) -> str:
    from jobs.sanalouhos.sources import api

    if text.lstrip().startswith("{"):
        return api.parse(text)
    if _TAG.search(text):
        return parse_page(text, may_be_fragment=True)
    return parse_board(text.replace(";", ",").replace('"', ""), alphabet)
