"""A real OpenSearch, from the conda environment that OPENSEARCH_ENV names."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
import requests

VARIABLE = "OPENSEARCH_ENV"
MISSING = (
    f"OpenSearch is not installed. Set {VARIABLE} to a folder made by "
    "`micromamba create -p FOLDER -c conda-forge opensearch 'openjdk>=21'`."
)
SETTINGS = """
discovery.type: single-node
network.host: 127.0.0.1
http.port: 0
transport.port: 0
node.portsfile: true
cluster.routing.allocation.disk.threshold_enabled: false
"""
START_SECONDS = 300


@contextmanager
def running():
    """The address of an empty server, which is gone when the block ends."""
    environment = Path(os.environ[VARIABLE]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        # The server writes under its home, so it gets its own, and the installation stays clean.
        home = Path(folder, "home")
        shutil.copytree(environment / "libexec" / "opensearch", home)
        for name in ("plugins", "logs", "tmp"):
            (home / name).mkdir(exist_ok=True)
        (home / "config" / "opensearch.yml").write_text(SETTINGS)
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if user:
            for path in (folder, home, *home.rglob("*")):
                shutil.chown(path, user)
        variables = {
            "PATH": os.defpath,
            "OPENSEARCH_JAVA_HOME": str(environment / "lib" / "jvm"),
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m",
            "OPENSEARCH_TMPDIR": str(home / "tmp"),
        }
        with (log := Path(folder, "log")).open("wb") as output:
            process = psutil.Popen(
                [home / "bin" / "opensearch"],
                cwd=home,
                env=variables,
                user=user,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            yield _address(process, home / "logs" / "http.ports", log)
        finally:
            if process.poll() is None:
                for member in (*process.children(recursive=True), process):
                    member.kill()
            process.wait()


def _address(process, ports, log):
    deadline = time.monotonic() + START_SECONDS
    while not ports.exists():
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"OpenSearch did not start:\n{log.read_text()[-3000:]}")
        time.sleep(0.2)
    url = f"http://{ports.read_text().split()[0]}"
    requests.get(f"{url}/_cluster/health?wait_for_status=yellow", timeout=60).raise_for_status()
    return url


@pytest.fixture(scope="session")
def opensearch():
    if not os.environ.get(VARIABLE):
        (pytest.fail if "CI" in os.environ else pytest.skip)(MISSING)
    with running() as url:
        yield url
