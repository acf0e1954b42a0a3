"""A polite HTTP client: it says who it is, gives up in time, and waits when it is told to."""

import time
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx
import tenacity

from archive.errors import ArchiveError
from archive.text import MEGABYTE
from jobs.runtime import clock
from jobs.runtime.patience import Patience

USER_AGENT = f"puzzle-archive/{version('puzzle-archive')} (a personal archive of word puzzles)"
TRIES = 3
LONGEST_WAIT_SECONDS = 60
_LONGEST_RETRY_AFTER = timedelta(days=30).total_seconds()


class WebError(ArchiveError):
    """A request failed."""


class NotFoundError(WebError):
    pass


class TransientError(WebError):
    """A failure that may be gone on the next try."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def get(url: str, limit: int, patience: Patience) -> bytes:
    """The body at `url`, if it has at most `limit` bytes."""

    def is_worth_retrying(error: BaseException) -> bool:
        return isinstance(error, TransientError) and error.retry_after <= LONGEST_WAIT_SECONDS

    def wait(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        assert isinstance(error, TransientError)
        return max(error.retry_after, patience.pause * 2.0 ** (state.attempt_number - 1))

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(is_worth_retrying),
        stop=tenacity.stop_after_attempt(TRIES),
        wait=wait,
        sleep=clock.sleep,
        reraise=True,
    )
    return retrying(_get_once, url, limit, patience.timeout)


def _get_once(url: str, limit: int, timeout: float) -> bytes:
    headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "identity"}
    deadline = time.monotonic() + timeout
    try:
        with httpx.stream("GET", url, headers=headers, timeout=timeout, follow_redirects=True) as response:
            _check_status(response)
            return _read_body(response, limit, deadline)
    except httpx.TimeoutException:
        raise TransientError(f"it timed out after {timeout:g} s") from None
    except (httpx.RemoteProtocolError, httpx.ReadError):
        raise TransientError("the reply was cut off") from None
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        raise WebError("the address is not a valid http:// or https:// URL") from None
    except httpx.HTTPError as error:
        raise TransientError(f"the connection failed ({error})") from None


def _check_status(response: httpx.Response) -> None:
    if response.is_success:
        return
    message = f"the server answered HTTP {response.status_code}"
    if response.status_code == httpx.codes.NOT_FOUND:
        raise NotFoundError(message)
    if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        seconds = _retry_after(response.headers.get("Retry-After", ""))
        raise TransientError(
            f"{message} and asked for a wait of {seconds:.0f} s" if seconds else message, seconds
        )
    raise WebError(message)


def _read_body(response: httpx.Response, limit: int, deadline: float) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > limit:
            raise WebError(f"the reply is larger than the limit of {limit / MEGABYTE:g} MB")
        if time.monotonic() > deadline:  # httpx times each read alone, so a trickle would never end
            raise httpx.ReadTimeout("too slow")
    return bytes(body)


def _retry_after(header: str) -> float:
    """The header holds seconds or a date."""
    try:
        if header.strip().isdecimal():
            seconds = float(header)
        else:
            moment = parsedate_to_datetime(header)
            seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - clock.now()).total_seconds()
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), _LONGEST_RETRY_AFTER)
