"""The check that both solvers make of what they are given."""

from archive.errors import InputError
from archive.words import WordList


def check_word_list(word_list: object) -> None:
    if not isinstance(word_list, WordList):
        raise InputError(
            f"This needs a WordList, and not a {type(word_list).__name__}. "
            "Get one from archive.words.scowl(), read_word_list(path) or archive.query.words.load."
        )
