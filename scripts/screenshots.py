"""Make the manual's pictures: `python -m scripts.screenshots`. Needs Chromium and its driver."""

import io
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from PIL import Image
from selenium.webdriver import Keys

from archive.games import daily_games
from jobs.sanalouhos.sources.chromium import chromium
from tests.support.desk import running_desk
from tests.support.server import serving
from tests.support.visitor import StaticFiles, Visitor

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PHONE = (360, 660)
WINDOW = (1040, 830)
WIDE_WINDOW = (1400, 900)
GAP = 16
MONDAY = "2024-05-06"
SUNDAY = "2024-05-12"
COMING = "2031-03-05"


def run(folder: Path, *command: str) -> str:
    program = [Path(sys.executable).with_name("puzzle-archive"), "--db", folder / "puzzles.db"]
    return subprocess.run([*program, *command], check=True, stdout=subprocess.PIPE, text=True).stdout


def export_site(folder: Path) -> None:
    for game in daily_games():
        run(folder, game.name, "plan", "--from", MONDAY, "--days", "7", "--words", "english", "--seed", "2")
    run(folder, "bee", "set", SUNDAY, "tacilno", "--replace")
    run(folder, "export", "site", str(folder / "site"))


def photograph(visitor: Visitor) -> Image.Image:
    visitor.run("scrollTo(0, 0)")
    time.sleep(3)  # until the confetti and the highlight of the last tap have faded
    return Image.open(io.BytesIO(visitor.driver.get_screenshot_as_png()))


def play(visitor: Visitor, game: str, folder: Path) -> Image.Image:
    """A few moves into the game."""
    day = json.loads((folder / f"site/{game}/{SUNDAY}.json").read_text(encoding="utf-8"))
    visitor.open(f"{game}/{SUNDAY}.html")
    if game == "bee":
        visitor.guess("location", "coat", "total", "action")
    elif game == "sanalouhos":
        visitor.drag(*visitor.run("return board.shortest.slice(0, 3)"))
    elif game == "boggle":
        visitor.press(*(key for word in day["words"][:5] for key in (word, Keys.ENTER)))
    else:
        visitor.press(day["entries"][0]["answer"], day["entries"][1]["answer"])
    return photograph(visitor)


def at_the_desk(visitor: Visitor, folder: Path) -> Image.Image:
    for game in daily_games():
        run(folder, game.name, "plan", "--from", COMING, "--days", "1", "--seed", "2")
    with running_desk("--site", folder / "site", db=folder / "puzzles.db") as desk:
        visitor.resize(*WIDE_WINDOW)
        visitor.driver.get(desk.address)
        visitor.driver.get(f"{desk.origin}/day/{COMING}")
        return photograph(visitor)


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    step = PHONE[0] + GAP
    picture = Image.new("RGBA", (len(screens) * step - GAP, PHONE[1]))
    for place, screen in enumerate(screens):
        picture.paste(screen, (place * step, 0))
    return picture


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        export_site(folder)
        with serving(handler=partial(StaticFiles, directory=folder / "site")) as url, chromium(url) as driver:
            driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
            visitor = Visitor(driver, f"{url}/")
            visitor.resize(*PHONE)
            side_by_side([play(visitor, game.name, folder) for game in daily_games()]).save(
                PICTURES / "games.png"
            )
            visitor.resize(*WINDOW)
            visitor.open("index.html")
            photograph(visitor).save(PICTURES / "home.png")
            at_the_desk(visitor, folder).save(PICTURES / "desk.png")


if __name__ == "__main__":
    main()
