"""A seeded player on two devices, beside a model of what they have earned."""

import json
import random
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby

import pytest

from tests.support.paper import labels, statistics

pytestmark = pytest.mark.slow

RANKS = ["Seed", "Sprout", "Shoot", "Leaf", "Stem", "Bud", "Flower", "Bunch", "Garden", "Eden"]
GOAL = RANKS.index("Flower")
STEPS = 24
SAVE = """HTMLAnchorElement.prototype.click = () => {};
    return new Promise((done) => {
        URL.createObjectURL = (file) => done(file.text());
        $("#save").click();
    })"""


@dataclass
class Device:
    base: str
    found: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """These are the words by their puzzle's name."""
    ranks: dict[date, int] = field(default_factory=dict)
    won_on: dict[date, date] = field(default_factory=dict)

    def earn(self, day, rank, when):
        self.ranks[day] = max(rank, self.ranks.get(day, 0))
        if rank >= GOAL:
            self.won_on[day] = min(when, self.won_on.get(day, when))

    def take_in(self, other):
        for name, words in other.found.items():
            self.found[name] |= words
        for day, rank in other.ranks.items():
            self.earn(day, rank, other.won_on.get(day))


class Story:
    def __init__(self, visitor, paper, write, seed):
        self.visitor = visitor
        self.paper = paper
        self.write = write
        self.rng = random.Random(seed)
        self.devices = [Device(visitor.base), Device(visitor.base.replace("localhost", "127.0.0.1"))]
        self.days = [paper.today]

    def shown(self, day):
        return self.paper.json("bee", "daily", day)

    def recent_day(self):
        return self.rng.choice([*self.days[-3:], self.days[-1]])

    def open_day(self, day):
        """The browser may have kept an older page, which then loads itself again."""
        self.visitor.open(f"bee/{day}.html")
        listed = json.loads((self.paper.folder / "bee/days.json").read_text())["days"][str(day)]
        script = "return document.readyState === 'complete' && $('#puzzle').dataset.version"
        self.visitor.wait_for(lambda: self.visitor.run(script) == listed["version"])

    def play(self, device):
        day = self.recent_day()
        answers = self.paper.words(day)
        words = self.rng.sample(answers, self.rng.randint(1, len(answers) * 2 // 3))
        self.open_day(day)
        self.visitor.guess(*words)
        device.found[self.shown(day)["name"]] |= set(words)

    def reload(self, _device):
        self.open_day(self.recent_day())
        self.visitor.reload()

    def sleep(self, _device):
        self.paper.next_day()
        self.days.append(self.paper.today)

    def veto(self, _device):
        self.paper.run("bee", "veto", self.recent_day(), "--replace")
        self.paper.export()

    def strike(self, device):
        shown = self.shown(self.recent_day())
        words = sorted(answer["word"] for answer in shown["answers"] if not answer["is_pangram"])
        found = [word for word in words if word in device.found[shown["name"]]]
        self.paper.run("words", "edit", "few", "--drop", self.rng.choice(found or words))
        self.paper.export()

    def bring_progress(self, device):
        [other] = [other for other in self.devices if other is not device]
        self.visitor.base = other.base
        self.visitor.open("progress.html")
        file = self.write("progress.json", self.visitor.run(SAVE))
        self.visitor.base = device.base
        self.visitor.open("progress.html")
        self.visitor("#file").send_keys(str(file))
        self.visitor.see("read from the file")
        device.take_in(other)

    def settle(self, device):
        """A puzzle that has changed may give a better rank for the same words."""
        for day in self.days:
            shown = self.shown(day)
            if found := device.found[shown["name"]]:
                score = sum(answer["points"] for answer in shown["answers"] if answer["word"] in found)
                rank = sum(max(needed, 1) <= score for needed in list(shown["ranks"].values())[1:])
                device.earn(day, rank, self.paper.today)

    def longest_streak(self, device):
        in_time = [device.won_on.get(day, date.max) <= day + timedelta(1) for day in self.days]
        return max((len(list(run)) for is_in_time, run in groupby(in_time) if is_in_time), default=0)

    def check(self, device):
        self.settle(device)
        figures = statistics(self.visitor)
        assert labels(self.visitor) == {str(day): RANKS[rank] for day, rank in device.ranks.items()}
        assert figures["Played"] == str(len(device.ranks))
        assert figures["Goals reached"] == str(len(device.won_on))
        assert figures["Longest streak"] == str(self.longest_streak(device))


@pytest.mark.parametrize("seed", [1, 2])
def test_no_earned_result_ever_falls(visitor, paper, write, seed):
    story = Story(visitor, paper, write, seed)
    kinds = [*[story.play] * 3, story.sleep, story.veto, story.strike, story.reload, story.bring_progress]
    steps = kinds * (STEPS // len(kinds))
    story.rng.shuffle(steps)
    for step in steps:
        device = story.rng.choice(story.devices)
        visitor.base = device.base
        step(device)
        story.check(device)
    assert all(device.won_on for device in story.devices)
