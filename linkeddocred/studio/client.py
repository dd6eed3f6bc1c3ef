"""The calls to Label Studio's API, with every failure turned into one clear error."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from linkeddocred.errors import LdrError
from linkeddocred.studio import server

try:
    import httpx
    from label_studio_sdk import LabelStudio
    from label_studio_sdk.core.api_error import ApiError
except ModuleNotFoundError as error:
    raise LdrError(
        "push and pull need label-studio-sdk. Install it from the checkout: pip install '.[studio]'"
    ) from error

T = TypeVar("T")

_TIMEOUT = httpx.Timeout(600, connect=10)
_PAGE = 1000
_RETRY = "Run the command again; nothing is lost or sent twice."


class Board(Struct, frozen=True):
    """A Label Studio project."""

    id: int
    description: str | None = None
    label_config: str | None = None
    model_version: str | None = None


class Row(Struct, frozen=True):
    """A task without its content."""

    id: int
    overlap: int
    total_annotations: int
    cancelled_annotations: int
    meta: dict[str, Any] | None = None


_ROW_FIELDS = ",".join(Row.__struct_fields__)


class _Boards(Struct):
    results: list[Board]
    next: str | None = None


class _Rows(Struct):
    tasks: list[Row]
    total: int


class _User(Struct):
    id: int
    email: str


class _Job(Struct):
    id: int | None = msgspec.field(default=None, name="import")
    status: str = ""


class Client:
    def __init__(self, url: str, token: str, http: httpx.Client) -> None:
        self.url, self._http = url, http
        # An import that is repeated after a timeout may be applied twice.
        self._sdk = LabelStudio(  # type: ignore[no-untyped-call]
            base_url=url, api_key=token, httpx_client=http, max_retries=0
        )

    def users(self) -> dict[int, str]:
        return {user.id: user.email for user in self._bulk(list[_User], "GET", "users/")}

    def boards(self) -> Iterator[Board]:
        query = {"include": ",".join(Board.__struct_fields__), "ordering": "id", "page_size": 100}
        for page in count(1):
            found = self._bulk(_Boards, "GET", "projects/", params=query | {"page": page})
            yield from found.results
            if not found.next:
                return

    def create(self, title: str, description: str, config: str, model_version: str) -> Board:
        made = self._sdk.projects.create(
            title=title,
            description=description,
            label_config=config,
            model_version=model_version,
            show_collab_predictions=True,
            sampling="Sequential sampling",
            # By default a skipped task waits for another annotator, and this project has none.
            skip_queue="REQUEUE_FOR_ME",
        )
        return msgspec.convert(made, Board, from_attributes=True)

    def set_config(self, board: int, config: str) -> None:
        """Refused if it drops a label that answers use. The old form, which has it, stays."""
        self._offer(board, label_config=config)

    def show_highlights(self, board: int, model_version: str) -> None:
        """Refused while no task has a highlight, when there is nothing to show."""
        self._offer(board, model_version=model_version, show_collab_predictions=True)

    def _offer(self, board: int, **settings: Any) -> None:
        try:
            self._sdk.projects.update(board, **settings)
        except ApiError as error:
            if error.status_code != httpx.codes.BAD_REQUEST:
                raise

    def rows(self, board: int) -> Iterator[Row]:
        query = {"project": board, "include": _ROW_FIELDS, "page_size": _PAGE}
        seen = 0
        for page in count(1):
            found = self._bulk(_Rows, "GET", "tasks/", params=query | {"page": page})
            yield from found.tasks
            seen += len(found.tasks)
            if seen >= found.total:
                return

    def add(self, board: int, tasks: list[dict[str, Any]]) -> None:
        body = msgspec.json.encode(tasks)
        job = self._bulk(_Job, "POST", f"projects/{board}/import", content=body).id
        # Some servers import in the background, and the order of chunks is the order of work.
        deadline = time.monotonic() + (_TIMEOUT.read or 0)
        while job is not None:
            status = self._bulk(_Job, "GET", f"projects/{board}/imports/{job}/").status
            if status == "completed":
                return
            if status == "failed" or time.monotonic() > deadline:
                raise LdrError(f"{self.url}: import {job} did not finish. See the server's log.")
            time.sleep(0.5)

    def set_hidden(self, task: int, hidden: bool) -> None:
        """A task that needs no answers leaves the queue.

        Deleting it would take with it an answer or a draft that arrives at that moment.
        """
        self._sdk.tasks.update(str(task), overlap=int(not hidden), is_labeled=hidden)

    def export(self, board: int, *, everything: bool = False) -> bytes:
        """The tasks that have an answer or a skip, or all, as Label Studio's JSON export."""
        chunks = self._sdk.projects.exports.download_sync(
            board, export_type="JSON", download_resources=False, download_all_tasks=everything
        )
        return b"".join(chunks)

    def drafts(self, board: int) -> int:
        """How many tasks have a draft. An export has only those that also have an answer."""
        has_draft = {
            "filter": "filter:tasks:draft_exists",
            "operator": "equal",
            "type": "Boolean",
            "value": True,
        }
        only = json.dumps({"filters": {"conjunction": "and", "items": [has_draft]}})
        query = {"project": board, "include": _ROW_FIELDS, "page_size": 1, "query": only}
        return self._bulk(_Rows, "GET", "tasks/", params=query).total

    def _bulk(self, shape: type[T], method: str, path: str, **options: Any) -> T:
        """A call that skips the SDK's models, which are slow to build for thousands of items."""
        headers = self._sdk.get_auth_headers() | {"Content-Type": "application/json"}
        reply = self._http.request(method, f"{self.url}/api/{path}", headers=headers, **options)
        if not reply.is_success:
            raise ApiError(status_code=reply.status_code, body=reply.text)
        return msgspec.json.decode(reply.content, type=shape)


