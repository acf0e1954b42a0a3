"""Every way in which days change. Each function only decides, and `jobs.calendar` writes the decision."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date

from archive.calendar.days import Calendar, Change, Decision, Entry, Game, Reason
from archive.errors import InputError


@dataclass(frozen=True)
class Amendment:
    """The words by which an editor reaches the published days."""

    struck: Set[str] = frozenset()
    given: Set[str] = frozenset()
    since: date = date.max
    """The first day that gets the given words."""


def plan(calendar: Calendar, game: Game, days: Iterable[date], wishes: str) -> Decision:
    """Pick the days that are empty, until no puzzle is left."""
    decision = Decision()
    for day in (day for day in days if day not in calendar.days):
        if not decision.unfilled and (entry := game.pick(day, wishes)):
            decision.changes.append(_change(calendar, day, Reason.PICKED, entry))
        else:
            decision.unfilled.append(day)
    return decision


def put(calendar: Calendar, entries: Mapping[date, Entry], *, replaces_day: bool) -> Decision:
    """Give these days these puzzles."""
    new = {day: entry for day, entry in entries.items() if calendar.days.get(day) != entry}
    _guard(calendar, new, replaces_day)
    return Decision([_change(calendar, day, Reason.SET, entry) for day, entry in new.items()])


def veto(calendar: Calendar, game: Game, days: Sequence[date], *, replaces_day: bool) -> Decision:
    """Pick these days again, each under its own wishes."""
    _guard(calendar, days, replaces_day)
    decision = Decision()
    for day in days:
        if entry := game.pick(day, calendar.days[day].wishes):
            decision.changes.append(_change(calendar, day, Reason.VETOED, entry))
        else:
            decision.unfilled.append(day)
    return decision


def remove(calendar: Calendar, day: date, *, replaces_day: bool) -> Decision:
    _guard(calendar, [day], replaces_day)
    return Decision([_change(calendar, day, Reason.REMOVED, None)])


def renew(calendar: Calendar, game: Game, amendment: Amendment) -> Decision:
    """After a change to the list. A coming day follows the list, and a published one only the amendment."""
    decision = Decision()
    for day, entry in sorted(calendar.days.items()):
        if day > calendar.today or not entry.words:
            _follow(decision, calendar, game, day)
        else:
            _amend(decision, calendar, game, day, amendment)
    return decision


def carry_on(old: Calendar, new: Calendar, *, replaces_day: bool) -> Decision:
    """Copy the old days to the new calendar. No two days may have one puzzle, so its own may have to go."""
    day_of = {entry.name: day for day, entry in old.days.items()}
    carried, ousted = dict(old.days), []
    for day, own in sorted(new.days.items()):
        rivals = {day, day_of.get(own.name, day)} & carried.keys()
        if day > new.today and own.is_set_by_hand and all(_is_a_coming_pick(old, rival) for rival in rivals):
            carried = {kept: entry for kept, entry in carried.items() if kept not in rivals}
        elif rivals and day_of.get(own.name) != day:
            ousted.append(day)
    _guard(new, ousted, replaces_day)
    changed = {*ousted, *(day for day, entry in carried.items() if new.days.get(day) != entry)}
    return Decision(
        [_change(new, day, Reason.CARRIED_ON, carried.get(day)) for day in sorted(changed)],
        not_carried_on=sorted(old.days.keys() - carried.keys()),
    )


def _follow(decision: Decision, calendar: Calendar, game: Game, day: date) -> None:
    entry = calendar.days[day]
    words = game.words_now(entry)
    faults = game.faults(entry, words)
    if faults and _is_a_coming_pick(calendar, day):
        decision.changes.append(_change(calendar, day, Reason.UNFIT, game.pick(day, entry.wishes), faults))
    elif words != entry.words:
        decision.changes.append(_change(calendar, day, Reason.FOLLOWED, replace(entry, words=words)))
        if faults:
            decision.faulty[day] = faults


def _amend(decision: Decision, calendar: Calendar, game: Game, day: date, amendment: Amendment) -> None:
    entry = calendar.days[day]
    struck = {word for word in entry.words if word in amendment.struck}
    given = amendment.given if day >= amendment.since else frozenset()
    if not struck and not given:
        return
    words = game.words_amended(entry, struck, given)
    if kept := sorted(struck.intersection(words)):
        decision.keeping[day] = kept
    if words != entry.words:
        decision.changes.append(_change(calendar, day, Reason.AMENDED, replace(entry, words=words)))
        if faults := game.faults(entry, words):
            decision.faulty[day] = faults


def _is_a_coming_pick(calendar: Calendar, day: date) -> bool:
    return day > calendar.today and not calendar.days[day].is_set_by_hand


def _guard(calendar: Calendar, days: Iterable[date], replaces_day: bool) -> None:
    published = [str(day) for day in days if day in calendar.days and day <= calendar.today]
    if published and not replaces_day:
        raise InputError(
            f"That would change what is published for {', '.join(published)}. "
            "To change it all the same, add --replace."
        )


def _change(
    calendar: Calendar, day: date, reason: Reason, after: Entry | None, faults: Sequence[str] = ()
) -> Change:
    before = calendar.days.get(day)
    return Change(day, reason, before, after, bool(before) and day <= calendar.today, faults)
