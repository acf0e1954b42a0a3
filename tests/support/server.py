"""A local HTTP server whose replies a test decides."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(ConnectionError):
            self.server.answer(self)

    def do_POST(self):
        self.do_GET()

    def reply(self, body=b"", status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def serving(answer=None, handler=Handler):
    """Call `answer(request)` for each GET. Yields the base URL."""
    with Server(("127.0.0.1", 0), handler) as server:
        server.answer = answer
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
