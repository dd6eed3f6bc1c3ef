"""A loopback relay in front of the real server, which adds faults or TLS."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import requests


@contextmanager
def relay(upstream, fault=lambda request: request.forward(), tls=None):
    """`fault` gets each request, and returns a status and a body."""

    class Request(BaseHTTPRequestHandler):
        def forward(self):
            headers = {name: self.headers[name] for name in ("Accept", "Content-Type")}
            reply = requests.request(
                self.command, upstream + self.path, data=self.body, headers=headers
            )
            return reply.status_code, reply.json() if reply.content else None

        def answer(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body = fault(self)
            text = isinstance(body, str)
            content = (body if text else json.dumps(body)).encode()
            with suppress(ConnectionError):  # The client may have timed out.
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if text else "application/json")
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                if self.command != "HEAD":
                    self.wfile.write(content)

        do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = answer

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Request) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def first(times, path, fault):
    """A fault for the first requests that have `path` in theirs. `.left` counts down."""

    def sometimes(request):
        if path in request.path and sometimes.left > 0:
            sometimes.left -= 1
            return fault(request)
        return request.forward()

    sometimes.left = times
    return sometimes
