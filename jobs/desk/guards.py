"""The desk shows coming days, and any web page can send requests to 127.0.0.1. These guards stand between."""

import secrets
from http import HTTPStatus
from urllib.parse import urlencode, urlsplit

from flask import Flask, Response, request

_OWN_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; font-src 'self' data:; "
        "form-action 'self'; frame-ancestors 'self'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HOW_TO_ENTER = "Open the whole address that the desk printed when it started.\n"


class Guards:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(32)
        self._cookie = f"desk-{secrets.token_hex(4)}"  # cookies ignore the port, and two desks may be open
        self._single_use: set[str] = set()

    def protect(self, app: Flask) -> None:
        app.before_request(self._admit)
        app.after_request(_with_headers)

    def single_use_token(self) -> str:
        """Give a token for a browser's command line, which the machine's other users can read."""
        token = secrets.token_urlsafe(32)
        self._single_use.add(token)
        return token

    def _admit(self) -> Response | None:
        if urlsplit(f"//{request.host}").hostname not in _OWN_NAMES:
            return Response(status=HTTPStatus.FORBIDDEN)
        if request.method == "GET" and self._takes(request.args.get("token", "")):
            return self._let_in()
        if not self._is_the_token(request.cookies.get(self._cookie, "")):
            return Response(_HOW_TO_ENTER, HTTPStatus.FORBIDDEN, mimetype="text/plain")
        if request.method not in ("GET", "HEAD") and request.origin != f"http://{request.host}":
            return Response(status=HTTPStatus.FORBIDDEN)
        return None

    def _takes(self, token: str) -> bool:
        is_single_use = token in self._single_use
        self._single_use.discard(token)
        return is_single_use or self._is_the_token(token)

    def _is_the_token(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(), self.token.encode())

    def _let_in(self) -> Response:
        """Move the token from the address into a cookie."""
        others = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
        address = request.base_url + (f"?{others}" if others else "")
        response = Response(status=HTTPStatus.SEE_OTHER, headers={"Location": address})
        response.set_cookie(self._cookie, self.token, httponly=True, samesite="Lax")
        return response


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
