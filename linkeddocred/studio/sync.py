"""Push a campaign's tasks to Label Studio, and pull its answers."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote, unquote

import msgspec
from msgspec import Raw, Struct

from linkeddocred.errors import LdrError
from linkeddocred.parallel import batched
from linkeddocred.progress import Progress, silent
from linkeddocred.review import exports
from linkeddocred.review.agenda import Agenda
from linkeddocred.review.form import MODEL_VERSION
from linkeddocred.review.prompt import Task
from linkeddocred.studio import assignment
from linkeddocred.studio.assignment import Copy, State, Tag
from linkeddocred.studio.client import Board, Client, connect

CHUNK = 250
"""Tasks in one request. Annotators' answers wait for the database while it is stored."""

_TITLE_LENGTH = 50
_MARKER = re.compile(r"ldr-campaign:([\w%.~]+):([\w%.~@]+);")
_TAG = "ldr"


class Share(Struct, frozen=True):
    annotator: str
    url: str
    added: int
    pending: int


class Pushed(Struct, frozen=True):
    shares: list[Share]
    """One for each annotator who has a project, whether or not this push named them."""
    withdrawn: int
    held_back: int
    without_account: list[str]


def push(
    agenda: Agenda,
    campaign: str,
    annotators: Sequence[str],
    *,
    overlap: float = 0.1,
    adjudicator: str | None = None,
    limit: int | None = None,
    url: str | None = None,
    progress: Progress = silent,
) -> Pushed:
    """Send what is not there yet, and stop showing what needs no answer any more."""
    given = [annotators] if isinstance(annotators, str) else annotators
    names = list(dict.fromkeys(map(_account, given)))
    judge = None if adjudicator is None else _account(adjudicator)
    if not names:
        raise LdrError("no annotator is named. Give the e-mail address of at least one.")
    if not 0 <= overlap <= 1:
        raise LdrError(f"overlap {overlap}: not a share from 0 to 1. For 10%, give 0.1.")
    if limit is not None and limit < 1:
        raise LdrError(f"limit {limit}: give 1 or more, or leave it out.")
    with connect(url) as client:
        accounts = {email.lower() for email in client.users().values()}
        found = _boards(client, campaign)
        with progress("Reading Label Studio", None):
            copies = [copy for name, board in found for copy in _copies(client, name, board)]
        plan = assignment.plan(
            agenda, copies, names, overlap=overlap, adjudicator=judge, limit=limit
        )
        changed = [*plan.hide, *plan.show]
        boards = dict(reversed(found))
        with progress("Pushing", len(changed) + sum(map(len, plan.send.values()))) as advance:
            for copy in changed:
                client.set_hidden(copy.id, not copy.hidden)
                advance(1)
            for name, tasks in plan.send.items():
                boards[name] = _prepare(client, campaign, name, agenda.config, boards.get(name))
                for chunk in batched(tasks, CHUNK):
                    client.add(boards[name].id, [_tagged(*each) for each in chunk])
                    advance(len(chunk))
        for _, board in found:
            if board.model_version != MODEL_VERSION:
                client.show_highlights(board.id, MODEL_VERSION)
    shares = [
        Share(
            name,
            f"{client.url}/projects/{board.id}/data",
            len(plan.send.get(name, ())),
            plan.pending[name],
        )
        for name, board in sorted(boards.items())
    ]
    held_back = agenda.held_back + len(agenda.tasks) - len(agenda.tasks[:limit])
    missing = [name for name in dict.fromkeys([*names, judge]) if name and name not in accounts]
    return Pushed(shares, len(plan.hide), held_back, missing)


def pull(campaign: str, *, url: str | None = None, progress: Progress = silent) -> exports.Harvest:
    """Every answer in the campaign's projects. It changes nothing on the server."""
    with connect(url) as client:
        boards = _boards(client, campaign)
        if not boards:
            raise LdrError(
                f"{client.url}: has no tasks of this project. Check that it is the server that"
                " they were pushed to, or run `ldr annotate push` first."
            )
        with progress("Pulling", len(boards)) as advance:
            tasks = []
            for _, board in boards:
                tasks += msgspec.json.decode(client.export(board.id), type=list[Raw])
                advance(1)
        drafts = sum(client.drafts(board.id) for _, board in boards)
        # Asked last, so that it has everyone who has answered.
        names = client.users()
    harvest = exports.decisions(map(msgspec.json.decode, tasks), names)
    return msgspec.structs.replace(harvest, drafts=drafts)


def _account(name: str) -> str:
    """Label Studio keeps e-mail addresses in lower case."""
    if not re.fullmatch(r"[^\s,;]+", name.strip()):
        raise LdrError(f'annotator "{name}": give one e-mail address for each annotator.')
    return name.strip().lower()


def _boards(client: Client, campaign: str) -> list[tuple[str, Board]]:
    """The campaign's projects, oldest first, each with its annotator."""
    found = []
    for board in client.boards():
        marker = _MARKER.search(f"{board.label_config} {board.description}")
        if marker and unquote(marker[1]) == campaign:
            found.append((unquote(marker[2]), board))
    return found


def _prepare(client: Client, campaign: str, name: str, config: str, board: Board | None) -> Board:
    # The marker is in both the description and the config, so that either can be edited.
    # An XML comment cannot hold two hyphens in a row.
    parts = f"{quote(campaign, safe='')}:{quote(name, safe='@')}".replace("-", "%2D")
    marker = f"ldr-campaign:{parts};"
    body, _, last = config.strip().rpartition("</")
    config = f"{body}<!-- {marker} -->\n</{last}"
    if board is None:
        title = f"Links: {name}"[:_TITLE_LENGTH]
        return client.create(title, f"Questions for {name}. {marker}", config, MODEL_VERSION)
    if board.label_config != config:
        client.set_config(board.id, config)
    return board


def _copies(client: Client, name: str, board: Board) -> Iterator[Copy]:
    for row in client.rows(board.id):
        if row.meta and _TAG in row.meta:
            state = State.SKIPPED if row.cancelled_annotations else State.PENDING
            state = State.ANSWERED if row.total_annotations else state
            yield Copy(row.id, name, msgspec.convert(row.meta[_TAG], Tag), state, not row.overlap)


def _tagged(task: Task, tag: Tag) -> dict[str, Any]:
    return {**msgspec.json.decode(task.json, type=dict[str, Raw]), "meta": {_TAG: tag}}
