"""One real Label Studio for the whole test run, and accounts on it."""

import os
import secrets
import socket
from dataclasses import dataclass, field
from pathlib import Path

import pytest
import requests

from linkeddocred.studio import server

ENVIRONMENT = Path(__file__).resolve().parents[2] / server.ENVIRONMENT


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def post_form(session, url, fields):
    session.get(url)
    token = {"csrfmiddlewaretoken": session.cookies["csrftoken"]}
    return session.post(url, data=fields | token)


@dataclass
class Account:
    url: str
    email: str
    password: str = field(repr=False)
    session: requests.Session = field(default_factory=requests.Session)

    def call(self, method, path, **options):
        reply = self.session.request(method, self.url + path, **options)
        assert reply.ok, (reply.status_code, reply.text[:500])
        return reply.json() if reply.content else None

    def next_task(self, project):
        """What "Label All Tasks" shows next, or None."""
        reply = self.session.get(f"{self.url}/api/projects/{project}/next")
        assert reply.status_code in (200, 404), reply.text[:500]
        return reply.json() if reply.ok else None

    def log_in(self, page):
        """Sign a Playwright page in."""
        page.goto(f"{self.url}/user/login/")
        page.fill("input[name=email]", self.email)
        page.fill("input[name=password]", self.password)
        page.press("input[name=password]", "Enter")
        page.wait_for_url(lambda url: "/user/login" not in url)


@dataclass
class Studio:
    server: server.Server
    data: Path

    @property
    def url(self):
        return self.server.credentials.url

    @property
    def environment(self):
        """The variables that push and pull read."""
        token = self.server.credentials.api_key
        return {"LABEL_STUDIO_URL": self.url, "LABEL_STUDIO_API_KEY": token}

    @property
    def owner(self):
        own = self.server.credentials
        account = Account(self.url, own.username, own.password)
        account.session.headers["Authorization"] = f"Token {own.api_key}"
        return account

    def sign_up(self, name):
        """A new account, made through the invitation link, whose `session` is signed in."""
        email = f"{name}-{secrets.token_hex(3)}@example.org"
        account = Account(self.url, email, secrets.token_hex(12))
        fields = {"email": email, "password": account.password, "how_find_us": "Other"}
        post_form(account.session, self.server.invitation, fields).raise_for_status()
        assert account.call("GET", "/api/current-user/whoami")["email"] == email
        return account


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    if not ENVIRONMENT.is_dir() and "CI" not in os.environ:
        pytest.skip("Label Studio is not installed; `make label-studio` installs it")
    data = tmp_path_factory.mktemp("studio") / server.DATA
    with server.running(free_port(), data, ENVIRONMENT) as started:
        yield Studio(started, data)
