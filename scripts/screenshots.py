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

from jobs.sanalouhos.sources.chromium import chromium
from tests.support.server import serving
from tests.support.visitor import StaticFiles, Visitor

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PHONE, WINDOW, GAP = (360, 700), (900, 660), 16
DAYS = ["2024-05-09", "2024-05-10", "2024-05-11"]
PUZZLE, PLAYED = "tacilno", ["coat", "total", "action", "location"]


def run(folder: Path, *command: str) -> str:
    program = [Path(sys.executable).with_name("puzzle-archive"), "--db", folder / "puzzles.db"]
    return subprocess.run([*program, *command], check=True, stdout=subprocess.PIPE, text=True).stdout


def export_site(folder: Path) -> None:
    run(folder, "bee", "build")
    run(folder, "bee", "set", DAYS[-1], PUZZLE)
    run(folder, "sanalouhos", "make", "--from", DAYS[0], "--count", str(len(DAYS)), "--words", "scowl")
    run(folder, "export", "site", str(folder / "site"))


def solution(folder: Path, day: str) -> list[list[int]]:
    board = json.loads(run(folder, "sanalouhos", "show", day, "--json"))
    return [word["path"] for word in board["solutions"][0]]


def photograph(visitor: Visitor) -> Image.Image:
    visitor.run("scrollTo(0, 0)")
    time.sleep(1)  # until the highlight of the last tap has faded
    return Image.open(io.BytesIO(visitor.driver.get_screenshot_as_png()))


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    step = PHONE[0] + GAP
    picture = Image.new("RGBA", (len(screens) * step - GAP, PHONE[1]))
    for place, screen in enumerate(screens):
        picture.paste(screen, (place * step, 0))
    return picture


def bee_picture(visitor: Visitor) -> Image.Image:
    visitor.resize(*WINDOW)
    visitor.prefer("light")
    visitor.open(f"bee/{DAYS[-1]}.html")
    visitor.guess(*PLAYED)
    return photograph(visitor)


def sanalouhos_picture(visitor: Visitor, paths: list[list[int]]) -> Image.Image:
    visitor.resize(*PHONE)
    visitor.prefer("dark")
    visitor.open(f"sanalouhos/{DAYS[-1]}.html")
    visitor.drag(*paths[:2])
    visitor.tap("#next-hint")
    visitor.tap("#next-hint")
    screens = [photograph(visitor)]
    visitor.drag(*paths[2:])
    screens.append(photograph(visitor))
    visitor.open("sanalouhos/index.html")
    return side_by_side([*screens, photograph(visitor)])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        export_site(folder)
        with serving(handler=partial(StaticFiles, directory=folder / "site")) as url, chromium(url) as driver:
            driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
            visitor = Visitor(driver, f"{url}/")
            bee_picture(visitor).save(PICTURES / "bee.png")
            sanalouhos_picture(visitor, solution(folder, DAYS[-1])).save(PICTURES / "sanalouhos.png")


if __name__ == "__main__":
    main()
