"""Every writing command is killed, interrupted, starved of disk and refused permission."""

import os
import random
import resource
import signal

import pytest

from linkeddocred import Project, manifest
from tests.faults.running import at_change, contents, copy, ids, run, start, succeed

COMMANDS = [
    "init new --sample",
    "start --corpus train.json --wiki wiki.xml --rules paper",
    "build --workers 2",
    "annotate export tasks.json",
    "annotate import export.json",
    "carry other",
    "calibrate alignment --write",
    "audit",
    "export huggingface",
]
MOMENTS = int(os.environ.get("LDR_FAULT_MOMENTS", "2"))
"""How many of each command's moments are tried. A large number tries all."""


@pytest.fixture(scope="module", params=COMMANDS, ids=lambda command: command.split(" --")[0])
def case(request, campaign, tmp_path_factory):
    """A command, what it leaves when nothing befalls it, and some of its moments."""
    # Forked processes then need not import it again.
    import linkeddocred.report.calibration  # noqa: F401

    home = tmp_path_factory.mktemp("whole")
    folder, count = copy(campaign, home / "p"), home / "count"

    def counting():
        for number in range(200):
            at_change(number, lambda number=number: count.write_text(str(number)))()

    assert run(folder, request.param, counting).code == 0
    moments = range(int(count.read_text()) + 1)
    chosen = random.Random(request.param).sample(moments, min(MOMENTS, len(moments)))
    return request.param, contents(folder), chosen


def assert_recovers(folder, command, expected, campaign):
    assert ids(folder) >= ids(campaign)
    project = Project(folder)
    if (status := project.status()).manifest and not status.changed:
        shown = (folder / "out" / "train.json").read_bytes()
        again = copy(folder, folder.with_name("again"))
        (again / "out" / manifest.FILE).unlink()
        succeed(again, "build")
        assert shown == (again / "out" / "train.json").read_bytes()
    ended = run(folder, command)
    assert ended.code == 0 or "already a project" in ended.said, ended.said
    assert contents(folder) == expected


@pytest.mark.parametrize("sent", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_a_stopped_command_ends_right_when_run_again(case, campaign, tmp_path, sent):
    command, expected, moments = case
    # Workers are spared the kill, and must end by themselves.
    send = os.kill if sent == signal.SIGKILL else os.killpg
    for moment in moments:
        folder = copy(campaign, tmp_path / "p")
        ended = run(folder, command, at_change(moment, lambda: send(os.getpid(), sent)))
        assert (ended.code, ended.said.strip()) == (130 if sent == signal.SIGINT else -9, ""), (
            moment
        )
        assert_recovers(folder, command, expected, campaign)


def test_a_full_disk(case, campaign, tmp_path):
    command, expected, moments = case
    for moment in moments[::2]:
        folder = copy(campaign, tmp_path / "p")
        fill = at_change(moment // 2, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)))
        ended = run(folder, command, fill)
        assert ended.code == 0 or (ended.is_one_message and "free space" in ended.said), ended
        assert_recovers(folder, command, expected, campaign)


def test_two_at_once(case, campaign, tmp_path):
    command, expected, _ = case
    folder = copy(campaign, tmp_path / "p")
    ends = [wait() for wait in [start(folder, command), start(folder, command)]]
    for ended in ends:
        is_refused = "another ldr command" in ended.said or "already a project" in ended.said
        assert ended.code == 0 or (ended.is_one_message and is_refused), ended
    assert_recovers(folder, command, expected, campaign)
