"""A polite HTTP client: it says who it is, gives up in time, and waits when it is told to."""

import logging
import os
import ssl
import threading
import time
from concurrent.futures import Future, wait
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
import socksio
import tenacity

from archive.text import MEGABYTE
from jobs.runtime import clock
from jobs.runtime.patience import NotFoundError, Patience, TransientError, WebError

log = logging.getLogger(__name__)

USER_AGENT = f"puzzle-archive/{version('puzzle-archive')} (a personal archive of word puzzles)"
_POLL_SECONDS = 0.05
LONGEST_WAIT_SECONDS = 60
_LONGEST_RETRY_AFTER = timedelta(days=30).total_seconds()


def get(url: str, limit: int, patience: Patience, transcript: bytearray | None = None) -> bytes:
    """The body at `url`, if it has at most `limit` bytes.

    A `transcript` receives the reply as it arrives, also that of an error: status, headers and body.
    """

    def is_worth_retrying(error: BaseException) -> bool:
        return isinstance(error, TransientError) and error.retry_after <= LONGEST_WAIT_SECONDS

    def pause(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        assert isinstance(error, TransientError)
        return max(error.retry_after, patience.pause * 2.0 ** (state.attempt_number - 1))

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(is_worth_retrying),
        stop=tenacity.stop_after_attempt(patience.tries),
        wait=pause,
        sleep=clock.sleep,
        reraise=True,
    )
    proxy = _proxy_for(url)
    try:
        return retrying(_get_once, url, proxy, limit, patience.timeout, transcript)
    except WebError:
        entries = getproxies().get("no", "").split(",")
        if proxy and (unread := [entry.strip() for entry in entries if "/" in entry or "*" in entry]):
            log.warning(
                "The request went through the proxy. NO_PROXY takes only names and addresses, not %s.",
                ", ".join(unread),
            )
        raise


def _get_once(url: str, proxy: str | None, limit: int, timeout: float, transcript: bytearray | None) -> bytes:
    """httpx times each read alone, so a server that drips would hold it for ever. A thread waits instead."""
    reply = Future[bytes]()
    deadline = time.monotonic() + timeout

    def request() -> None:
        try:
            reply.set_result(_request(client, url, limit, transcript))
        except BaseException as error:
            reply.set_exception(error)

    with _client(proxy, timeout) as client:
        threading.Thread(target=request, daemon=True).start()
        while not wait([reply], _POLL_SECONDS).done:
            clock.check_stop()
            if time.monotonic() > deadline:
                raise TransientError(f"it timed out after {timeout:g} s")
    return reply.result()


def _proxy_for(url: str) -> str | None:
    """The proxy is chosen here, since httpx fails on variables that do not even apply to the address."""
    try:
        parts = urlsplit(url)
        proxies = getproxies()
        is_direct = any(map(proxy_bypass, (parts.hostname or "", parts.netloc.rpartition("@")[2])))
    except ValueError:
        raise WebError("the address is not a valid http:// or https:// URL") from None
    proxy = None if is_direct else proxies.get(parts.scheme) or proxies.get("all")
    if not proxy:
        return None
    return proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}"


def _client(proxy: str | None, timeout: float) -> httpx.Client:
    try:
        transport = httpx.HTTPTransport(proxy=proxy, verify=_trust(_certificates()))
    except (ValueError, httpx.InvalidURL):
        raise WebError("the proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is no http or socks5 URL") from None
    except OSError as error:
        raise WebError(f"the certificates of {_certificates()} cannot be read ({error.strerror})") from None
    headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "identity"}
    return httpx.Client(transport=transport, headers=headers, timeout=timeout, follow_redirects=True)


@cache
def _trust(_certificates: str) -> ssl.SSLContext:
    """Reading the certificates takes longer than a request."""
    return httpx.create_ssl_context()


def _request(client: httpx.Client, url: str, limit: int, transcript: bytearray | None) -> bytes:
    try:
        with client.stream("GET", url) as response:
            if transcript is None:
                _check_status(response)
                return _read_body(response, limit)
            transcript += _head(response)
            transcript += (body := _read_body(response, limit))
            _check_status(response)
            return body
    except httpx.TimeoutException:
        raise TransientError(f"it timed out after {client.timeout.read:g} s") from None
    except (httpx.RemoteProtocolError, httpx.ReadError):
        raise TransientError("the reply was cut off") from None
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        raise WebError("the address is not a valid http:// or https:// URL") from None
    except (httpx.HTTPError, socksio.ProtocolError) as error:
        trust = f", trusting {_certificates()}" if _is_about_a_certificate(error) else ""
        raise TransientError(f"the connection failed ({error}){trust}") from None


def _is_about_a_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _certificates() -> str:
    """Where httpx takes the certificates that it trusts."""
    given = [f"{name}={os.environ[name]}" for name in ("SSL_CERT_FILE", "SSL_CERT_DIR") if os.getenv(name)]
    return given[0] if given else "certifi"


def _head(response: httpx.Response) -> bytes:
    """Without cookies, as it is meant for a bug report."""
    headers = [f"{name}: {value}" for name, value in response.headers.items() if name != "set-cookie"]
    return "\n".join([f"HTTP {response.status_code}", *headers, "", ""]).encode()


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


def _read_body(response: httpx.Response, limit: int) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > limit:
            raise WebError(f"the reply is larger than the limit of {limit / MEGABYTE:g} MB")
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
