"""Stock word lists that are downloaded on first use, and then kept in the user's cache folder."""

import logging
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from archive.errors import ArchiveError, InputError
from archive.words import Recipe, parse_word_list
from archive.words.reader import LARGEST_FILE
from archive.words.stock import StockList
from jobs import web
from jobs.manners import Manners

log = logging.getLogger(__name__)

_MANNERS = Manners(timeout=60, pause=0.5)


def stock_bytes(stock: StockList) -> bytes:
    cached = platformdirs.user_cache_path("puzzle-archive") / f"{stock.name}.txt"
    with suppress(OSError, InputError):  # a missing or damaged copy is fetched again
        return _checked(cached.read_bytes(), stock)
    url = os.environ.get(f"PUZZLE_ARCHIVE_{stock.name.upper()}_URL") or str(stock.url)
    log.info("Downloading the %s word list.", stock.name)
    try:
        data = _checked(web.get(url, LARGEST_FILE, _MANNERS), stock)
    except (web.WebError, InputError) as error:
        raise ArchiveError(
            f"Cannot download {stock.name} from {url}: {str(error).rstrip('.')}.\n"
            f"Get the file another way, then run: puzzle-archive words add FILE --name {stock.name}"
        ) from error
    with suppress(OSError):  # the cache only saves time
        _keep(data, cached)
    return data


def _checked(data: bytes, stock: StockList) -> bytes:
    word_count = len(parse_word_list(data, Recipe(stock.alphabet), "the reply").words)
    if word_count not in stock.expected_words:
        least, most = stock.expected_words.start, stock.expected_words.stop
        raise InputError(f"the reply has {word_count:,} words, where {least:,} to {most:,} were expected")
    return data


def _keep(data: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(data)
        draft.replace(path)
