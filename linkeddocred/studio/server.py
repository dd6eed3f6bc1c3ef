"""Install and start a private Label Studio."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import requests
from filelock import FileLock, Timeout
from msgspec import Struct

from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress, silent

VERSION = "1.23.2"
DATA = Path(".label-studio")
ENVIRONMENT = Path(".venv-studio")
CREDENTIALS = "credentials.env"
SETTINGS = {
    "LABEL_STUDIO_COLLECT_ANALYTICS": "false",
    "LABEL_STUDIO_LATEST_VERSION_CHECK": "false",
    "LABEL_STUDIO_SENTRY_DSN": "",
    "LABEL_STUDIO_FRONTEND_SENTRY_DSN": "",
    "LABEL_STUDIO_DEBUG": "false",
    "LABEL_STUDIO_DISABLE_SIGNUP_WITHOUT_LINK": "true",
    # A personal token can only be made by signing in, so the owner's is a legacy one.
    "LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN": "true",
    "LABEL_STUDIO_EDITOR_KEYMAP": '{"annotation:submit":{"key":"space,ctrl+enter"}}',
}
"""With the prefix, they win over any plain variable of the same name."""

_LOOPBACK = "127.0.0.1"
_START_SECONDS = 600
_STOP_SECONDS = 10


class Credentials(Struct, frozen=True, rename=lambda name: f"LABEL_STUDIO_{name.upper()}"):
    url: str
    username: str
    password: str
    api_key: str

    def __repr__(self) -> str:
        return f"Credentials({self.username} at {self.url})"


class Server(Struct, frozen=True):
    credentials: Credentials
    invitation: str
    process: "subprocess.Popen[bytes]"
    log: Path

    def wait(self) -> None:
        """Return only by an interrupt, or fail because the server has ended."""
        self.process.wait()
        raise LdrError(f"Label Studio stopped by itself. {self.log} says why.")


@contextmanager
def running(
    port: int, data: Path = DATA, environment: Path = ENVIRONMENT, progress: Progress = silent
) -> Iterator[Server]:
    """A server that answers on loopback for as long as the block lasts."""
    _require_free(port)
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    files.write(data / ".gitignore", b"*\n")
    try:
        lock = _lock(data).acquire()
    except Timeout:
        raise LdrError(f"{data}: a server already runs on this folder. Stop it first.") from None
    with lock:
        program = _install(environment, progress)
        credentials = _keep_credentials(data, f"http://{_LOOPBACK}:{port}")
        log = data / "server.log"
        # Installing takes minutes, and Label Studio would move to another port without a word.
        _require_free(port)
        process = _start(program, port, data, credentials, log)
        try:
            with progress("Starting Label Studio", None):
                invitation = _await_invitation(process, credentials, log)
            yield Server(credentials, invitation, process, log)
        finally:
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def local(data: Path = DATA) -> Credentials | None:
    """The credentials of the server that runs on `data`, if one does.

    Once it has stopped, its port may be another program's, which must not get the token.
    """
    if not (data / CREDENTIALS).is_file():
        return None
    try:
        with _lock(data):
            return None
    except Timeout:
        return _read_credentials(data / CREDENTIALS)


def _lock(data: Path) -> FileLock:
    return FileLock(data / "server.lock", timeout=0)


def _require_free(port: int) -> None:
    try:
        socket.create_server((_LOOPBACK, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise LdrError(f"port {port}: {cause}. Choose another with --port.") from error


def _install(environment: Path, progress: Progress) -> Path:
    """Label Studio pins its own versions of many libraries, so it gets its own environment."""
    programs = environment.absolute() / ("Scripts" if os.name == "nt" else "bin")
    done = environment / f".label-studio-{VERSION}"
    if not done.exists():
        steps = (
            [sys.executable, "-m", "venv", str(environment.absolute())],
            [str(programs / "python"), "-m", "pip", "install", "-q", f"label-studio=={VERSION}"],
        )
        with progress(f"Installing Label Studio {VERSION}", None):
            for step in steps:
                ran = subprocess.run(step, capture_output=True, text=True, errors="replace")
                if ran.returncode:
                    cause = (ran.stderr or ran.stdout).strip().rpartition("\n")[2]
                    raise LdrError(
                        f"{environment}: Label Studio could not be installed ({cause})."
                        " Check the network and the free space, and start again."
                    )
        files.write(environment / ".gitignore", b"*\n")
        done.touch()
    return programs / "label-studio"


def _read_credentials(path: Path) -> Credentials:
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Credentials)
    except ValueError as error:
        raise LdrError(
            f"{path}: damaged ({error}). Restore it, or delete it to get a new owner account."
        ) from error


def _keep_credentials(data: Path, url: str) -> Credentials:
    path = data / CREDENTIALS
    if path.exists():
        credentials = msgspec.structs.replace(_read_credentials(path), url=url)
    else:
        # Answers are told apart by e-mail address, so no two servers may share an owner's.
        owner = f"owner-{secrets.token_hex(4)}@example.org"
        credentials = Credentials(url, owner, secrets.token_hex(16), secrets.token_hex(20))
    with files.replacing(path) as stream:
        Path(stream.name).chmod(0o600)
        # These lines are both TOML and shell.
        for name, value in msgspec.to_builtins(credentials).items():
            stream.write(f"{name}={json.dumps(value)}\n".encode())
    return credentials


def _start(
    program: Path, port: int, data: Path, credentials: Credentials, log: Path
) -> "subprocess.Popen[bytes]":
    own = {
        "LABEL_STUDIO_BASE_DATA_DIR": str(data.absolute()),
        "LABEL_STUDIO_USERNAME": credentials.username,
        "LABEL_STUDIO_PASSWORD": credentials.password,
        "LABEL_STUDIO_USER_TOKEN": credentials.api_key,
    }
    with log.open("wb") as output:
        return subprocess.Popen(
            [program, "start", "--no-browser", "--internal-host", _LOOPBACK, "--port", str(port)],
            env=os.environ | SETTINGS | own,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            umask=0o077,
        )


def _await_invitation(
    process: "subprocess.Popen[bytes]", credentials: Credentials, log: Path
) -> str:
    deadline = time.monotonic() + _START_SECONDS
    with requests.Session() as session:
        session.trust_env = False
        session.headers["Authorization"] = f"Token {credentials.api_key}"
        while process.poll() is None and time.monotonic() < deadline:
            try:
                reply = session.get(f"{credentials.url}/api/invite", timeout=_STOP_SECONDS)
            except requests.RequestException:
                time.sleep(0.25)
                continue
            if not reply.ok:
                raise LdrError(
                    f"Label Studio refuses the owner's token (HTTP {reply.status_code}). If it"
                    f" was reset, put the new one in {log.with_name(CREDENTIALS)}."
                )
            return f"{credentials.url}{reply.json()['invite_url']}"
    raise LdrError(f"Label Studio did not start. {log} says why.")
