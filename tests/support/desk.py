"""Run the desk as its user does, and talk to it as a browser would."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
from bs4 import BeautifulSoup

START = "from jobs.cli.main import main; main()"


@contextmanager
def running_desk(*arguments, db=None, program=(sys.executable, "-c", START), **options):
    command = [*program, *(["--db", db] if db else []), "desk", "--port", 0, "--no-browser", *arguments]
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:"), "The desk did not start."
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as client:
                yield Client(address, client)
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0


class Client:
    def __init__(self, address, client):
        self.address = address
        self.origin = f"http://{urlsplit(address).netloc}"
        self.http = client
        client.base_url = self.origin
        client.get(address).raise_for_status()

    def page(self, path):
        return self._finished(self.http.get(path))

    def send(self, page, name, files=None, **typed):
        """Submit the page's form of that name, with what it holds and what is typed."""
        form = page.find("form", {"data-name": name})
        values = {}
        for field in form.select("input[name]:not([type=file]), textarea, select"):
            if field.get("type") != "checkbox" or field.has_attr("checked"):
                values.setdefault(field["name"], []).append(_value_of(field))
        action = form.get("action", page.path)
        reply = self.http.post(action, data=values | typed, files=files, headers={"Origin": self.origin})
        return self._finished(reply)

    def _finished(self, reply):
        while True:
            page = BeautifulSoup(reply.raise_for_status().text, "html.parser")
            page.path = reply.url.path
            if not page.find("progress"):
                return page
            time.sleep(0.1)
            reply = self.http.get(reply.url)


def _value_of(field):
    if field.name == "select":
        return (field.select_one("[selected]") or field.option)["value"]
    return field.text if field.name == "textarea" else field.get("value", "on")
