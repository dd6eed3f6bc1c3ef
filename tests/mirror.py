"""A download mirror on this machine, which can be told to misbehave."""

import json
import threading
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.kit import doc


def documents(count, *first):
    """A corpus of the size that a named one must have."""
    filler = (doc(f"Filler {n}", f"Filler {{{n}|NUM}} .") for n in range(len(first), count))
    return json.dumps([*first, *filler]).encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        (self.server.faults.pop(0) if self.server.faults else Handler.serve)(self)

    def serve(self, cut=None, ranges=True, if_range=True):
        if (body := self.server.files.get(self.path)) is None:
            return self.reply(404, b"")
        tag = f'"{zlib.crc32(body)}"'
        if not (ranges and self.headers["Range"]) or (if_range and self.headers["If-Range"] != tag):
            return self.reply(200, body, {"ETag": tag}, cut)
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        if start >= len(body):
            return self.reply(416, b"", {"Content-Range": f"bytes */{len(body)}"})
        stretch = f"bytes {start}-{len(body) - 1}/{len(body)}"
        return self.reply(206, body[start:], {"ETag": tag, "Content-Range": stretch}, cut)

    def reply(self, status, body, headers=(), cut=None):
        self.send_response(status)
        for header in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body[:cut])

    def log_message(self, *_):
        pass


class Mirror(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.faults, self.requests = {}, [], []

    def publish(self, download, body):
        self.files[urlsplit(download.url).path] = body


@contextmanager
def mirroring(monkeypatch, cache):
    with Mirror() as server:
        monkeypatch.setenv("LDR_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("LDR_DOWNLOADS", str(cache))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
