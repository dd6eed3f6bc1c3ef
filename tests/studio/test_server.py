import os
import signal
import socket
import stat
import subprocess
from pathlib import Path

import psutil
import pytest
import requests
import yaml

from linkeddocred.errors import LdrError
from linkeddocred.studio import server
from tests.kit import LDR, ldr
from tests.studio.live import ENVIRONMENT, free_port, post_form


def test_it_listens_on_loopback_and_keeps_its_secrets(studio):
    process = psutil.Process(studio.server.process.pid)
    listening = [it.laddr.ip for it in process.net_connections() if it.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    assert stat.S_IMODE((studio.data / server.CREDENTIALS).stat().st_mode) == 0o600
    assert stat.S_IMODE(studio.data.stat().st_mode) == 0o700
    own = studio.server.credentials
    seen = f"{process.cmdline()} {studio.server.log.read_text()} {studio.server}"
    assert own.password not in seen
    assert own.api_key not in seen


def test_signing_up_needs_the_invitation(studio):
    fields = {"email": "nobody@example.org", "password": "long enough 1", "how_find_us": "Other"}
    assert post_form(requests.Session(), f"{studio.url}/user/signup/", fields).status_code == 403
    assert "space,ctrl+enter" in studio.sign_up("guest").session.get(studio.url).text


def test_a_busy_port_is_an_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        failed = ldr("label-studio", "--port", port, cwd=tmp_path, ok=False)
    assert f"port {port}: address already in use" in failed.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_folder_has_one_server(studio):
    with pytest.raises(LdrError, match="already runs"), server.running(free_port(), studio.data):
        pass


def test_a_second_start_has_the_same_accounts_and_ctrl_c_stops_it(studio, tmp_path):
    data = tmp_path / server.DATA
    data.mkdir()
    for name in server.CREDENTIALS, "label_studio.sqlite3":
        (data / name).write_bytes((studio.data / name).read_bytes())
    port = free_port()
    command = [LDR, "label-studio", "--port", str(port), "--environment", ENVIRONMENT]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            said = process.stdout.readline() + process.stdout.readline()
            running = server.local(data)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        said += process.stdout.read()
    assert process.returncode == 0
    assert running.api_key == studio.server.credentials.api_key
    assert studio.server.invitation.replace(studio.url, running.url) in said
    assert running.api_key not in said
    assert running.password not in said
    assert server.local(data) is None
    socket.create_server(("127.0.0.1", port)).close()


def test_compose_sets_up_the_same_server():
    compose = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())
    service = compose["services"]["label-studio"]
    assert service["image"].endswith(f":{server.VERSION}")
    assert all(port.startswith("127.0.0.1:") for port in service["ports"])
    settings = service["environment"]
    required = [settings.pop(f"LABEL_STUDIO_{it}") for it in ("USERNAME", "PASSWORD", "USER_TOKEN")]
    assert all(value.startswith("${") and ":?" in value for value in required)
    assert settings == server.SETTINGS
