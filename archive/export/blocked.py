"""The slurs and obscenities that an export is about to publish. Each list is judged in its own language."""

from collections.abc import Collection, Iterator
from datetime import date, datetime

from sqlalchemy import Connection, select

from archive.bee import rules_named
from archive.db.bee import bee_build_words
from archive.db.bee_days import Series
from archive.db.sanalouhos import sanalouhos_counts, sanalouhos_words
from archive.query import bee, bee_days, boggle, sanalouhos, words
from archive.words.blocklist import blocked_words

ByList = dict[str, set[str]]


def _of_list(connection: Connection, name: str) -> frozenset[str]:
    """The list may have been removed, since its days outlive it."""
    return blocked_words(words.language_of(connection, name))


def in_bee_answers(connection: Connection, build: bee.Build) -> ByList:
    word, blocked = bee_build_words.c, _of_list(connection, build.word_list)
    query = select(word.word).where(word.build_id == build.id, word.word.in_(blocked))
    return {build.word_list: set(connection.scalars(query))}


def in_bee_days(connection: Connection, series: Series, first: date, last: date) -> ByList:
    return {
        series.word_list: set().union(*bee_days.blocked_answers(connection, series, first, last).values())
    }


def in_boards(connection: Connection, first: date, last: date, *, on_board: bool = False) -> ByList:
    """Those in some solution, or all that are on a board."""
    word, counts, found = sanalouhos_words.c, sanalouhos_counts.c, {}
    for name in connection.scalars(select(counts.word_list).distinct()).all():
        days = select(counts.day).where(counts.word_list == name, counts.day.between(first, last))
        query = select(word.word).where(word.day.in_(days), word.word.in_(_of_list(connection, name)))
        found[name] = set(connection.scalars(query if on_board else query.where(word.solution_count > 0)))
    return found


def _in_bee_lookup(connection: Connection, build: bee.Build) -> ByList:
    """The site's page for any letters can show every word that fits some letters."""
    shortest = rules_named(build.rules).shortest_word
    listed = words.blocked_in(connection, words.require(connection, build.word_list))
    fitting = {word for word in listed if len(word) >= shortest and len(set(word)) <= build.size}
    return {build.word_list: fitting}


def in_site(
    connection: Connection, build: bee.Build | None, series: Series, now: datetime, shown: Collection[str]
) -> Iterator[ByList]:
    if "bee" in shown:
        yield in_bee_days(connection, series, date.min, bee_days.today(connection, series, now))
        yield _in_bee_lookup(connection, build) if build else {}
    if "sanalouhos" in shown:
        yield in_boards(connection, date.min, sanalouhos.today(connection, now), on_board=True)
    for collection in boggle.collections(connection) if "boggle" in shown else ():
        blocked = _of_list(connection, collection.word_list)
        for score in boggle.best(connection, collection):
            yield {
                collection.word_list: boggle.answers(connection, collection, score.letters).keys() & blocked
            }
