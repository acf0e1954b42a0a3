"""A stand-in for the Sanalouhos host, made from what public clients say of it."""

import json
import threading
from datetime import date

ROW_WORDS = ["kissa", "bongo", "pöllö", "hirvi", "kettu", "mäyrä", "ilves"]


def letters_of(day):
    """Six of the seven words, one on each row, in an order that differs from day to day."""
    pool, number, rows = list(ROW_WORDS), day.toordinal(), []
    for _ in range(6):
        number, place = divmod(number, len(pool))
        rows.append(pool.pop(place))
    return "".join(rows)


def api_reply(letters):
    return json.dumps({"success": True, "item": {"id": 7, "gameCharArray": list(letters.upper())}})


def page(letters, layout="buttons"):
    """Draws the board by script, a moment after the start button is clicked."""
    tiles = "".join(
        f'<button id="game-tile-{cell}"><span>{letter}</span></button>'
        if layout == "buttons"
        else f"<div><span>{letter}</span></div>"
        for cell, letter in enumerate(letters.upper())
    )
    if layout != "buttons":
        tiles = f'<div class="game-area-container">{tiles}<button><span>Tarkista</span></button></div>'
    return f"""<!doctype html><meta charset="utf-8">
        <div class="start-prompt"><button class="button">Aloita</button></div>
        <script>document.querySelector(".button").onclick = () => {{
            document.body.replaceChildren();
            setTimeout(() => document.body.innerHTML = {json.dumps(tiles)}, 100);
        }}</script>"""


class StandIn:
    """Set `api` or `page` to a function of the request to make that source misbehave."""

    def __init__(self, today):
        self.today = today
        self.api = self.page = None
        self.lacks = set()
        self.asked = []
        self.agents = set()
        self.closing = threading.Event()
        self.was_waited_out = False

    def __call__(self, request):
        self.agents.add(request.headers["User-Agent"].split("/")[0])
        if request.path == "/":
            self.asked.append("page")
            return self.page(request) if self.page else request.reply(page(letters_of(self.today())))
        if not request.path.startswith("/api/game/") or ".0" in request.path or "/0" in request.path:
            return request.reply(status=404)
        day = date(*map(int, reversed(request.path.rpartition("/")[2].split("."))))
        self.asked.append(day)
        if self.api:
            return self.api(request)
        if day in self.lacks or day > self.today():
            return request.reply(status=404)
        return request.reply(api_reply(letters_of(day)))

    def hang(self, _request):
        self.was_waited_out |= not self.closing.wait(60)
