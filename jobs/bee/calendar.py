"""Change a series of days, inside the caller's transaction and under the lists' lock.

A day that is today or past is *published*: it keeps its answers. A later day follows its list.
"""

import shlex
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from sqlalchemy import Connection

from archive.bee import STANDARD_SIZE, Puzzle
from archive.bee.picking import Picker, Standard, standards
from archive.bee.puzzle import Lexicon
from archive.db import settings
from archive.db.bee_days import Series, remove_days, save_days, save_vetoes, strike
from archive.errors import InputError
from archive.formatting import plural
from archive.query import bee, words
from archive.query import bee_days as query
from archive.words import ENGLISH
from archive.words.blocklist import blocked_words
from archive.words.edits import struck
from jobs.bee.build import stored_variants
from jobs.runtime import clock
from jobs.runtime.runs import Run


def pick(
    connection: Connection,
    run: Run,
    series: Series,
    days: Sequence[date],
    by_standard: Sequence[Standard] = tuple(standards()),
    seed: str = "",
) -> dict[date, Puzzle]:
    """Puzzles for as many of the days as can have one. Nothing is stored."""
    if not days or (STANDARD_SIZE, series.rules) not in stored_variants(connection, series.word_list):
        return {}
    build, lexicon = bee.find_build(connection, *series), _lexicon(connection, series.word_list)
    picker = Picker(
        by_standard,
        lambda wanted: bee.names(connection, build, wanted),
        lambda name: not blocked_in(lexicon.solve(name, series.rules)),
        used=bee.daily_picks(connection, *series).values(),
        vetoed=query.vetoes(connection, series),
    )
    puzzles, told = {}, ""
    for day in days:
        if not (picked := picker.pick(f"{series.word_list}/{series.rules}/{day}{seed}")):
            break
        name, concession = picked
        puzzles[day] = lexicon.solve(name, series.rules)
        if concession != told:
            told = concession
            run.tell(f"{series.word_list} is running out of puzzles, so from {day} a pick {concession}.")
    return puzzles


def follow(connection: Connection, run: Run, word_list: str) -> None:
    """After a change to a list: strike the words that the user has ruled out, and renew the later days."""
    recipe = words.require(connection, word_list).recipe
    all_series = query.series_of(connection, word_list)
    if gone := struck(recipe) & query.words_used(connection, word_list):
        for series in all_series:
            _tell_what_is_struck(connection, run, series, gone)
        strike(connection, word_list, gone)
    for series in all_series:
        renew(connection, run, series)


def _tell_what_is_struck(connection: Connection, run: Run, series: Series, gone: set[str]) -> None:
    published = query.puzzles(connection, series, last=clock.local_today())
    days = [day for day, puzzle in published.items() if any(a.word in gone for a in puzzle.answers)]
    if days:
        run.note(
            f"Struck dropped words for good from {plural(len(days), 'published day')}, up to {days[-1]}."
        )
    for day in days:
        if not any(answer.is_pangram and answer.word not in gone for answer in published[day].answers):
            run.note(f"WARNING: the Bee of {day} has no pangram left. To change it: bee veto {day} --replace")


def renew(connection: Connection, run: Run, series: Series) -> None:
    later = query.days(connection, series, clock.local_today() + timedelta(1))
    if not later:
        return
    lexicon, by_hand = (
        _lexicon(connection, series.word_list),
        {day.day for day in later if day.is_set_by_hand},
    )
    puzzles = {day.day: lexicon.solve(day.name, series.rules) for day in later}
    blocked_before = query.blocked_answers(connection, series, later[0].day)
    save_days(connection, series, puzzles, by_hand)
    broken = [day for day, puzzle in puzzles.items() if puzzle.faults or blocked_in(puzzle)]
    picks = pick(connection, run, series, [day for day in broken if day not in by_hand])
    for day in broken:
        was = f"The Bee of {day}, {puzzles[day].name}, is no longer fit: "
        was += "; ".join(puzzles[day].faults) or "it has a blocked word"
        if day in picks:
            save_days(connection, series, {day: picks[day]})
            run.note(f"{was}. Picked {picks[day].name} again in its place.")
        elif day not in by_hand:
            remove_days(connection, series, [day])
            run.note(f"{was}. The day is empty, until bee plan finds another.")
        elif puzzles[day].faults:
            run.note(f"{was}. It was set by hand, so choose another.")
        elif gained := sorted({*blocked_in(puzzles[day])} - blocked_before.get(day, set())):
            run.note(f"WARNING: the Bee of {day} was set by hand, and now accepts {', '.join(gained)}.")


def carry_on(connection: Connection, run: Run, old: Series, word_list: str, *, replaces_day: bool) -> None:
    """Copy a series to another list. That list's own days give way where they clash."""
    new, puzzles = old._replace(word_list=word_list), query.puzzles(connection, old)
    names, own = {puzzle.name for puzzle in puzzles.values()}, bee.daily_picks(connection, *new)
    clashing = [day for day, name in own.items() if day in puzzles or name in names]
    for day in clashing:
        if day not in puzzles or puzzles[day].name != own[day]:
            refuse_if_published([day], f"{word_list} has its own Bee for", replaces_day=replaces_day)
    remove_days(connection, new, clashing)
    save_days(
        connection, new, puzzles, {day.day for day in query.days(connection, old) if day.is_set_by_hand}
    )
    save_vetoes(connection, new, query.vetoes(connection, old))
    run.note(f"{word_list} carries on the {old.rules} days of {old.word_list}.")


def hand_over(connection: Connection, run: Run, removed: words.StoredList, default: str) -> None:
    """The days of a default list that is removed stay published, if the next is alike and has none."""
    left = query.series_of(connection, removed.name) if default != removed.name else []
    heir = words.find(connection, default)
    is_alike = removed.recipe.alphabet == (heir.recipe.alphabet if heir else ENGLISH)
    if left and is_alike and not query.series_of(connection, default):
        for series in left:
            carry_on(connection, run, series, default, replaces_day=False)
        if heir:
            follow(connection, run, default)
    elif left:
        settings.put(connection, settings.FORMER_WORD_LIST, removed.name)
        run.tell(
            f"WARNING: the Bee now uses {default}, with days of its own. The old days stay under --words "
            f"{shlex.quote(removed.name)}, and words default --keep-days carries them on."
        )


def refuse_if_published(days: Iterable[date], what: str, *, replaces_day: bool) -> None:
    for day in days:
        if day <= clock.local_today() and not replaces_day:
            raise InputError(f"{what} {day}, which is published. To change it all the same, add --replace.")


def blocked_in(puzzle: Puzzle) -> list[str]:
    return [answer.word for answer in puzzle.answers if answer.word in blocked_words()]


def _lexicon(connection: Connection, word_list: str) -> Lexicon:
    return Lexicon(words.load(connection, words.require(connection, word_list)).words)
