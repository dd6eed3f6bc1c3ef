"""Stands before the real wiki, records what passes, and makes the faults that it cannot."""

import json
import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl


class Proxy(ThreadingHTTPServer):
    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = port
        self.api = f"http://127.0.0.1:{self.server_port}/api.php"
        self.seen = []
        self.faults = []
        """What to do instead of answering the next requests."""
        self.rule = lambda form: None
        """Gives the fault for a request, if it has one, once `faults` are used up."""
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        form = dict(parse_qsl(self.body.decode() or self.path.partition("?")[2]))
        proxy = self.server
        proxy.seen.append(SimpleNamespace(method=self.command, headers=self.headers, form=form))
        fault = proxy.faults.pop(0) if proxy.faults else proxy.rule(form)
        with suppress(ConnectionError):
            (fault or passed_on)(self)

    do_POST = do_GET

    def real(self):
        connection = HTTPConnection("127.0.0.1", self.server.upstream)
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request(self.command, self.path, self.body, headers)
        with connection.getresponse() as response:
            return response.read()

    def answer(self, code, body, kind="application/json", headers=()):
        self.send_response(code)
        for name, value in {"Content-Type": kind, **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def passed_on(request):
    request.answer(200, request.real())


def status(code, retry_after=None, body=b"You are making too many requests."):
    headers = {"Retry-After": retry_after} if retry_after else {}
    return lambda request: request.answer(code, body, "text/plain", headers)


def reply(content, headers=()):
    return lambda request: request.answer(200, json.dumps(content).encode(), headers=headers)


def error(code, retry_after=None):
    headers = {"Retry-After": retry_after} if retry_after else {}
    return reply({"error": {"code": code, "info": code}}, headers)


def cut_off(request):
    body = request.real()
    request.answer(200, body[: len(body) // 2], headers={"Content-Length": str(len(body))})


def cut_off_unannounced(request):
    body = request.real()
    request.answer(200, body[: len(body) // 2])


def dropped(request):
    request.close_connection = True


def silent(request):
    request.server.closing.wait()
