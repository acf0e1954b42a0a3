"""A person at the exported site."""

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.stand_in import ROW_WORDS

AWKWARD_NAME = '../<script>alert("x")</script>'
BOARD = "".join(ROW_WORDS[:6])
PHONE, DESKTOP = (375, 553), (1280, 800)


def fill(program, folder, words):
    (folder / "finnish.txt").write_text("\n".join([*ROW_WORDS, "kio", "assik"]))
    program.run("words", "add", folder / "finnish.txt", "--name", "kotus")
    program.run("words", "add", words, "--name", AWKWARD_NAME)
    program.run("bee", "plan", "--from", "2024-05-10", "--days", 3, "--words", AWKWARD_NAME)
    program.run("bee", "daily", "2999-01-01")
    for day, letters in (("2024-05-11", BOARD), ("2024-06-01", "x" * 30)):
        program.run("sanalouhos", "add", day, letters)
    for rules in ("cube", "classic"):
        program.run("boggle", "add", "streaedlp" * 3, "--words", AWKWARD_NAME, "--rules", rules)
    for options in ([13], [5, "--by-words"], [5, "--symmetry", "mirror"]):
        program.run("grids", "count", *options)
    rows = (f"(23, 23, '{kind}', '{'8' * 37}', 8e36, 1)" for kind in ("all", "full-size", "no-cheaters"))
    program.execute(f"INSERT INTO grid_counts VALUES {', '.join(rows)}")


class Visitor:
    def __init__(self, program, driver, base):
        self.program, self.driver, self.base = program, driver, base

    def open(self, page):
        self.driver.get("about:blank")
        self.driver.get(self.base + page)  # returns before the styles have loaded
        is_loaded = "return document.readyState === 'complete'"
        WebDriverWait(self.driver, 20, 0.02).until(lambda driver: driver.execute_script(is_loaded))

    def __call__(self, selector):
        return self.driver.find_element("css selector", selector)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def see(self, text, selector="main"):
        WebDriverWait(self.driver, 20, 0.05).until(lambda _: text in self(selector).text)

    def resize(self, width, height):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def act(self):
        return ActionChains(self.driver, duration=0)

    def drag(self, *path):
        cells = self.all("#board button")
        actions = self.act().click_and_hold(cells[path[0]])
        for cell in path[1:]:
            actions.move_to_element(cells[cell])
        actions.release().perform()

    def press(self, *keys):
        """Into whatever has the focus."""
        self.act().send_keys(*keys).perform()

    def is_in_view(self, selector):
        script = (
            "const box = arguments[0].getBoundingClientRect(); return [box.top, innerHeight - box.bottom]"
        )
        return min(self.driver.execute_script(script, self(selector))) >= 0
