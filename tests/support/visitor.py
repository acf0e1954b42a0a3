"""A person at the exported site, in Chromium or WebKit."""

from http.server import SimpleHTTPRequestHandler

from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Chrome
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

PHONE, SMALL_PHONE, SIDEWAYS, DESKTOP = (360, 600), (320, 520), (667, 330), (1280, 800)


class StaticFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Visitor:
    """Chromium is played by touch at a phone's size. WebKit's driver has only a mouse, and no window
    narrower than about 450 pixels."""

    def __init__(self, driver, base):
        self.driver, self.base, self.is_chromium = driver, base, isinstance(driver, Chrome)
        self.pointer, self.reads_how_to_play = "mouse", False
        self.clock = None

    def __call__(self, selector):
        return self.driver.find_element("css selector", selector)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((found) => found.textContent)"
        return self.run(script, selector)

    def wait_for(self, condition, message=""):
        wait = WebDriverWait(self.driver, 9, 0.02, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), message)

    def see(self, text, selector="main"):
        """The page may load itself again meanwhile."""
        script = """const part = document.querySelector(arguments[0]);
            return part?.getClientRects().length ? part.innerText.replace(/[^\\S\\n]+/g, " ") : ''"""
        self.wait_for(lambda: text in self.run(script, selector), f"{selector} never showed {text!r}")

    def open(self, page):
        self.leave(lambda: self.driver.get(self.base + page), by_blank_page="#" in page)

    def reload(self):
        self.leave(self.driver.refresh)

    def follow(self, link):
        self.leave(lambda: self.tap(link))

    def leave(self, go, by_blank_page=False):
        """Waits for the next page. Its clock gains a second at each reading, so no two taps count as one
        double tap, however fast they come."""
        if by_blank_page:
            self.driver.get("about:blank")
        self.run("window.isLeft = true")
        go()
        self.wait_for(lambda: self.run("return !window.isLeft && document.readyState === 'complete'"))
        if not self.reads_how_to_play:
            self.run("document.querySelector('#how')?.close()")
        self.run("let time = 0; performance.now = () => (time += window.isClockHeld ? 0 : 1000)")

    def resize(self, width, height):
        if self.is_chromium:
            is_phone = width < 800
            screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})
            self.pointer = "touch" if is_phone else "mouse"
        elif self.run("return innerHeight") != height:
            self.driver.set_window_size(width, height + self.run("return outerHeight - innerHeight"))
            self.wait_for(lambda: self.run("return innerHeight") == height)

    def prefer(self, theme):
        features = [{"name": "prefers-color-scheme", "value": theme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def set_clock(self, now):
        """In Chromium, for this page and all later ones. None gives back the true time."""
        if self.clock:
            self.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", self.clock)
        self.clock = None
        if now:
            source = f"Date.now = () => {now.timestamp() * 1000}"
            self.clock = self.driver.execute_cdp_cmd(
                "Page.addScriptToEvaluateOnNewDocument", {"source": source}
            )
            self.run(source)

    def stroke(self, *strokes):
        """Each stroke is the elements that one press goes through."""
        self.run("arguments[0].scrollIntoView({ block: 'nearest' })", strokes[0][0])
        actions = ActionBuilder(self.driver, PointerInput(self.pointer, self.pointer), duration=0)
        for first, *others in strokes:
            actions.pointer_action.move_to(first).pointer_down()
            for element in others:
                actions.pointer_action.move_to(element)
            actions.pointer_action.pointer_up()
        actions.perform()

    def tap(self, target):
        """Returns once the page has had its click, which comes a moment after a touch."""
        element = self(target) if isinstance(target, str) else target
        self.run("window.awaitsClick = true; addEventListener('click', () => (awaitsClick = false), true)")
        self.stroke([element])
        self.wait_for(lambda: not self.run("return window.awaitsClick"), f"no click on {target}")

    def tap_twice(self, element):
        self.run("window.isClockHeld = true; window.clicks = 0; onclick = () => void clicks++")
        self.stroke([element], [element])
        self.wait_for(lambda: self.run("return clicks") == 2)
        self.run("window.isClockHeld = false")

    def tap_cells(self, *path):
        cells = self.all("#board button")
        self.stroke(*([cells[cell]] for cell in path))

    def drag(self, *paths):
        cells = self.all("#board button")
        self.stroke(*([cells[cell] for cell in path] for path in paths))

    def press(self, *keys):
        """Into whatever has the focus."""
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def guess(self, *words):
        """Quickly, as a script would."""
        script = "for (const word of arguments) { $('#guess').value = word; $('#enter').click() }"
        self.run(script, *words)

    def store(self, key, value):
        self.run("localStorage.setItem(arguments[0], JSON.stringify(arguments[1]))", key, value)

    def shared(self):
        """The lines that the Share button gives."""
        self.run("navigator.share = async ({ text }) => (window.shared = text)")
        if not self("#share").is_displayed():
            self.tap("#open-result")
        self.tap("#share")
        return self.run("return shared").splitlines()

    def is_in_view(self, selector):
        script = """const { top, left, bottom, right, height } = arguments[0].getBoundingClientRect();
            return height > 0 && Math.min(top, left, innerHeight - bottom, innerWidth - right) > -1"""
        return self.run(script, self(selector))

    def agree(self):
        self.wait_for(self("#agree").is_displayed, "the page never asked")
        self.tap("#agree")

    def unfold(self):
        self.run("document.querySelectorAll('details').forEach((details) => (details.open = true))")
        if any(panel.is_displayed() for panel in self.all(".answers")):
            self.wait_for(lambda: self.all(".answers.told, #question[open]"))
            self.run("document.querySelector('#question[open] #agree')?.click()")
            self.wait_for(lambda: self.all(".answers.told"))
