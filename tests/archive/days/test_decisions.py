"""The decisions, as tables. Day 2 is today, and a word with an x spoils a puzzle."""

from dataclasses import replace
from datetime import date

import pytest

from archive.days import decisions
from archive.days.decisions import Amendment
from archive.days.values import MADE, MANUAL, Day, Days, Reason, Wishes
from archive.errors import InputError


def on(number):
    return date(2027, 2, number)


def calendar(letters):
    """A letter stands for each day from the first: p is a pick, h is set by hand, and a dot is empty."""
    kinds = {"p": MADE, "h": MANUAL}
    by_date = {
        on(number): Day(f"old{number}", ("ant", "bee"), word_list="mine", source=kinds[letter])
        for number, letter in enumerate(letters, 1)
        if letter != "."
    }
    return Days(on(2), by_date)


class Setter:
    def __init__(self, puzzles=("new1", "new2", "new3"), words=("ant", "bee")):
        self.puzzles = iter(puzzles)
        self.words = words

    def picked(self, when, wishes):
        return next((Day(puzzle, self.words, wishes=wishes) for puzzle in self.puzzles), None)

    def with_its_words(self, day):
        return replace(day, words=self.words)

    def faults(self, before, after):
        return ["is spoilt"] if "x" in "".join(after.words) else []


def amend(day, struck, given):
    """No puzzle can spare its ant."""
    return replace(day, words=tuple(sorted({*day.words, *given} - ({*struck} - {"ant"}))))


def outcome(decision):
    return {one.when.day: (one.reason, one.after and one.after.puzzle) for one in decision.changes}


@pytest.mark.parametrize(
    ("days", "puzzles", "picks_again", "picked", "unfilled"),
    [
        ("...", ["a", "b", "c"], False, {1: "a", 2: "b", 3: "c"}, []),
        ("p.h", ["a"], False, {2: "a"}, []),
        ("...", ["a"], False, {1: "a"}, [2, 3]),
        ("pp.", ["old1", "b", "c"], True, {2: "b", 3: "c"}, []),
    ],
)
def test_plan(days, puzzles, picks_again, picked, unfilled):
    dates = map(on, (1, 2, 3))
    decision = decisions.plan(calendar(days), Setter(puzzles), dates, Wishes(), picks_again=picks_again)
    assert outcome(decision) == {number: (Reason.PICKED, puzzle) for number, puzzle in picked.items()}
    assert decision.unfilled == list(map(on, unfilled))


@pytest.mark.parametrize(
    ("number", "replaces_day", "is_refused"),
    [(1, False, True), (2, False, True), (2, True, False), (3, False, False)],
)
@pytest.mark.parametrize(
    "decide",
    [
        lambda when, **leave: decisions.put(calendar("ppp"), {when: None}, Reason.REMOVED, **leave),
        lambda when, **leave: decisions.veto(calendar("ppp"), Setter(), {when: Wishes()}, **leave),
        lambda when, **leave: decisions.move(calendar("ppp"), when, on(9), **leave),
    ],
    ids=["put", "veto", "move"],
)
def test_a_published_day_needs_leave(decide, number, replaces_day, is_refused):
    if is_refused:
        with pytest.raises(InputError, match="--replace"):
            decide(on(number), replaces_day=replaces_day)
    else:
        change = decide(on(number), replaces_day=replaces_day).changes[-1]
        assert (change.when, change.was_published) == (on(number), number <= 2)


@pytest.mark.parametrize(("target", "cause"), [(3, "already"), (4, "already has a puzzle")])
def test_a_move_needs_an_empty_day(target, cause):
    with pytest.raises(InputError, match=cause):
        decisions.move(calendar("..pp"), on(3), on(target), replaces_day=False)


@pytest.mark.parametrize(
    ("words", "amendment", "changes", "faulty", "keeping"),
    [
        (("ant", "bee"), Amendment(), {}, [], []),
        (("ant", "cat"), Amendment(), {3: ("followed", "old3"), 4: ("followed", "old4")}, [], []),
        (("ox",), Amendment(), {3: ("unfit", "new1"), 4: ("followed", "old4")}, [4], []),
        (("ant", "bee"), Amendment(given={"cat"}, since=on(2)), {2: ("amended", "old2")}, [], []),
        (
            ("ant",),
            Amendment(struck={"bee"}),
            {
                1: ("amended", "old1"),
                2: ("amended", "old2"),
                3: ("followed", "old3"),
                4: ("followed", "old4"),
            },
            [],
            [],
        ),
        (("bee",), Amendment(struck={"ant"}), {3: ("followed", "old3"), 4: ("followed", "old4")}, [], [1, 2]),
    ],
)
def test_renew(words, amendment, changes, faulty, keeping):
    decision = decisions.renew(calendar("ppph"), Setter(words=words), amend, amendment, {"mine"})
    assert outcome(decision) == changes
    assert ([when.day for when in decision.faulty], [when.day for when in decision.keeping]) == (
        faulty,
        keeping,
    )


@pytest.mark.parametrize(("setter", "new"), [(Setter(), "new1"), (None, None)])
def test_take_back(setter, new):
    decision = decisions.take_back(calendar("ppphp")._replace(today=on(4)), setter, on(2))
    assert outcome(decision) == {3: (Reason.TAKEN_BACK, new)}
    assert list(decision.faulty) == [on(4)]


@pytest.mark.parametrize(
    ("hidden", "changes", "keeping"),
    [({"cat"}, {}, []), ({"bee"}, {}, []), ({"ant"}, {3: ("unfit", "new1")}, [1, 2, 4])],
)
def test_rid_of_hidden(hidden, changes, keeping):
    decision = decisions.rid_of_hidden(calendar("ppph"), Setter(), amend, hidden)
    assert (outcome(decision), [when.day for when in decision.keeping]) == (changes, keeping)
