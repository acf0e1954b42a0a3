"""Every way in which days change. Each function only decides, and `jobs.days` writes the decision."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from archive.days.values import MADE, Change, Day, Days, Decision, Reason
from archive.days.values import Wishes as Wishes
from archive.errors import InputError

if TYPE_CHECKING:
    from archive.days.setter import Setter


@dataclass(frozen=True)
class Amendment:
    """The words by which an editor reaches the days that do not follow their list."""

    struck: Set[str] = frozenset()
    given: Set[str] = frozenset()
    since: date = date.max
    """The first day that gets the given words."""


def plan(days: Days, setter: "Setter", dates: Iterable[date], wishes: Wishes) -> Decision:
    """Pick the days that are empty, until no puzzle is left."""
    decision = Decision()
    for when in (when for when in dates if when not in days.by_date):
        if not decision.unfilled and (day := setter.picked(when, wishes)):
            decision.changes.append(_change(days, when, Reason.PICKED, day))
        else:
            decision.unfilled.append(when)
    return decision


def put(days: Days, given: Mapping[date, Day | None], reason: Reason, *, replaces_day: bool) -> Decision:
    """Give these dates these days. None empties one."""
    new = {when: day for when, day in given.items() if days.by_date.get(when) != day}
    _guard(days, new, replaces_day)
    return Decision([_change(days, when, reason, day) for when, day in new.items()])


def veto(days: Days, setter: "Setter", wishes: Mapping[date, Wishes], *, replaces_day: bool) -> Decision:
    """Pick these days again, each under its wishes."""
    _guard(days, wishes, replaces_day)
    decision = Decision()
    for when in sorted(wishes):
        if day := setter.picked(when, wishes[when]):
            decision.changes.append(_change(days, when, Reason.VETOED, day))
        else:
            decision.unfilled.append(when)
    return decision


def move(days: Days, when: date, new_date: date, *, replaces_day: bool) -> Decision:
    if when == new_date:
        raise InputError(f"The puzzle is at {when} already.")
    if new_date in days.by_date and not replaces_day:
        raise InputError(f"{new_date} already has a puzzle. To replace it, add --replace.")
    return put(days, {new_date: days.by_date[when], when: None}, Reason.MOVED, replaces_day=replaces_day)


def renew(days: Days, setter: "Setter", amendment: Amendment, following: Set[str]) -> Decision:
    """After a change to the setter's list. The coming days of the `following` lists get its words, and all
    the others only the amendment."""
    decision = Decision()
    for when, day in sorted(days.by_date.items()):
        struck = amendment.struck & {*day.words}
        given = amendment.given if when >= amendment.since else frozenset()
        if when > days.today and day.word_list in following:
            reason, new = Reason.FOLLOWED, setter.with_its_words(day)
        elif struck or given:
            reason, new = Reason.AMENDED, setter.amended(day, struck, given)
        else:
            continue
        _renew(decision, days, setter, when, reason, new)
        if kept := sorted(struck & {*new.words}):
            decision.keeping[when] = kept
    return decision


def merge(kept: Days, other: Days, *, replaces_day: bool) -> tuple[Decision, Decision]:
    """Make two calendars one. Returns what happens to the one that is kept, and what the other loses.

    Where they have the same date or the same puzzle, the kept day wins. Only a coming pick gives way, to a
    coming day that was set by hand.
    """
    date_of = {day.puzzle: when for when, day in kept.by_date.items()}
    taken: dict[date, Day | None] = {}
    lost: dict[date, Day | None] = {}
    for when, day in sorted(other.by_date.items()):
        rivals = {when, date_of.get(day.puzzle, when)} & kept.by_date.keys()
        is_chosen = when > other.today and day.source != MADE
        if not rivals or (is_chosen and all(is_a_coming_pick(kept, rival) for rival in rivals)):
            taken = dict.fromkeys(rivals) | taken | {when: day}
        elif date_of.get(day.puzzle) != when:
            lost[when] = None
    return (
        put(kept, taken, Reason.CARRIED_ON, replaces_day=False),
        put(other, lost, Reason.CARRIED_ON, replaces_day=replaces_day),
    )


def is_a_coming_pick(days: Days, when: date) -> bool:
    return when > days.today and days.by_date[when].source == MADE


def _renew(decision: Decision, days: Days, setter: "Setter", when: date, reason: Reason, new: Day) -> None:
    old = days.by_date[when]
    if new == old:
        return
    faults = setter.faults(old, new)
    if faults and is_a_coming_pick(days, when):
        decision.changes.append(_change(days, when, Reason.UNFIT, setter.picked(when, old.wishes), faults))
        return
    decision.changes.append(_change(days, when, reason, replace(new, level=None)))
    if faults:
        decision.faulty[when] = faults


def _guard(days: Days, dates: Iterable[date], replaces_day: bool) -> None:
    published = [str(when) for when in sorted(dates) if when in days.by_date and when <= days.today]
    if published and not replaces_day:
        raise InputError(
            f"That would change what is published for {', '.join(published)}. "
            "To change it all the same, add --replace."
        )


def _change(days: Days, when: date, reason: Reason, after: Day | None, faults: Sequence[str] = ()) -> Change:
    before = days.by_date.get(when)
    return Change(when, reason, before, after, bool(before) and when <= days.today, faults)
