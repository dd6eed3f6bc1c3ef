"""Polite calls to the Action API: one at a time, paced, signed, and retried a few times."""

import re
import threading
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from time import monotonic, sleep
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode, urlsplit

import msgspec

from linkeddocred import __version__
from linkeddocred.errors import LdrError, Unreachable
from linkeddocred.wiki.live.replies import Reply

if TYPE_CHECKING:
    import requests

ATTEMPTS = 4
FAILURES_IN_A_ROW = 5
"""After this many failed requests the wiki is down, and not just one of its pages."""
TIMEOUT = (4.0, 60.0)
"""Seconds to connect, and seconds of silence."""
INTERVAL = 0.31
"""Wikimedia allows 200 requests a minute."""
SLOW, PAUSE = 1.0, 5.0
"""Its robot policy asks for this pause after a slow call, and after being told to slow down."""
LONGEST_WAIT = 600.0
LONGEST_GET = 2000

_LOOPBACK = re.compile(r"localhost|::1|127(?:\.\d+){3}")
_BUSY = re.compile(r"maxlag|ratelimited|readonly|cirrussearch-.*(?:busy|backend).*|internal_api.*")
_DENIED = ("readapidenied", "permissiondenied", "blocked")
_WAY_OUT = (
    "What was fetched is kept, so run the same command again later, or pass a local dump or a "
    "folder of saved pages with --wiki."
)


