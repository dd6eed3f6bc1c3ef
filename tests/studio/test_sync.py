import secrets
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import msgspec
import pytest
import requests

from linkeddocred.errors import LdrError
from linkeddocred.review import controls, decisions, form
from linkeddocred.review.agenda import Agenda
from linkeddocred.review.prompt import Candidate, Prompt, Task
from linkeddocred.studio import sync
from tests import kit
from tests.studio.live import free_port

ABSENT = [
    {
        "from_name": controls.DECISION,
        "to_name": controls.TEXT,
        "type": "choices",
        "value": {"choices": ["not-in-wikipedia"]},
    }
]


def document(number):
    return kit.doc(f"Note {number}", f"😀 <b> by {{A$AP Rocky{number}|PER}} .")


def task(number):
    question = kit.about(document(number), 0, candidates=("Rocky",))
    shown = (Candidate("Rocky", "A film."),)
    prompt = Prompt(question, "https://en.wikipedia.org/wiki/", shown, kit.parsed(document(number)))
    return Task(question.key, question, (), msgspec.json.encode(form.task(prompt, question.key)))


def agenda(numbers, types=("PER",)):
    tasks = list(map(task, numbers))
    return Agenda(tasks, form.config(types), frozenset(each.key for each in tasks), 0)


def board(share):
    return int(share.url.split("/")[-2])


def answer(account, shown, **fields):
    body = {"result": ABSENT} | fields
    account.call("POST", f"/api/tasks/{shown['id']}/annotations/", json=body)


def answer_all(account, share):
    keys = []
    while shown := account.next_task(board(share)):
        keys.append(shown["data"]["key"])
        answer(account, shown)
    return keys


@pytest.fixture(scope="module")
def ann(studio):
    return studio.sign_up("ann")


@pytest.fixture(scope="module")
def bob(studio):
    return studio.sign_up("bob--with-an-address-that-is-too-long-for-a-title")


@pytest.fixture
def campaign(studio, monkeypatch):
    for name, value in studio.environment.items():
        monkeypatch.setenv(name, value)
    return secrets.token_hex(6)


@pytest.fixture
def proxy(studio):
    """The real server; `fault(path, status, body)` gives the status, body and stated length."""

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = requests.request(
                self.command, studio.url + self.path, headers=dict(self.headers), data=sent
            )
            status, body, length = server.fault(self.path, reply.status_code, reply.content)
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_PATCH = relay

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_tasks_go_once_and_in_order_and_answers_come_back(studio, campaign, ann, bob):
    work, names = agenda(range(4)), [ann.email.upper(), bob.email]
    first, second = sync.push(work, campaign, names, overlap=0).shares
    edits = {"title": "Renamed", "description": "", "show_collab_predictions": False}
    studio.owner.call("PATCH", f"/api/projects/{board(second)}/", json=edits)
    again = sync.push(work, campaign, [bob.email, "new@example.org"], overlap=0)
    assert [(share.added, share.pending) for share in again.shares] == [(0, 2), (0, 2)]
    assert again.without_account == ["new@example.org"]
    for account, share in (ann, first), (bob, second):
        (prediction,) = account.next_task(board(share))["predictions"]
        assert prediction["result"][0]["value"]["text"].startswith("A$AP Rocky")
    assert answer_all(ann, first) == [each.key for each in work.tasks[::2]]
    assert answer_all(bob, second) == [each.key for each in work.tasks[1::2]]
    made = {(each.annotator, each.question.key) for each in sync.pull(campaign).decisions}
    assert made == {([ann, bob][i % 2].email, each.key) for i, each in enumerate(work.tasks)}
    with pytest.raises(LdrError, match="has no tasks of this project"):
        sync.pull(campaign[:-1])


def test_a_settled_task_is_hidden_and_loses_no_answer_or_draft(campaign, ann):
    (share,) = sync.push(agenda(range(3)), campaign, [ann.email]).shares
    on_screen = ann.next_task(board(share))
    drafts = f"/api/tasks/{on_screen['id']}/drafts"
    ann.call("POST", drafts, json={"result": ABSENT})
    assert sync.push(agenda([]), campaign, [ann.email]).withdrawn == 3
    assert sync.push(agenda([]), campaign, [ann.email]).withdrawn == 0
    assert ann.next_task(board(share)) is None
    assert len(ann.call("GET", drafts)) == 1
    harvest = sync.pull(campaign)
    assert (harvest.decisions, harvest.skips, harvest.drafts) == ([], 0, 1)
    answer(ann, on_screen)
    assert len(sync.pull(campaign).decisions) == 1
    sync.push(agenda([2, 3], ("PER", "LOC")), campaign, [ann.email])
    assert ann.next_task(board(share))["predictions"]
    assert answer_all(ann, share) == [task(2).key, task(3).key]


def test_a_skipped_task_comes_back_last_and_goes_to_someone_else(campaign, ann, bob):
    work = agenda(range(2))
    (share,) = sync.push(work, campaign, [ann.email], overlap=0).shares
    answer(ann, ann.next_task(board(share)), was_cancelled=True)
    assert sync.pull(campaign).skips == 1
    _, other = sync.push(work, campaign, [ann.email, bob.email], overlap=0).shares
    assert bob.next_task(board(other))["data"]["key"] == task(0).key
    assert answer_all(ann, share) == [task(1).key, task(0).key]


