"""Fetch one address into one file, going on from wherever an earlier try stopped."""

import re
import time
from pathlib import Path
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from linkeddocred import __version__
from linkeddocred.progress import Progress

TRIES = 5
"""In a row, without getting further than before."""
_LONGEST_WAIT_SECONDS = 60
_TIMEOUT_SECONDS = (4, 30)
_CHUNK_BYTES = 1 << 16


class Failed(Exception):
    """Why there is no file. The caller knows what the user can do about it."""


class _Again(Failed):
    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


def shown(url: str) -> str:
    """The address without the password that a mirror's may hold."""
    return re.sub(r"^(\w+://)?[^/]*@", r"\1", url)


def discard(part: Path) -> None:
    part.unlink(missing_ok=True)
    _version_file(part).unlink(missing_ok=True)


def fetch(url: str, part: Path, step: str, progress: Progress) -> None:
    """Make `part` the whole body. After a failure it holds what can be resumed."""
    furthest, failures, reached = _size(part), 0, False
    while True:
        try:
            with _request(url, part, reached) as reply:
                reached = True
                return _receive(reply, part, step, progress)
        except _Again as again:
            failures = 0 if _size(part) > furthest else failures + 1
            furthest = max(furthest, _size(part))
            if failures >= TRIES or again.wait > _LONGEST_WAIT_SECONDS:
                raise
            time.sleep(max(again.wait, 2**failures / 4))


def _size(part: Path) -> int:
    return part.stat().st_size if part.exists() else 0


def _version_file(part: Path) -> Path:
    """Holds what the server called the version that `part` is the start of."""
    return part.with_suffix(".version")


def _request(url: str, part: Path, reached: bool) -> requests.Response:
    headers = {"User-Agent": f"linkeddocred/{__version__}", "Accept-Encoding": "identity"}
    if _size(part) and _version_file(part).exists() and (tag := _version_file(part).read_bytes()):
        headers |= {"Range": f"bytes={_size(part)}-", "If-Range": tag.decode("latin-1")}
    try:
        return requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS)
    except requests.exceptions.SSLError:
        raise Failed(
            "no secure connection could be made (REQUESTS_CA_BUNDLE names certificates to trust)"
        ) from None
    except (requests.ConnectionError, requests.Timeout):
        # Someone who is offline should hear so at once.
        cause = f"{urlsplit(url).hostname} cannot be reached"
        raise (_Again if reached else Failed)(cause) from None
    except requests.TooManyRedirects:
        raise Failed("it redirects without end") from None
    except (requests.RequestException, ValueError):
        raise Failed("it is not an http or https address (see LDR_MIRROR)") from None


def _receive(reply: requests.Response, part: Path, step: str, progress: Progress) -> None:
    status, headers = reply.status_code, reply.headers
    answered = f"the server answered {status}"
    if status in (408, 429) or status >= 500:
        raise _Again(answered, _retry_after(reply))
    if status == 416 and headers.get("Content-Range") == f"bytes */{_size(part)}" and _size(part):
        return
    if status not in (200, 206, 416):
        raise Failed(answered)
    # An encoded body is stored decoded, so the file's offsets are not the server's.
    plain = headers.get("Content-Encoding", "identity").lower() == "identity"
    if status == 200:
        length = headers.get("Content-Length", "")
        total = int(length) if plain and length.isdecimal() else None
        discard(part)
        _version_file(part).write_bytes(_version(reply) if plain else b"")
    else:
        rest = re.fullmatch(rf"bytes {_size(part)}-\d+/(\d+)", headers.get("Content-Range", ""))
        asked = reply.request.headers.get("If-Range")
        # Some servers honour Range and ignore If-Range.
        if not (rest and plain and _version(reply).decode("latin-1") in (asked, "")):
            discard(part)
            raise _Again("the server could not resume")
        total = int(rest[1])
    with part.open("ab") as file, progress(step, total and total - _size(part)) as advance:
        try:
            for chunk in reply.iter_content(_CHUNK_BYTES):
                advance(file.write(chunk))
        except requests.RequestException:
            raise _Again("the transfer broke off") from None
    if total is not None and _size(part) != total:
        raise _Again("the transfer broke off")


def _version(reply: requests.Response) -> bytes:
    """If-Range takes a strong entity tag or a date."""
    tag = reply.headers.get("ETag", "W/")
    return (reply.headers.get("Last-Modified", "") if tag.startswith("W/") else tag).encode(
        "latin-1"
    )


def _retry_after(reply: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0