@contextmanager
def connect(url: str | None) -> Iterator[Client]:
    url, token = _address(url)
    # The library's own errors quote headers and bodies, so none is chained.
    try:
        with httpx.Client(timeout=_TIMEOUT) as http:
            yield Client(url, token, http)
    except ApiError as error:
        raise LdrError(f"{url}: {_refusal(error, token)}") from None
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
        raise LdrError(
            f"{url}: cannot be reached ({error}). Start Label Studio, or check LABEL_STUDIO_URL."
        ) from None
    except httpx.HTTPError:
        raise LdrError(f"{url}: the reply was cut off or never came. {_RETRY}") from None
    except (msgspec.DecodeError, json.JSONDecodeError):
        raise LdrError(
            f"{url}: the reply is cut off, or is not Label Studio's. Check the address. {_RETRY}"
        ) from None


def _address(url: str | None) -> tuple[str, str]:
    """The server and its token. The local server's token goes to no other address."""
    url = (url or os.environ.get("LABEL_STUDIO_URL", "")).strip().rstrip("/")
    token = os.environ.get("LABEL_STUDIO_API_KEY", "").strip()
    if not token:
        local = server.local()
        if local and url in ("", local.url):
            return local.url, local.api_key
    if not url:
        raise LdrError(
            "no Label Studio is named. Start one in this folder with `ldr label-studio`, or set"
            " both LABEL_STUDIO_URL and LABEL_STUDIO_API_KEY."
        )
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", url):
        raise LdrError(
            "Label Studio's address must look like http://127.0.0.1:8080, with no password or"
            " query in it. Check --url or LABEL_STUDIO_URL."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise LdrError(
            f"{url}: LABEL_STUDIO_API_KEY is not set, or holds more than a token."
            " Set it to the token on Label Studio's Account & Settings page."
        )
    return url, token


def _refusal(error: ApiError, token: str) -> str:
    status, said = error.status_code or 0, str(error.body).replace(token, "…")
    if status == httpx.codes.UNAUTHORIZED and "legacy token" in said:
        return (
            "this server has legacy tokens turned off. Set LABEL_STUDIO_API_KEY to a personal"
            " access token from its Account & Settings page."
        )
    if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        return (
            f"the token is wrong, expired or not allowed (HTTP {status}). Set"
            " LABEL_STUDIO_API_KEY to a token from this server's Account & Settings page."
        )
    if status == httpx.codes.BAD_REQUEST:
        reason = " ".join(said.split())[:400]
        return f"Label Studio refuses the request: {reason}. Use version {server.VERSION}."
    if httpx.codes.is_server_error(status) or status == httpx.codes.TOO_MANY_REQUESTS:
        return f"the server failed or is busy (HTTP {status}). {_RETRY}"
    return (
        f"unexpected reply (HTTP {status}). Check that the address is Label Studio's front page,"
        " with the right http or https."
    )
