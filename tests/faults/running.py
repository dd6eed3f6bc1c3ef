"""Run a command in a forked process, and let something befall it at an exact moment."""

import itertools
import multiprocessing
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from linkeddocred import cli
from linkeddocred.review import decisions

_CHANGES = {"os.rename", "os.remove", "os.mkdir", "shutil.rmtree", "os.fork"}


class Ended(NamedTuple):
    code: int
    said: str

    @property
    def is_one_message(self):
        lines = [line for line in self.said.splitlines() if not line.endswith(" s left")]
        return self.code == 1 and len(lines) == 1 and lines[0].startswith("error: ")


def at_change(number, act):
    """Do something just before the command's nth change to a folder, or start of a worker."""

    def prepare():
        own, count = os.getpid(), itertools.count()

        def hook(event, arguments):
            if event in _CHANGES and os.getpid() == own and next(count) == number:
                act()

        sys.addaudithook(hook)

    return prepare


def start(folder, command, prepare=lambda: None):
    """Returns a function that waits for the command, and for every worker that it started."""
    reader, writer = os.pipe()

    def run():
        os.setsid()
        os.chdir(folder)
        os.dup2(writer, 2)
        with Path(os.devnull).open("w") as sys.stdout:
            sys.stderr, sys.argv = sys.__stderr__, ["ldr", *command.split()]
            sys.unraisablehook = sys.__unraisablehook__
            prepare()
            try:
                cli.main()
            finally:
                sys.stdout = sys.__stdout__

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    os.close(writer)

    def wait():
        with os.fdopen(reader) as stream:
            said = stream.read()  # It ends only when no worker holds the pipe.
        process.join()
        return Ended(process.exitcode, said)

    return wait


def run(folder, command, prepare=lambda: None):
    return start(folder, command, prepare)()


def succeed(folder, command):
    ended = run(folder, command)
    assert ended.code == 0, ended.said


def copy(folder, to):
    shutil.rmtree(to, ignore_errors=True)
    return Path(shutil.copytree(folder, to))


def contents(folder):
    """Every file that is not disposable, and any temporary one wherever it is."""
    found = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if path.suffix in (".tmp", ".partial") or (
            path.is_file() and "cache" not in name.parts and path.name != ".lock"
        ):
            found[name.as_posix()] = path.is_file() and path.read_bytes()
    return found


def ids(folder):
    return {each.id for each in decisions.load(folder)}
