"""A decision in words. Every day that had a puzzle and changes is named."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from archive.calendar.days import Change, Decision, Reason
from archive.db.calendars import Key

_MOST_WORDS_NAMED = 5
_ADDED = {Reason.PICKED: "Picked", Reason.SET: "Set", Reason.CARRIED_ON: "Carried on"}


def notices(key: Key, noun: str, decision: Decision) -> Iterator[str]:
    yield from _additions(noun, [change for change in decision.changes if not change.before])
    yield from _new_words(noun, [change for change in decision.changes if change.keeps_puzzle])
    for change in decision.changes:
        if change.before and not change.keeps_puzzle:
            yield _replacement(noun, change)
    for day, faults in decision.faulty.items():
        yield (
            f"WARNING: the {noun} of {day} {' and '.join(faults)}. "
            f"To pick another: puzzle-archive {key.puzzle} veto {day} --replace"
        )
    for day, words in decision.keeping.items():
        yield (
            f"WARNING: the published {noun} of {day} keeps {', '.join(words)}, which its solution needs. "
            f"To pick another: puzzle-archive {key.puzzle} veto {day} --replace"
        )
    if decision.not_carried_on:
        yield (
            f"Did not carry on the picks of {listed(decision.not_carried_on)}, "
            f"so that {key.word_list} keeps the days that were set by hand."
        )


def listed(days: Iterable[date]) -> str:
    return ", ".join(map(str, days))


def _additions(noun: str, changes: Sequence[Change]) -> Iterator[str]:
    if len(changes) > 1:
        first, last = changes[0], changes[-1]
        yield f"{_ADDED[first.reason]} {len(changes):,} {noun}s, from {first.day} to {last.day}."
    elif changes and (entry := changes[0].after):
        yield f"{_ADDED[changes[0].reason]} {entry.name} for {changes[0].day}."


def _new_words(noun: str, changes: Sequence[Change]) -> Iterator[str]:
    groups = defaultdict(list)
    for change in changes:
        groups["published" if change.was_published else "coming"].append(change)
    for state, group in groups.items():
        added, dropped = ({word for change in group for word in change.difference[side]} for side in (0, 1))
        what = [_some(verb, words) for verb, words in (("gained", added), ("lost", dropped)) if words]
        days = listed(change.day for change in group)
        yield f"The {state} {noun} of {days} {' and '.join(what) or 'keeps its words'}."


def _replacement(noun: str, change: Change) -> str:
    assert change.before
    old = f"The {'published ' * change.was_published}{noun} of {change.day}, {change.before.name},"
    why = {
        Reason.VETOED: "is vetoed",
        Reason.REMOVED: "is removed",
        Reason.UNFIT: " and ".join(change.faults),
    }.get(change.reason, "gives way")
    now = f"now has {change.after.name}" if change.after else "is now empty"
    return f"{old} {why}. The day {now}, and the old entry is kept on record."


def _some(verb: str, words: set[str]) -> str:
    return (
        f"{verb} {', '.join(sorted(words)) if len(words) <= _MOST_WORDS_NAMED else f'{len(words):,} words'}"
    )
