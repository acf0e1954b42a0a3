"""The host's JSON API."""

import json
from datetime import date
from urllib.parse import urljoin

from archive.errors import InputError
from jobs.runtime import web
from jobs.runtime.patience import NotFoundError, Patience
from jobs.sanalouhos.sources import LARGEST_REPLY, Evidence, Host, NoBoardError
from jobs.sanalouhos.sources.tiles import join_tiles


def find(host: Host, day: date) -> str:
    return urljoin(host.page, f"api/game/{day.day}.{day.month}.{day.year}")


def fetch(url: str, patience: Patience, evidence: Evidence | None = None) -> bytes:
    transcript = bytearray()
    try:
        return web.get(url, LARGEST_REPLY, patience, None if evidence is None else transcript)
    except NotFoundError:
        raise NoBoardError("it has no board for that day") from None
    finally:
        if evidence is not None and transcript:
            evidence["api.txt"] = bytes(transcript)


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
