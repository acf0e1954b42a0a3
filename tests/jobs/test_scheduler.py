import signal
from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta

import pytest

from archive.dates import days_from
from archive.db import open_for_writing
from jobs import scheduler
from jobs.rounds import Plan
from jobs.runtime import clock
from jobs.runtime.patience import Patience
from jobs.sanalouhos.due_days import MOST_LATE_ATTEMPTS
from jobs.sanalouhos.sources import Host
from jobs.sanalouhos.today import helsinki_today
from tests.support.program import finish, wait_until
from tests.support.stand_in import letters_of

SOLVED = "SELECT letters FROM sanalouhos_boards WHERE solution_count > 0 ORDER BY day"


@pytest.fixture(autouse=True)
def _no_browser(monkeypatch):
    monkeypatch.setenv("PUZZLE_ARCHIVE_CHROMIUM", "/no/chromium")


@pytest.fixture
def drive(finnish, site, frozen):
    """Runs the real scheduler's job at the times that its own trigger gives."""

    def drive(start, days, is_running=lambda elapsed: True):
        frozen.now = start
        plan = Plan(finnish.db, ("sanalouhos",), own={"host": Host(site.url, Patience(pause=0))})
        [job] = scheduler.make_scheduler(plan, lambda: None).get_jobs()
        while frozen.now < start + timedelta(days):
            if is_running(frozen.now - start):
                job.func(*job.args)
            frozen.now = job.trigger.get_next_fire_time(frozen.now, frozen.now)

    return drive


@pytest.mark.parametrize(
    ("start", "what_is_down"),
    [
        (datetime(2027, 3, 26, 22, 30, tzinfo=UTC), "site"),
        (datetime(2027, 10, 29, 21, 30, tzinfo=UTC), "machine"),
    ],
)
@pytest.mark.slow
def test_one_board_a_day_through_daylight_saving_and_an_outage(finnish, site, drive, start, what_is_down):
    def is_running(elapsed):
        is_outage = timedelta(2.4) < elapsed < timedelta(5.4)
        site.api = (lambda request: request.reply(status=403)) if is_outage else None
        return not (is_outage and what_is_down == "machine")

    drive(start, 5.6, is_running)
    days = days_from(start.date() + timedelta(1), helsinki_today())
    assert len(days) == 6
    assert finnish.column(SOLVED) == [letters_of(day) for day in days]
    assert finnish.value("SELECT count(*) FROM sanalouhos_attempts WHERE outcome = 'found'") == 6
    assert finnish.json("status")["missing_days"] == []


@pytest.mark.slow
def test_a_day_without_a_board_is_asked_for_ever_more_rarely_and_then_left(finnish, site, frozen):
    lacking, asked_at = date(2027, 2, 2), []
    site.lacks = {lacking}
    for hours in sorted({*range(9), *(2**n - before for n in range(4, 11) for before in (1, 2))}):
        frozen.now = datetime(2027, 2, 3, 10, tzinfo=UTC) + timedelta(hours=hours)
        site.asked.clear()
        finnish.run("schedule", "--once", "--jobs", "sanalouhos", "--since", lacking, "--pause", 0)
        asked_at += [hours] * site.asked.count(lacking)
    assert asked_at == [2**n - 1 for n in range(MOST_LATE_ATTEMPTS)]


def test_a_failure_stops_no_other_job(finnish, write, tmp_path):
    finnish.run("bee", "build", "--words", write("mine.txt", "megaplex\n"))
    result = finnish.run("schedule", "--once", "--pause", 0, "--grids-up-to", 5, "--answers", "out", status=1)
    assert "The sanalouhos job failed" in result.stderr
    assert [finnish.last_run(job)[0] for job in ("sanalouhos", "bee", "export")] == [
        "failed",
        "succeeded",
        "succeeded",
    ]
    assert finnish.value("SELECT count(*) FROM bee_days") == 7
    assert (tmp_path / "out/aeglmpx.txt").exists()
    assert "failed" in finnish.run("status", status=1).stdout


@pytest.mark.both_databases
def test_a_bee_only_user_never_scrapes_and_exports_only_changes(program, site, write, tmp_path):
    program.run("bee", "build", "--words", write("mine.txt", "megaplex\n"))
    once = ("schedule", "--once", "--jobs", "bee,export", "--answers", "out")
    assert "8 files written" in program.run(*once).stderr
    assert program.run(*once).stderr == ""
    (tmp_path / "out/aeglmpx.txt").unlink()
    assert "1 file written" in program.run(*once).stderr
    assert site.asked == []
    assert program.json("status")["is_healthy"]


