"""A decision in words. Every day that had a puzzle and changes is named."""

from collections.abc import Iterator, Sequence
from datetime import date

from archive.days.values import Change, Decision, Reason
from archive.export.sheets import unprintable_signs
from archive.formatting import some_of
from archive.games import DailyGame

_MOST_WORDS_NAMED = 30
_ADDED = {Reason.PICKED: "Picked", Reason.MOVED: "Moved", Reason.UNDONE: "Put back"}
_SAME_PUZZLE = {
    Reason.SET: "is set anew",
    Reason.REWORDED: "has another clue",
    Reason.UNDONE: "is as it was before",
}
_WHY = {Reason.VETOED: "is vetoed", Reason.REMOVED: "is removed", Reason.TAKEN_BACK: "went out too early"}


def notices(game: DailyGame, decision: Decision) -> Iterator[str]:
    yield from _additions(game, [change for change in decision.changes if not change.before])
    for change in decision.changes:
        if change.before and not change.keeps_puzzle:
            yield _replacement(game, change)
        elif change.before and (what := _difference(change)):
            state = "published" if change.was_published else "coming"
            yield f"The {state} {game.noun} of {change.when} {what}."
    for change in decision.changes:
        if signs := unprintable_signs(change.after) if change.after else []:
            yield (
                f"WARNING: the {game.noun} of {change.when} cannot be printed, as the sheets' font lacks "
                f"{' '.join(signs)}. The site can show it."
            )
    for when, faults in decision.faulty.items():
        if when not in decision.keeping:
            yield _warning(game, when, " and ".join(faults))
    for when, words in decision.keeping.items():
        yield kept_notice(game, when, words)


def kept_notice(game: DailyGame, when: date, words: Sequence[str]) -> str:
    return _warning(game, when, f"keeps {', '.join(words)}, which its solution needs")


def _warning(game: DailyGame, when: date, trouble: str) -> str:
    way_out = f"veto {when} --replace"
    return (
        f"WARNING: the {game.noun} of {when} {trouble}. To pick another: puzzle-archive {game.name} {way_out}"
    )


def _additions(game: DailyGame, changes: Sequence[Change]) -> Iterator[str]:
    verb = _ADDED.get(changes[0].reason, "Set") if changes else ""
    if len(changes) > 1:
        yield f"{verb} {len(changes):,} {game.noun}s, from {changes[0].when} to {changes[-1].when}."
    elif changes and (day := changes[0].after):
        yield f"{verb} {game.label(day.puzzle)} for {changes[0].when}."


def _difference(change: Change) -> str:
    verbs = zip(("gained", "lost"), change.difference, strict=True)
    told = " and ".join(f"{verb} {some_of(words, _MOST_WORDS_NAMED)}" for verb, words in verbs if words)
    return told or _SAME_PUZZLE.get(change.reason, "")


def _replacement(game: DailyGame, change: Change) -> str:
    assert change.before
    published = "published " if change.was_published else ""
    why = " and ".join(change.faults) or _WHY.get(change.reason, "gives way")
    now = f"now has {game.label(change.after.puzzle)}" if change.after else "is now empty"
    return (
        f"The {published}{game.noun} of {change.when}, {game.label(change.before.puzzle)}, {why}. "
        f"The day {now}, and the old entry is kept on record."
    )
