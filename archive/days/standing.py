"""Say what a day makes of one word, and why."""

import shlex
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from archive import games, stored_words
from archive.days import calendars
from archive.days.editions import list_to_edit
from archive.days.values import Edition
from archive.days.vocabulary import Vocabulary
from archive.errors import InputError

ANSWER = "answer"
BONUS = "bonus"
REFUSED = "refused"

EXPLANATIONS = {
    "answer": "is an answer",
    "bonus": "is a bonus word",
    "quiet": "is a bonus word that no list shows, as it is quiet",
    "outside_list": "is a bonus word from outside the day's list",
    "too_short": "is refused, as it is too short",
    "wrong_letter": "is refused, as it has a letter that is not on the board",
    "missing_centre": "is refused, as it lacks the centre letter",
    "not_on_board": "is refused, as it is not on the board",
    "blocked": "is refused, as it is blocked",
    "dropped": "is refused, as it was dropped by you",
    "not_in_list": "is refused, as it is not in the list that the day was made with",
}


@dataclass(frozen=True)
class Standing:
    word: str
    standing: str
    reason: str
    """It is a key of `EXPLANATIONS`."""
    command: str | None = None
    """This would make the day accept the word."""

    def __str__(self) -> str:
        remedy = f" To accept it: {self.command}" if self.command else ""
        return f"{self.word} {EXPLANATIONS[self.reason]}.{remedy}"


def standing_of(connection: Connection, edition: Edition, typed: str, now: datetime) -> Standing:
    """`edition` is the one for readers."""
    game = games.daily(edition.calendar.game)
    recipe = stored_words.recipe_of(connection, edition.list_name)
    word = "".join(recipe.fold(typed).split())
    if not word:
        raise InputError("Give a word to check.")
    if word in game.answers(connection, edition):
        return Standing(word, ANSWER, "answer")
    if word in edition.day.words:
        return Standing(word, BONUS, "bonus")
    if misfit := game.misfit(edition.day, word):
        return Standing(word, REFUSED, misfit)
    vocabulary = Vocabulary(connection, edition.list_name, edition.calendar.word_list)
    if word in edition.unlisted:
        return Standing(word, BONUS, "quiet" if word in vocabulary.quiet else "outside_list")
    command = _command_to_accept(connection, edition, word, now)
    if word in vocabulary.blocked:
        return Standing(word, REFUSED, "blocked", command)
    return Standing(word, REFUSED, "dropped" if word in vocabulary.dropped else "not_in_list", command)


def follows_its_list(connection: Connection, edition: Edition, now: datetime) -> bool:
    """If it does not, a word that is added reaches it only with `since`."""
    is_coming = edition.when > calendars.today(connection, edition.calendar, now)
    return is_coming and list_to_edit(connection, edition) == edition.list_name


def _command_to_accept(connection: Connection, edition: Edition, word: str, now: datetime) -> str:
    name = list_to_edit(connection, edition)
    since = "" if follows_its_list(connection, edition, now) else f" --since {edition.when}"
    return f"puzzle-archive words edit {shlex.quote(name)} --add {shlex.quote(word)}{since}"