@pytest.mark.both_databases
def test_status_fails_when_the_scrape_is_overdue(finnish, site, frozen):
    finnish.run("schedule", "--once", "--jobs", "sanalouhos")
    frozen.now = datetime(2027, 2, 4, 0, 30, tzinfo=UTC)
    assert finnish.json("status")["is_healthy"]
    frozen.now += timedelta(days=1, hours=1)
    text = finnish.run("status", status=1).stdout
    assert "missing: 2027-02-04 to 2027-02-05" in text
    assert "overdue" in text


@pytest.mark.both_databases
@pytest.mark.slow
def test_two_real_schedulers_scrape_once_while_the_bee_is_held_up(finnish, site):
    with open_for_writing(finnish.db).lock("bee"):
        processes = [finnish.start("schedule", "--jobs", "sanalouhos,bee") for _ in range(2)]
        try:
            wait_until(
                lambda: finnish.value("SELECT count(finished_at) FROM job_runs WHERE job = 'sanalouhos'") == 2
            )
        finally:
            for process, number in zip(processes, (signal.SIGTERM, signal.SIGINT), strict=True):
                process.send_signal(number)
        assert all(finish(process)[1].endswith("Stopped.\n") for process in processes)
    assert site.asked == [helsinki_today()]
    assert finnish.column(SOLVED) == [letters_of(helsinki_today())]


def test_a_day_is_not_given_up_for_a_long_outage(finnish, site, frozen):
    once = ("schedule", "--once", "--jobs", "sanalouhos", "--since", "2027-02-02", "--pause", 0)
    failed = "INSERT INTO sanalouhos_attempts (day, source, attempted_at, outcome, message) "
    failed += "VALUES ('2027-02-02', 'api', '2027-02-03 09:00:00.000000', 'failed', '')"
    finnish.execute(*[failed] * MOST_LATE_ATTEMPTS)
    for _ in range(2):
        finnish.run(*once)
    assert site.asked == [date(2027, 2, 3), date(2027, 2, 2)]


def test_the_real_scheduler_exports_after_its_jobs(lone, write, tmp_path):
    lone.run("words", "add", write("mine.txt", "megaplex\n"), "--name", "english")
    process = lone.start("schedule", "--jobs", "bee,export", "--answers", "out")
    try:
        wait_until((tmp_path / "out/ls-7.txt").exists)
    finally:
        process.terminate()
    assert "Picked" in finish(process)[1]


@pytest.mark.parametrize("change", ["exclude", "remove"])
def test_a_round_that_waits_for_the_lock_undoes_no_change(lone, write, monkeypatch, change):
    path, rude = write("mine.txt", "megaplex\ngame\n"), write("rude.txt", "game\n")
    lone.run("bee", "build", "--words", path, "--rules", "print")
    lone.run("bee", "build", "--words", write("other.txt", "tirades\n"))
    held = ExitStack()
    held.enter_context(open_for_writing(lone.db).lock("word-lists"))

    def change_meanwhile(_seconds):
        held.close()
        lone.run("words", *(["remove", "mine"] if change == "remove" else ["add", path, "--exclude", rude]))

    monkeypatch.setattr(clock, "sleep", change_meanwhile)
    lone.run("schedule", "--once", "--jobs", "bee")
    assert set(lone.column("SELECT word FROM words")) == {"tirades"} | (
        {"megaplex"} if change == "exclude" else set()
    )


@pytest.mark.both_databases
def test_idle_rounds_leave_no_rows(program, frozen):
    for _ in range(4):
        program.run("schedule", "--once", "--jobs", "grids", "--grids-up-to", 3)
        frozen.now += timedelta(hours=1)
    assert program.column("SELECT message FROM job_runs ORDER BY id") == [
        "Counted the grids of 3x3.",
        "Nothing to do.",
    ]


@pytest.mark.both_databases
def test_status_fails_when_the_rounds_have_stopped(program, frozen):
    for _ in range(2):
        program.run("schedule", "--once", "--jobs", "grids", "--grids-up-to", 3)
        frozen.now += timedelta(hours=1)
    assert program.json("status")["is_healthy"]
    frozen.now += timedelta(hours=3)
    assert "no round since 2027-02-03 11:00" in program.run("status", status=1).stdout
    program.run("schedule", "--retire")
    assert program.json("status")["is_healthy"]


def test_the_scheduled_answers_follow_the_default_list(lone, write, tmp_path):
    for name, word in (("one", "megaplex"), ("two", "tirades")):
        lone.run("bee", "build", "--words", write(f"{name}.txt", word))
        lone.run("words", "default", name)
        lone.run("schedule", "--once", "--jobs", "export", "--answers", "out")
    assert {path.read_text().split()[0] for path in tmp_path.glob("out/???????.txt")} == {"tirades"}
