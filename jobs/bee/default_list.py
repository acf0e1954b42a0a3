"""Which list the Bee uses without `--words`, and what becomes of the days when that changes."""

import shlex

from sqlalchemy import Connection

from archive.calendar import decisions
from archive.calendar.decisions import Amendment
from archive.db import Archive, settings
from archive.db.bee_days import Series, save_vetoes
from archive.db.calendars import Key
from archive.formatting import plural
from archive.query import bee, bee_days, words
from archive.words import ENGLISH, edits
from jobs.bee.build import JOB, ensure_built
from jobs.bee.calendar import BeeCalendar
from jobs.calendar.notices import listed
from jobs.runtime import clock
from jobs.runtime.runs import Run


def choose(archive: Archive, run: Run, name: str, *, keeps_days: bool, replaces_day: bool) -> None:
    """The caller holds the lists' lock."""
    with archive.reading() as connection:
        new, old = words.require(connection, name), words.default_name(connection)
        if old == name:
            old = settings.get(connection, settings.FORMER_WORD_LIST) or name
        left = bee_days.series_of(connection, old) if old != name else []
        stored = words.find(connection, old)
        ruled_out = edits.struck(stored.recipe) if stored else set()
        let_in = ruled_out.intersection(words.load(connection, new).words) if ruled_out else set()
    if keeps_days:
        ensure_built(archive, run, name, [series.rules for series in left])
    with run.undone_on_error(), archive.writing() as connection:
        settings.put(connection, settings.DEFAULT_WORD_LIST, name)
        settings.put(connection, settings.FORMER_WORD_LIST, old if left and not keeps_days else None)
        run.note(f"The Bee now uses {name} by default.")
        if let_in:
            run.tell(f"WARNING: it has {plural(len(let_in), 'word')} that you ruled out of {old}.")
        for series in left:
            if keeps_days:
                _carry_on(connection, run, series, name, replaces_day=replaces_day)
            else:
                _tell_what_is_left(connection, run, series, name)


def hand_over(connection: Connection, run: Run, removed: words.StoredList) -> None:
    """When the default list is removed, the first that was built follows it. That one also gets the days,
    if it has the same alphabet and no days of its own."""
    if words.default_name(connection) != removed.name:
        return
    first = min(bee.builds(connection), key=lambda build: build.id, default=None)
    settings.put(connection, settings.DEFAULT_WORD_LIST, first.word_list if first else None)
    name = words.default_name(connection)
    heir = words.find(connection, name)
    is_alike = removed.recipe.alphabet == (heir.recipe.alphabet if heir else ENGLISH)
    takes_days = is_alike and not bee_days.series_of(connection, name)
    for series in bee_days.series_of(connection, removed.name) if name != removed.name else []:
        if takes_days:
            _carry_on(connection, run, series, name, replaces_day=False)
        else:
            settings.put(connection, settings.FORMER_WORD_LIST, removed.name)
            _tell_what_is_left(connection, run, series, name)


def _carry_on(connection: Connection, run: Run, series: Series, name: str, *, replaces_day: bool) -> None:
    old = BeeCalendar(connection, run, Key(JOB, *series))
    new = BeeCalendar(connection, run, Key(JOB, name, series.rules))
    run.note(f"{name} carries on the {series.rules} days of {series.word_list}.")
    new.apply(decisions.carry_on(old.calendar(), new.calendar(), replaces_day=replaces_day))
    save_vetoes(connection, new.series, bee_days.vetoes(connection, series))
    if new.stored_list:
        new.follow(Amendment(edits.struck(new.stored_list.recipe)))


def _tell_what_is_left(connection: Connection, run: Run, series: Series, name: str) -> None:
    run.tell(
        f"{name} has its own days. The old ones stay under --words {shlex.quote(series.word_list)}. "
        f"To carry them on: puzzle-archive words default {shlex.quote(name)} --keep-days"
    )
    before = bee_days.published(connection, series, clock.now())
    after = bee_days.published(connection, series._replace(word_list=name), clock.now())
    if changed := [day for day in before if after.get(day) != before[day]]:
        run.note(f"WARNING: until then, the site will show another Bee or none for {listed(changed)}.")
