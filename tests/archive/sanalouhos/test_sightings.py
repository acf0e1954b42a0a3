from datetime import UTC, date, datetime

import pytest

from archive.days.values import MANUAL
from archive.sanalouhos.sightings import API, BROWSER, Action, Sighting, decide


def seen(day, letters, on, source=API):
    moment = on and datetime(2027, 2, on, 10, tzinfo=UTC)
    return Sighting(date(2027, 2, day), letters, source, source != BROWSER, seen_at=moment)


SOUND, CONFIRMED, DOUBTFUL = (False, False), (True, False), (False, True)
YESTERDAY = seen(2, "b", on=2)
CASES = {
    "new": (None, seen(3, "c", 3), [YESTERDAY], Action.STORE, CONFIRMED, []),
    "late": (None, seen(3, "b", 3), [YESTERDAY], Action.STORE, DOUBTFUL, []),
    "one board for all": (None, seen(2, "c", 3), [seen(3, "c", 3)], Action.STORE, DOUBTFUL, [3]),
    "before the other day": (None, YESTERDAY, [seen(3, "b", 3)], Action.STORE, CONFIRMED, [3]),
    "late against the page": (
        seen(3, "c", 3, BROWSER),
        seen(3, "b", 3),
        [YESTERDAY],
        Action.REFUSE,
        DOUBTFUL,
        [],
    ),
    "the API wins": (seen(3, "x", 3, BROWSER), seen(3, "c", 3), [], Action.STORE, CONFIRMED, []),
    "the API agrees": (seen(3, "c", 3, BROWSER), seen(3, "c", 3), [], Action.UPDATE, CONFIRMED, []),
    "the page mends": (seen(3, "b", 3).doubted(), seen(3, "c", 3, BROWSER), [], Action.STORE, SOUND, []),
    "still late": (seen(3, "b", 3).doubted(), seen(3, "b", 4), [YESTERDAY], Action.KEEP, DOUBTFUL, []),
    "a lag of one day": (
        seen(3, "b", 3).doubted(),
        seen(3, "c", 4),
        [seen(4, "c", 4)],
        Action.STORE,
        DOUBTFUL,
        [4],
    ),
    "surely wrong": (seen(3, "c", 3).doubted(), seen(3, "b", 4), [YESTERDAY], Action.REFUSE, DOUBTFUL, []),
    "by hand": (
        seen(3, "b", 3).doubted(),
        seen(3, "b", None, MANUAL),
        [YESTERDAY],
        Action.UPDATE,
        CONFIRMED,
        [],
    ),
    "a hand's twin": (None, seen(2, "c", 3), [seen(3, "c", None, MANUAL)], Action.STORE, DOUBTFUL, []),
    "conflict": (seen(3, "c", 3), seen(3, "x", None, MANUAL), [], Action.CONFLICT, CONFIRMED, []),
}


@pytest.mark.parametrize("case", CASES)
def test_which_board_stands(case):
    stored, new, others, action, trust, doubted = CASES[case]
    decision = decide(stored, new, others)
    assert (decision.action, (decision.board.is_confirmed, decision.board.is_doubtful)) == (action, trust)
    assert [day.day for day in decision.doubted_days] == doubted
