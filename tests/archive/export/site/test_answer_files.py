"""A browser shows a day's Finnish answer files rightly, although the host names no charset."""

import json

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def shown(player, host):
    (host.root / "favicon.ico").touch()  # a browser asks for it beside any file that is no page

    def shown(suffix):
        player.open(f"fi/sanalouhos/2024-05-11.{suffix}")
        return player("pre").text

    return shown


def test_the_text_file_is_readable(shown):
    text = shown("txt")
    assert text.startswith("K I S S A\nB O N G O\nP Ö L L Ö\n")
    assert "pöllö" in text


def test_the_json_file_keeps_its_letters(shown):
    assert "pöllö" in json.loads(shown("json"))["letters"]
