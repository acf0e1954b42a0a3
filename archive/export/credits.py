"""Say whom the site and the books thank for their words."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from archive import stored_words
from archive.words import frequencies
from archive.words.stock import STOCK_LISTS


class Credit(NamedTuple):
    text: str
    address: str = ""
    is_ours: bool = False
    """Then its text is a message, and has translations."""


def credits_for(connection: Connection, word_lists: Collection[str]) -> list[Credit]:
    """No list is named, as its name is the owner's own."""
    known = stored_words.credit_by_list(connection)
    credits = [_credit(text) for text in sorted({known.get(name, "") for name in word_lists})]
    if any(stored_words.has_frequencies(connection, name) for name in word_lists):
        credits.append(Credit(frequencies.CREDIT, is_ours=True))
    return credits


def _credit(text: str) -> Credit:
    for stock in STOCK_LISTS.values():
        if text.startswith(stock.credit):
            return Credit(stock.credit, text.removeprefix(stock.credit).strip(), is_ours=True)
    return Credit(text)