class Rejected(Unreachable):
    """The API understood the request and answered with an error."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class _Setback(Exception):
    """One attempt failed in a way that the next may not."""

    def __init__(self, cause: str, wait: float = 0.0, *, connected: bool = True) -> None:
        super().__init__(cause)
        self.wait, self.connected = wait, connected


class Client:
    def __init__(self, endpoint: str, contact: str | None) -> None:
        self.endpoint = endpoint
        self.requests = 0
        self._contact = " ".join((contact or "").split())
        self._is_local = bool(_LOOPBACK.fullmatch(urlsplit(endpoint).hostname or ""))
        self._turn = threading.Lock()
        self._not_before = 0.0
        self._has_answered = False
        self._failures = 0

    def query(self, **parameters: str | int) -> Reply:
        return self.call(self.endpoint, action="query", maxlag=5, **parameters)

    def call(self, address: str, **parameters: str | int) -> Reply:
        """Other addresses share this wiki's pace, since Wikimedia counts its wikis together."""
        if not self._contact:
            raise LdrError(
                f"{address} must be asked, and a wiki's operators need a way to reach whoever "
                "asks. Give your e-mail address or web page with --contact, or set `contact` in "
                "ldr.toml."
            )
        form = urlencode({**parameters, "format": "json", "formatversion": 2})
        with self._turn:
            for attempt in range(ATTEMPTS):
                try:
                    return self._attempt(address, form)
                except _Setback as setback:
                    self._back_off(address, setback, attempt)
                    cause = str(setback)
            self._failures += 1
            if self._failures >= FAILURES_IN_A_ROW:
                raise LdrError(f"{address} keeps failing ({cause}). {_WAY_OUT}")
            raise Unreachable(f"{address} failed {ATTEMPTS} times ({cause}). Run again later.")

    def _back_off(self, address: str, setback: _Setback, attempt: int) -> None:
        if not setback.connected and attempt == (ATTEMPTS - 1 if self._has_answered else 1):
            raise LdrError(f"{address} could not be reached ({setback}). {_WAY_OUT}") from None
        if setback.wait > LONGEST_WAIT:
            raise LdrError(
                f"{address} asks for a pause of {setback.wait / 60:.0f} minutes ({setback}). "
                + _WAY_OUT
            ) from None
        growing = 2.0**attempt if attempt < ATTEMPTS - 1 else 0.0
        self._not_before = max(self._not_before, monotonic() + max(setback.wait, growing))

    def _attempt(self, address: str, form: str) -> Reply:
        response = self._send(address, form)
        status = response.status_code
        if status in (408, 429) or status >= 500:
            raise _Setback(f"HTTP {status}", _retry_after(response, PAUSE if status == 429 else 0))
        if status in (401, 403):
            raise _denied(address, f"HTTP {status}")
        if response.is_redirect:
            elsewhere = response.headers["Location"].partition("?")[0]
            raise _no_api(address, f"it forwards to {elsewhere!r}")
        reply = self._decoded(address, response)
        self._has_answered = True
        if reply.error and _BUSY.fullmatch(reply.error.code):
            raise _Setback(reply.error.code, _retry_after(response, PAUSE))
        if reply.search_timed_out:
            raise _Setback("the search timed out", PAUSE)
        self._failures = 0
        if reply.error is None:
            return reply
        if reply.error.code in _DENIED:
            raise _denied(address, reply.error.code)
        raise Rejected(f"{address} answered {reply.error.info!r}.", reply.error.code)

    def _send(self, address: str, form: str) -> "requests.Response":
        import requests

        if (wait := self._not_before - monotonic()) > 0:
            sleep(wait)
        self.requests += 1
        is_long = len(form) > LONGEST_GET
        started = monotonic()
        try:
            return self._session.request(
                "POST" if is_long else "GET",
                address if is_long else f"{address}?{form}",
                data=form if is_long else None,
                headers={"Content-Type": "application/x-www-form-urlencoded"} if is_long else None,
                timeout=TIMEOUT,
                allow_redirects=False,
            )
        except requests.RequestException as error:
            raise _setback(error) from None
        finally:
            ended = monotonic()
            paced = ended + PAUSE if ended - started > SLOW else started + INTERVAL
            self._not_before = 0.0 if self._is_local else paced

    def _decoded(self, address: str, response: "requests.Response") -> Reply:
        try:
            reply = msgspec.json.decode(response.content, type=Reply)
            # A few errors come with a status of their own.
            if reply.error or (response.ok and reply != Reply()):
                return reply
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            if response.ok and "json" in response.headers.get("Content-Type", ""):
                raise _Setback("the reply was cut off or damaged") from None
        cause = "the reply is not the API's" if response.ok else f"HTTP {response.status_code}"
        raise _Setback(cause) if self._has_answered else _no_api(address, cause)

    @cached_property
    def _session(self) -> "requests.Session":
        import requests

        session = requests.Session()
        session.trust_env = not self._is_local
        contact = quote(self._contact, safe=" @:/;,+=?&#%<>'")
        session.headers["User-Agent"] = (
            f"linkeddocred/{__version__} ({contact}) {requests.utils.default_user_agent()}"
        )
        session.headers["Accept-Encoding"] = "gzip"
        return session


def _setback(error: "requests.RequestException") -> _Setback:
    import requests
    from urllib3.exceptions import MaxRetryError

    if isinstance(error, requests.exceptions.SSLError):
        return _Setback("no secure connection", connected=False)
    if isinstance(error, requests.exceptions.InvalidURL):
        return _Setback("not a valid address", connected=False)
    # Only a failure to connect is wrapped like this, whether in the name, the proxy or the port.
    if error.args and isinstance(error.args[0], MaxRetryError):
        return _Setback("no connection", connected=False)
    timed_out = isinstance(error, requests.Timeout)
    return _Setback("no reply in time" if timed_out else "the reply was cut off")


def _retry_after(response: "requests.Response", otherwise: float) -> float:
    value = response.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", value):
        return float(value)
    try:
        when = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return otherwise
    return (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


def _denied(address: str, cause: str) -> LdrError:
    return LdrError(
        f"{address} refuses access ({cause}). Check that the wiki is public and that the contact "
        f"is a real one. {_WAY_OUT}"
    )


def _no_api(address: str, cause: str) -> LdrError:
    return LdrError(
        f"{address} is not a MediaWiki API ({cause}). Give --wiki the address that ends in "
        "api.php, which the wiki's Special:Version page shows, or a local dump."
    )
