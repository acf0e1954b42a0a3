"""Days change only in these ways. Each function only decides, and `jobs.days` writes the decision."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date
from typing import Protocol

from archive.days.values import MADE, Amend, Change, Day, Days, Decision, Reason, Wishes
from archive.errors import InputError, WouldReplaceError


class Picks(Protocol):
    """A decision asks only this of a game's setter."""

    def picked(self, when: date, wishes: Wishes) -> Day | None: ...

    def with_its_words(self, day: Day) -> Day: ...

    def faults(self, before: Day, after: Day) -> Sequence[str]: ...


@dataclass(frozen=True)
class Amendment:
    """By these words an editor reaches the days that do not follow their list."""

    struck: Set[str] = frozenset()
    given: Set[str] = frozenset()
    since: date = date.max
    """This is the first day that gets the given words."""


def plan(days: Days, setter: Picks, dates: Iterable[date], wishes: Wishes, *, picks_again: bool) -> Decision:
    """Pick the days that are empty, or else all of them, until no puzzle is left."""
    decision = Decision()
    for when in dates:
        old = days.by_date.get(when)
        if old and not picks_again:
            continue
        day = None if decision.unfilled else setter.picked(when, wishes)
        if day is None:
            decision.unfilled.append(when)
        elif old is None or old.puzzle != day.puzzle:
            decision.changes.append(_change(days, when, Reason.PICKED, day))
    return decision


def put(days: Days, given: Mapping[date, Day | None], reason: Reason, *, replaces_day: bool) -> Decision:
    """Give these dates these days. None empties one."""
    new = {when: day for when, day in given.items() if days.by_date.get(when) != day}
    _guard(days, new, replaces_day)
    return Decision([_change(days, when, reason, day) for when, day in new.items()])


def veto(days: Days, setter: Picks, wishes: Mapping[date, Wishes], *, replaces_day: bool) -> Decision:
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
        raise WouldReplaceError(f"{new_date} already has a puzzle. To replace it, add --replace.")
    if new_date <= days.today < when and not replaces_day:
        raise WouldReplaceError(
            f"{new_date} has come, so that would publish the puzzle. To do so, add --replace."
        )
    return put(days, {new_date: days.by_date[when], when: None}, Reason.MOVED, replaces_day=replaces_day)


def take_back(days: Days, setter: Picks | None, today: date) -> Decision:
    """Replace the picks that were published although they come after `today`. With no setter, empty them."""
    decision = Decision()
    for when, day in sorted(days.by_date.items()):
        if not today < when <= days.today:
            continue
        if day.source == MADE:
            new = setter.picked(when, day.wishes) if setter else None
            decision.changes.append(_change(days, when, Reason.TAKEN_BACK, new))
        else:
            decision.faulty[when] = ["went out too early"]
    return decision


def renew(days: Days, setter: Picks, amend: Amend, amendment: Amendment, following: Set[str]) -> Decision:
    """Give the setter's words to the coming days of the `following` lists, and the amendment to the rest."""
    decision = Decision()
    for when, day in sorted(days.by_date.items()):
        struck = amendment.struck & {*day.words}
        given = amendment.given if when >= amendment.since else frozenset()
        if when > days.today and day.word_list in following:
            new = setter.with_its_words(day)
            _renew(decision, days, setter, when, Reason.FOLLOWED, new)
        elif struck or given:
            new = amend(day, struck, given)
            _renew(decision, days, setter, when, Reason.AMENDED, new)
        else:
            continue
        if of_its_theme := sorted(struck & {*new.words} & day.wishes.theme_words):
            decision.faulty[when] = [f"keeps {', '.join(of_its_theme)}, which its theme has"]
        elif kept := sorted(struck & {*new.words}):
            decision.keeping[when] = kept
    return decision


def rid_of_hidden(days: Days, setter: Picks, amend: Amend, hidden: Set[str]) -> Decision:
    """Pick again the coming picks that need a hidden word. Name the other days that need one."""
    decision = Decision()
    for when, day in sorted(days.by_date.items()):
        if not (unwanted := hidden & {*day.words}):
            continue
        shown = amend(day, unwanted, frozenset())
        kept = sorted(unwanted & {*shown.words})
        if not is_a_coming_pick(days, when):
            if kept:
                decision.keeping[when] = kept
            continue
        faults = ["needs a word that readers are not shown"] if kept else setter.faults(day, shown)
        if faults:
            decision.changes.append(
                _change(days, when, Reason.UNFIT, setter.picked(when, day.wishes), faults)
            )
    return decision


def is_a_coming_pick(days: Days, when: date) -> bool:
    return when > days.today and days.by_date[when].source == MADE


def _renew(decision: Decision, days: Days, setter: Picks, when: date, reason: Reason, new: Day) -> None:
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
        raise WouldReplaceError(
            f"That would change what is published for {', '.join(published)}. "
            "To change it all the same, add --replace."
        )


def _change(days: Days, when: date, reason: Reason, after: Day | None, faults: Sequence[str] = ()) -> Change:
    before = days.by_date.get(when)
    was_published = before is not None and when <= days.today
    return Change(when, reason, before, after, was_published, faults)
