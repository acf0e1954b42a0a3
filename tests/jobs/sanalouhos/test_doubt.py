"""A host that lags, repeats, lies idle and fails leaves no wrong board confirmed."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

from archive.dates import days_from
from archive.db import open_for_writing
from archive.db.migrate import upgrade
from archive.db.opening import locate
from archive.sanalouhos.sightings import API, Sighting
from jobs.runtime import clock
from jobs.runtime.patience import Patience, WebError
from jobs.runtime.runs import Run
from jobs.sanalouhos.due_days import due_days
from jobs.sanalouhos.scrape import Scraper
from jobs.sanalouhos.sources import Host, NoBoardError
from jobs.sanalouhos.today import helsinki_today
from tests.support.stand_in import api_reply, letters_of

TODAY, YESTERDAY = date(2027, 2, 3), date(2027, 2, 2)
FETCH = ("sanalouhos", "fetch", "--pause", 0)
BOARDS = "SELECT letters, is_confirmed FROM sanalouhos_boards ORDER BY day"

pytestmark = pytest.mark.usefixtures("frozen")


@pytest.mark.both_databases
def test_one_board_for_every_date_is_doubted_and_later_corrected(finnish, site, frozen, monkeypatch):
    monkeypatch.setenv("PUZZLE_ARCHIVE_CHROMIUM", "/no/chromium")
    days = days_from(TODAY - timedelta(3), TODAY)
    site.api = lambda request: request.reply(api_reply(letters_of(TODAY)))
    finnish.run(*FETCH, "--since", days[0])
    assert finnish.rows(BOARDS) == [(letters_of(TODAY), False)] * 4
    assert "doubtful: 2027-01-31 to 2027-02-03" in finnish.run("status", status=1).stdout
    assert finnish.json("sanalouhos", "stats")["board_count"] == 0
    site.api = None
    for _ in range(2):
        finnish.run("schedule", "--once", "--jobs", "sanalouhos", "--pause", 0)
        frozen.now += timedelta(hours=1)
    assert finnish.rows(BOARDS) == [(letters_of(day), True) for day in days]


@pytest.mark.usefixtures("_chromium")
def test_a_late_api_does_not_replace_the_pages_board(finnish, site):
    finnish.run("sanalouhos", "add", YESTERDAY, letters_of(YESTERDAY))
    finnish.run(*FETCH, "--source", "browser")
    site.api = lambda request: request.reply(api_reply(letters_of(YESTERDAY)))
    for options in ([], ["--replace"]):
        message = finnish.run(*FETCH, *options).stderr
        assert finnish.rows(BOARDS)[1] == (letters_of(TODAY), False)
        assert "Kept the board" in message


@pytest.mark.usefixtures("_chromium")
def test_the_page_is_read_when_the_api_is_stale(finnish, site):
    finnish.run(*FETCH, "--date", YESTERDAY)
    site.api = lambda request: request.reply(api_reply(letters_of(YESTERDAY)))
    for _ in range(2):
        finnish.run(*FETCH)
    assert (finnish.rows(BOARDS)[1], site.asked.count("page")) == ((letters_of(TODAY), False), 1)


def test_a_dump_is_judged_too_and_a_hand_vouches(finnish, write, tmp_path):
    one, two = letters_of(TODAY), letters_of(YESTERDAY)
    rows = [(1, one, True), (2, one, True), (3, two, True), (4, two, False)]
    text = "".join(f"2024-05-0{day},{letters},api,{trust}\n" for day, letters, trust in rows)
    finnish.run("sanalouhos", "load", write("boards.csv", "day,letters,source,is_confirmed\n" + text))
    assert finnish.json("status")["doubtful_days"] == ["2024-05-01", "2024-05-02", "2024-05-04"]
    assert finnish.json("sanalouhos", "add", "2024-05-02", one)["is_confirmed"]
    finnish.run("export", "answers", "out", "--puzzle", "sanalouhos")
    assert ["Doubtful" in (tmp_path / f"out/2024-05-0{n}.txt").read_text() for n in (1, 2)] == [True, False]


@pytest.mark.both_databases
def test_the_migration_judges_stored_boards(program):
    with locate(program.db, writable=True).migrating() as connection:
        upgrade(connection, "0004")
    row = "INSERT INTO sanalouhos_days VALUES ('2024-05-0{}', '{}', '{}', true, '', '2024-05-0{} 10:00:00')"
    boards = [
        (1, "a", "api", 1),
        (2, "a", "api", 2),
        (3, "b", "api", 4),
        (4, "b", "api", 4),
        (5, "b", "manual", 5),
    ]
    program.execute(*(row.format(day, letter * 30, source, seen) for day, letter, source, seen in boards))
    program.run("upgrade")
    assert [bool(trust) for _, trust in program.rows(BOARDS)] == [True, False, False, False, True]


class MoodyHost:
    """Every wrong board that it gives is some day's since the first, as no rule could know any other."""

    MOODS = ("well", "well", "lagging", "repeating", "idle", "gone", "down")

    def __init__(self, first):
        self.first, self.mood, self.since = first, "well", first

    def look(self, _source, _host, day):
        today = helsinki_today()
        if self.mood == "down":
            raise WebError("it is down")
        if self.mood == "gone":
            raise NoBoardError("it has no board")
        shown = {
            "lagging": min(day, today - timedelta(1)),
            "repeating": self.since,
            "idle": min(day, self.since),
        }
        letters = letters_of(max(shown.get(self.mood, day), self.first))
        return Sighting(day, letters, API, True, seen_at=clock.now())


@pytest.mark.parametrize(
    ("seed", "day_count"), [(0, 40), *(pytest.param(seed, 750, marks=pytest.mark.slow) for seed in (1, 2))]
)
def test_years_of_a_moody_host(lone, frozen, monkeypatch, seed, day_count):
    rng, archive, first = random.Random(seed), open_for_writing(lone.db), helsinki_today()
    moody = MoodyHost(first)
    monkeypatch.setattr("jobs.sanalouhos.scrape.look", moody.look)

    def make_round(hours):
        scraper = Scraper(archive, Run(), Host("http://127.0.0.1:1", Patience(pause=0)), API)
        scraper.scrape(due_days(archive, first), may_lack_past_days=True)
        frozen.now += timedelta(hours=hours)
        rows = lone.rows("SELECT day, letters, is_confirmed FROM sanalouhos_boards")
        return {date.fromisoformat(day): (letters, bool(trust)) for day, letters, trust in rows}

    sound = {}
    while frozen.now < datetime(2027, 2, 3, tzinfo=UTC) + timedelta(day_count):
        for hours in rng.choices([1, 7, 24, 50], k=rng.choice([1, 3, 12])):
            today, boards = helsinki_today(), make_round(hours)
            confirmed = [letters for letters, is_confirmed in boards.values() if is_confirmed]
            assert len(set(confirmed)) == len(confirmed)
            assert sound.items() <= {day: letters for day, (letters, _) in boards.items()}.items()
            if moody.mood == "well" and boards[today][0] == letters_of(today):
                sound[today] = letters_of(today)
        if moody.mood != "well" and rng.random() < 0.3:
            moody.mood = "well"
            for hours in (25, 25, 1, 25, 1, 25):
                today, boards = helsinki_today(), make_round(hours)
            assert boards == {day: (letters_of(day), True) for day in days_from(first, today)}
        moody.mood, moody.since = rng.choice(moody.MOODS), helsinki_today()
