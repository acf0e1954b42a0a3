"""A small paper's site, which changes from day to day under a visitor whose browser keeps its pages."""

import os
import time
from datetime import timedelta

from tests.support.visitor import StaticFiles

COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


class CachedFiles(StaticFiles):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=7200")
        super().end_headers()


class Paper:
    """The visitor's clock shows the program's time."""

    def __init__(self, program, frozen, visitor, folder):
        self.run = program.run
        self.json = program.json
        self.frozen = frozen
        self.visitor = visitor
        self.folder = folder
        self.stamps = iter(range(int(time.time()) - 1000, int(time.time())))
        self.wait(timedelta(0))

    @property
    def today(self):
        return self.frozen.now.date()

    def export(self):
        self.run("export", "site", self.folder)
        stamp = next(self.stamps)  # the host tells a changed file by whole seconds
        for path in self.folder.rglob("*"):
            os.utime(path, (stamp, stamp))

    def wait(self, duration):
        self.frozen.now += duration
        self.visitor.set_clock(self.frozen.now)

    def next_day(self):
        self.wait(timedelta(1))
        self.export()

    def words(self, day=None):
        """Give a Bee's answers, the best first."""
        answers = self.json("bee", "daily", day or self.today)["answers"]
        return [answer["word"] for answer in sorted(answers, key=lambda answer: -answer["points"])]


def statistics(visitor, page="bee/calendar.html"):
    """Give the calendar's figures by their names, once it has the site's latest news."""
    visitor.open(page)
    script = """return [...document.querySelectorAll(".statistics dl > div")]
        .map((figure) => [figure.firstChild.textContent, figure.lastChild.textContent])"""
    return dict(visitor.wait_for(lambda: visitor.run(script)))


def labels(visitor):
    """Give what the open calendar says of each day that has a result."""
    script = """return [...document.querySelectorAll("a[data-game]")]
        .map((link) => [link.dataset.day, link.querySelector("small").textContent])"""
    return {day: label for day, label in visitor.run(script) if label}
