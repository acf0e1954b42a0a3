"""Make the README's pictures: `python scripts/screenshots.py [KOTUS_FILE]`. Needs Chromium and its driver.

Without a file, the Kotus list is downloaded.
"""

import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium.webdriver.support.wait import WebDriverWait

from jobs.sanalouhos.sources.chromium import chromium

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
DAY, BOARD = "2024-05-11", "hautortaaoaveliaatratvavlaatti"
PUZZLE, PLAYED = "tacilno", ["coat", "total", "action", "location"]


def export_site(folder: Path, kotus: str) -> None:
    program = [Path(sys.executable).with_name("puzzle-archive"), "--db", folder / "puzzles.db"]
    for command in (
        ["bee", "build"],
        ["words", "add", kotus, "--name", "kotus"],
        ["sanalouhos", "add", DAY, BOARD],
        ["bee", "set", DAY, PUZZLE],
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

        driver.get(f"{url}/bee/{DAY}.html")
        guess = driver.find_element("id", "guess")
        WebDriverWait(driver, 10).until(lambda _: guess.is_displayed())
        guess.send_keys("\n".join([*PLAYED, ""]))
        driver.execute_script("scrollTo(0, 0)")
        save("bee.png", 660, "light")

        driver.get(f"{url}/sanalouhos/{DAY}.html")
        cells = driver.find_elements("css selector", "#board button")
        for cell in (1, 2, 3, 4, 4):
            cells[cell].click()
        for _ in range(2):
            driver.find_element("id", "next-hint").click()
            time.sleep(1)  # or it counts as a double tap
        driver.execute_script("scrollTo(0, 0)")
        save("sanalouhos.png", 720, "dark")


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
