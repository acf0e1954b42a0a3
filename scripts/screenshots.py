"""Make the README's pictures: `python scripts/screenshots.py [KOTUS_FILE]`. Needs Chromium and its driver.

Without a file, the Kotus list is downloaded.
"""

import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium.webdriver.support.wait import WebDriverWait

from jobs.sanalouhos.sources.chromium import chromium

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
BOARD = ("2024-05-11", "hautortaaoaveliaatratvavlaatti")
PUZZLE, PLAYED = "tacilno", ["coat", "total", "action", "location"]


def export_site(folder: Path, kotus: str) -> None:
    program = [Path(sys.executable).with_name("puzzle-archive"), "--db", folder / "puzzles.db"]
    for command in (
        ["bee", "build"],
        ["words", "add", kotus, "--name", "kotus"],
        ["sanalouhos", "add", *BOARD],
        ["export", "site", folder / "site"],
    ):
        subprocess.run([*program, *command], check=True)


def photograph(url: str) -> None:
    with chromium(url) as driver:

        def save(name: str, height: int, scheme: str) -> None:
            screen = {"width": 900, "height": height, "deviceScaleFactor": 1, "mobile": False}
            driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
            driver.execute_cdp_cmd(
                "Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": scheme}]},
            )
            driver.save_screenshot(PICTURES / name)

        driver.get(f"{url}/bee/index.html#{PUZZLE}")
        guess = driver.find_element("id", "guess")
        WebDriverWait(driver, 10).until(lambda _: guess.is_displayed())
        guess.send_keys("\n".join([*PLAYED, ""]))
        driver.execute_script("scrollTo(0, 0)")
        save("bee.png", 790, "light")

        driver.get(f"{url}/sanalouhos/{BOARD[0]}.html")
        driver.find_element("id", "word").send_keys("auto\n")
        for selector in ["#next-hint"] * 3 + ["#solutions summary"]:
            driver.find_element("css selector", selector).click()
        driver.execute_script("scrollTo(0, 0)")
        save("sanalouhos.png", 940, "dark")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        export_site(Path(folder), sys.argv[1] if sys.argv[1:] else "kotus")
        handler = partial(SimpleHTTPRequestHandler, directory=f"{folder}/site")
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            photograph(f"http://127.0.0.1:{server.server_port}")
            server.shutdown()


if __name__ == "__main__":
    main()
