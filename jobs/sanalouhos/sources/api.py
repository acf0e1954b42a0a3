"""The site's JSON API."""

import json
from datetime import date

from archive.errors import InputError
from archive.sanalouhos.sightings import API, Sighting
from archive.text import decode
from jobs.runtime import clock, web
from jobs.runtime.patience import NotFoundError
from jobs.sanalouhos.sources import LARGEST_REPLY, NoBoardError, Site
from jobs.sanalouhos.sources.tiles import join_tiles


def fetch(site: Site, day: date) -> Sighting:
    url = f"{site.url.rstrip('/')}/api/game/{day.day}.{day.month}.{day.year}"
    try:
        reply = web.get(url, LARGEST_REPLY, site.patience)
    except NotFoundError:
        raise NoBoardError("it has no board for that day") from None
    return Sighting(day, parse(decode(reply, "the reply", LARGEST_REPLY)), API, True, reply, clock.now())


def parse(text: str) -> str:
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError):
        kind = (
            "HTML instead of JSON" if text.lstrip().startswith("<") else "not valid JSON, and may be cut off"
        )
        raise InputError(f"the reply is {kind}") from None
    match reply:
        case {"success": False} | {"item": None}:
            raise NoBoardError("it has no board for that day")
        case {"item": {"gameCharArray": list(tiles)}}:
            return join_tiles(tiles)
    raise InputError("the reply has no item.gameCharArray, so the API may have changed")