def test_a_push_whose_reply_is_lost_sends_nothing_twice(campaign, ann, proxy, monkeypatch):
    monkeypatch.setattr(sync, "CHUNK", 2)
    proxy.fault = lambda path, status, body: (504 if "import" in path else status, body, len(body))
    work = agenda(range(5))
    with pytest.raises(LdrError, match="HTTP 504"):
        sync.push(work, campaign, [ann.email], url=proxy.url)
    (share,) = sync.push(work, campaign, [ann.email]).shares
    assert share.added == 3
    assert answer_all(ann, share) == [each.key for each in work.tasks]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda body: (504, b"<html>", 6), "HTTP 504"),
        (lambda body: (200, body[:-9], len(body)), "cut off"),
        (lambda body: (200, body[:-9], len(body) - 9), "cut off"),
        (lambda body: (200, b"<html>", 6), "not Label Studio's"),
    ],
)
def test_a_broken_export_is_one_error(campaign, ann, proxy, fault, message):
    answer_all(ann, *sync.push(agenda([0]), campaign, [ann.email]).shares)
    proxy.fault = lambda path, code, body: (
        fault(body) if "export" in path else (code, body, len(body))
    )
    with pytest.raises(LdrError, match=message):
        sync.pull(campaign, url=proxy.url)


def test_a_killed_pull_loses_no_decision(campaign, ann, proxy, tmp_path):
    project = kit.project(tmp_path, list(map(document, range(4))), {"Other": "Some text."})
    keys = answer_all(ann, *project.push([ann.email]).shares)
    assert len(keys) == 4
    arrived = threading.Event()

    def watch(path, status, body):
        if "users" in path:
            arrived.set()
        return status, body, len(body)

    proxy.fault = watch
    for delay in 0, 0.01, 0.03, 0.1:
        arrived.clear()
        command = [kit.LDR, "-C", tmp_path, "annotate", "pull", "--url", proxy.url]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            assert arrived.wait(60)
            time.sleep(delay)
            process.kill()
        assert len(decisions.load(tmp_path)) in (0, 4)
    kit.ldr("-C", tmp_path, "annotate", "pull")
    assert sorted(each.question.key for each in decisions.load(tmp_path)) == sorted(keys)


def test_both_kinds_of_token(studio, campaign, ann, monkeypatch):
    personal = ann.call("POST", "/api/token/")["token"]
    switch = {"api_tokens_enabled": True, "legacy_api_tokens_enabled": False}
    ann.call("POST", "/api/jwt/settings", json=switch)
    try:
        with pytest.raises(LdrError, match="legacy tokens turned off"):
            sync.pull(campaign)
        monkeypatch.setenv("LABEL_STUDIO_API_KEY", f"{personal}\n")
        answer_all(ann, *sync.push(agenda([0]), campaign, [ann.email]).shares)
        assert len(sync.pull(campaign).decisions) == 1
    finally:
        ann.call("POST", "/api/jwt/settings", json=switch | {"legacy_api_tokens_enabled": True})
    for wrong, message in (personal[:-4], "is wrong"), ("f00d" * 10, "is wrong"), ("é x", "holds"):
        monkeypatch.setenv("LABEL_STUDIO_API_KEY", wrong)
        with pytest.raises(LdrError, match=message) as failure:
            sync.pull(campaign)
        assert wrong not in str(failure.value)


def test_the_local_server_needs_no_setup_and_its_token_goes_nowhere_else(studio, ann, monkeypatch):
    for name in studio.environment:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(studio.data.parent)
    assert sync.push(agenda([0]), secrets.token_hex(6), [ann.email]).shares[0].added == 1
    with pytest.raises(LdrError, match="LABEL_STUDIO_API_KEY is not set"):
        sync.pull("any", url=f"http://127.0.0.1:{free_port()}")


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("http://127.0.0.1:{}", "cannot be reached"),
        ("127.0.0.1:{}", "must look like"),
        ("http://me:secret@127.0.0.1:{}", "must look like"),
        ("http://127.0.0.1:{}x", "cannot be reached"),
        ("", "no Label Studio is named"),
    ],
)
def test_a_bad_address_is_one_error(monkeypatch, url, message):
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", "secret")
    monkeypatch.delenv("LABEL_STUDIO_URL", raising=False)
    with pytest.raises(LdrError, match=message) as failure:
        sync.pull("any", url=url.format(free_port()))
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize(
    ("names", "overlap", "message"),
    [([], 0, "no annotator"), (["a,b"], 0, "one e-mail"), (["a"], 10, "give 0.1")],
)
def test_bad_options_are_refused(names, overlap, message):
    with pytest.raises(LdrError, match=message):
        sync.push(agenda([]), "any", names, overlap=overlap)


def test_a_missing_sdk_names_the_extra():
    code = "import sys; sys.modules['label_studio_sdk'] = None; import linkeddocred.studio.sync"
    failed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "LdrError: push and pull need label-studio-sdk" in failed.stderr
