"""Put the desk's pages together, and serve them on this machine."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import NamedTuple

from flask import Flask, Response, render_template, request
from jinja2 import StrictUndefined
from waitress.server import BaseWSGIServer, create_server
from werkzeug.exceptions import HTTPException

from archive.errors import ArchiveError
from archive.levels import LEVELS
from archive.text import MEGABYTE
from jobs.desk import context
from jobs.desk.changes import changes
from jobs.desk.guards import Guards
from jobs.desk.pages import pages
from jobs.desk.printing import printing
from jobs.desk.settings import settings
from jobs.desk.tasks import Tasks
from jobs.desk.workplace import Workplace
from jobs.runtime import clock

LARGEST_FORM = 32 * MEGABYTE
"""Each file in it has its command's own limit besides."""


class Served(NamedTuple):
    server: BaseWSGIServer
    guards: Guards
    port: int

    def address(self, token: str) -> str:
        return f"http://127.0.0.1:{self.port}/?token={token}"


@contextmanager
def listening(workplace: Workplace, port: int) -> Iterator[Served]:
    """The caller runs the server. At the end, a change that is under way stops as it would at Ctrl-C."""
    guards = Guards()
    desk = context.Desk(workplace, Tasks(workplace))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a month's pictures always queue
    listener = socket.create_server(("127.0.0.1", port))
    server = create_server(_app_of(desk, guards), sockets=[listener], ident=None)
    assert isinstance(server, BaseWSGIServer)
    try:
        yield Served(server, guards, listener.getsockname()[1])
    finally:
        clock.stopping.set()
        desk.tasks.finish()
        clock.stopping.clear()
        server.close()


def _app_of(desk: context.Desk, guards: Guards) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_FORM, MAX_FORM_MEMORY_SIZE=LARGEST_FORM)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.extensions["desk"] = desk
    guards.protect(app)
    app.context_processor(_for_every_page)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(ArchiveError, _trouble)
    for blueprint in (pages, changes, settings, printing):
        app.register_blueprint(blueprint)
    return app


def _for_every_page() -> dict[str, object]:
    desk = context.desk()
    language = context.language()
    with context.reading() as connection:
        titles = context.titles(connection)
    return {
        "_": language.gettext,
        "ngettext": language.ngettext,
        "language": language,
        "look": context.look(),
        "titles": titles,
        "levels": LEVELS,
        "task": desk.tasks.find(request.args.get("task", "")),
        "can_publish": desk.workplace.site_folder is not None,
    }


def _refusal(error: HTTPException) -> tuple[str, int]:
    page = render_template("refusal.html", status=error.code, largest=LARGEST_FORM // MEGABYTE)
    return page, error.code or HTTPStatus.BAD_REQUEST


def _trouble(error: ArchiveError) -> Response:
    """The archive may not be readable, so this needs none of it."""
    return Response(f"{error}\n", HTTPStatus.CONFLICT, mimetype="text/plain")
