"""Stock word lists that are downloaded on first use, and then kept in the user's cache folder."""

import hashlib
import logging
import os
from contextlib import suppress

from archive.cache import cache_folder
from archive.errors import ArchiveError, InputError
from archive.files import write_file
from archive.words import Recipe, parse_word_list
from archive.words.reader import LARGEST_FILE
from archive.words.stock import StockList
from jobs.runtime import web
from jobs.runtime.patience import Patience, WebError

log = logging.getLogger(__name__)

_PATIENCE = Patience(timeout=60, pause=0.5)


def stock_bytes(stock: StockList) -> bytes:
    """A copy is kept with its digest beside it. One that is missing or damaged is fetched again."""
    copy, digest = (cache_folder() / f"{stock.name}.{suffix}" for suffix in ("txt", "sha256"))
    with suppress(OSError):
        if digest.read_bytes() == _digest(data := copy.read_bytes()):
            return data
    log.info("Downloading the %s word list.", stock.name)
    data = _download(stock)
    with suppress(OSError, ArchiveError):  # the cache only saves time
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_file(copy, data)
        write_file(digest, _digest(data))
    return data


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _download(stock: StockList) -> bytes:
    failures = []
    for url in _addresses(stock):
        try:
            return _checked(web.get(url, LARGEST_FILE, _PATIENCE), stock)
        except (WebError, InputError) as error:
            failures.append(f"Cannot download {stock.name} from {url}: {str(error).rstrip('.')}.\n")
    remedy = f"Get the file another way, then run: puzzle-archive words add FILE --name {stock.name}"
    raise ArchiveError("".join(failures) + remedy)


def _addresses(stock: StockList) -> list[str]:
    """A mirror's address that ends as the first stock one does has the same alternatives."""
    mirror = os.environ.get(f"PUZZLE_ARCHIVE_{stock.name.upper()}_URL") or stock.urls[0]
    base, _, suffix = mirror.rpartition(".")
    suffixes = [url.rpartition(".")[2] for url in stock.urls]
    return [f"{base}.{other}" for other in suffixes] if suffix == suffixes[0] else [mirror]


def _checked(data: bytes, stock: StockList) -> bytes:
    name = "the reply"
    word_count = len(parse_word_list(data, Recipe(stock.alphabet), name).words)
    if word_count not in stock.expected_words:
        least, most = stock.expected_words.start, stock.expected_words.stop
        raise InputError(f"{name} has {word_count:,} words, where {least:,} to {most:,} were expected")
    return data
