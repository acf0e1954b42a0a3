"""Time the desk's pages and a veto, on an archive with ten years of every game."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from pathlib import Path

from archive import games
from benchmarks.measure import Row, timed
from jobs.sanalouhos.today import helsinki_today
from tests.support.desk import running_desk
from tests.support.program import Program

DAYS = 3650


def desk(folder: Path) -> Iterator[Row]:
    program = Program(folder / "puzzles.db")
    for game in games.daily_games():
        program.run(game.name, "plan", "--from", helsinki_today() - timedelta(DAYS - 40), "--days", DAYS)
    yield from at_the_desk(program)


def at_the_desk(program: Program) -> Iterator[Row]:
    day = helsinki_today() + timedelta(5)
    names = [game.name for game in games.daily_games()]
    with running_desk(db=program.db) as client:
        bare, _ = timed(partial(client.http.get, "/static/desk.js"), 5)
        pages = {"the month": "/", "a day's proof": f"/day/{day}", "the settings": "/settings"}
        pages |= {f"playing {name}": f"/play/{day}/{name}/{day}.html" for name in names}
        for what, path in pages.items():
            seconds, reply = timed(partial(client.http.get, path), 5)
            assert reply.is_success
            yield Row(f"The desk: {what}", seconds, "a static file", bare)
        for name in names:
            times = []
            for _ in range(4):
                seconds, page = timed(partial(client.send, client.page(f"/day/{day}"), f"{name}-veto"))
                assert "The day has another puzzle" in page.text
                times.append(seconds)
            yield Row(f"The desk: a veto of {name}, with the page after it", sorted(times[1:])[1])
