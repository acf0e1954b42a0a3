from datetime import UTC, date, datetime

import pytest

from archive.errors import InputError
from jobs.sanalouhos import dump
from tests.support.stand_in import letters_of

DAYS = [date(2024, 5, 11), date(2024, 5, 13)]
A, B = map(letters_of, DAYS)
CLEAN = f"day,letters,source,is_confirmed\n2024-05-11,{A},api,true\n2024-05-13,{B},browser,false\n"

SAVED = {
    "Finnish Excel": (
        f"day;letters;source;is_confirmed\r\n11.5.2024;{A};api;TOSI\r\n13.5.2024;{B};browser;EPÄTOSI\r\n"
    ).encode("cp1252"),
    "American Excel": CLEAN.replace("2024-05-11", "5/11/2024")
    .replace("2024-05-13", "5/13/24")
    .upper()
    .encode("utf-8-sig"),
    "British Excel": CLEAN.replace("2024-05-11", "11/05/2024").replace("2024-05-13", "13/05/2024 00:00"),
    "named months and serials": CLEAN.replace("2024-05-11", "11-May-24").replace("2024-05-13", "45425"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "title and gaps": "My boards,,,\n,,,\n" + CLEAN.replace("\n", ",\n\n"),
    "other columns": f'Letters,Note,Day,Source\n"{A}","a, b",2024-05-11,api\n{B},,2024-05-13,browser',
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_dump_reads_like_a_clean_one(write, form):
    boards = [
        (b.day, b.letters, b.source, b.is_confirmed) for b in dump.load(write("boards.csv", SAVED[form]))
    ]
    assert boards == [(DAYS[0], A, "api", True), (DAYS[1], B, "browser", False)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"day,letters\n5/11/2024,{A}", "line 2: .*--date-order"),
        (f"day,letters\n2024-05-11,{A}\n2024-05-11,{B}", "line 3: .*another board"),
        (f"day,letters\n2024-05-11,{A[1:]}", "line 2: .*has 29"),
        (f"day,letters\n2024-02-30,{A}", "not a day"),
        (f"2024-05-11,{A}\nday,letters\n", "needs a heading"),
    ],
)
def test_a_bad_dump_names_the_line(text, cause):
    with pytest.raises(InputError, match=cause):
        dump.parse(text, "boards.csv")


def test_the_date_order_can_be_given():
    assert dump.parse(f"day,letters\n5/11/2024,{A}", "", "dmy")[0].day == date(2024, 11, 5)


def test_load_and_dump(finnish, write):
    path = write("boards.csv", CLEAN)
    assert "which the archive lacks" in finnish.error("sanalouhos", "dump", path)
    for _ in range(2):
        assert all(board["solution_count"] for board in finnish.json("sanalouhos", "load", path))
    finnish.run("sanalouhos", "dump", path)
    assert finnish.run("sanalouhos", "dump").stdout == path.read_text() == CLEAN
    assert "--replace" in finnish.error("sanalouhos", "load", write("other.csv", CLEAN.replace(A, B)))
    assert "which the archive lacks" in finnish.error("sanalouhos", "dump", "other.csv")
    finnish.run("sanalouhos", "move", "2024-05-11", "2024-05-12", "--replace")
    finnish.run("sanalouhos", "dump", path)
    assert path.read_text() == CLEAN.replace("05-11", "05-12")


def test_the_scheduler_asks_for_the_days_missed_since_the_dump(finnish, write, site, frozen):
    frozen.now = datetime(2024, 5, 15, 10, tzinfo=UTC)
    site.lacks = {date(2024, 5, 14)}
    finnish.run("sanalouhos", "load", write("boards.csv", CLEAN))
    finnish.run("schedule", "--once", "--jobs", "sanalouhos", "--pause", 0)
    assert site.asked == [date(2024, 5, day) for day in (15, 14, 13, 12)]
    assert finnish.json("status")["missing_days"] == ["2024-05-14"]
