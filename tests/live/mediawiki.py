"""A real MediaWiki on SQLite and PHP's own server, for as long as a test needs it."""

import os
import secrets
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

HOME = Path("/usr/share/mediawiki")
_SETTINGS = """
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = false;
$wgJobRunRate = 0;
$wgCacheDirectory = __DIR__ . '/cache';
"""


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def write_histories(path, pages):
    """Each page is a mapping from dates, oldest first, to the text saved on that date."""
    body = ""
    for title, history in pages.items():
        body += f"<page><title>{escape(title)}</title><ns>0</ns>"
        for date, text in history.items():
            body += (
                f"<revision><timestamp>{date}T12:00:00Z</timestamp>"
                f"<contributor><ip>127.0.0.1</ip></contributor><text>{escape(text)}</text></revision>"
            )
        body += "</page>"
    root = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10">'
    path.write_text(f"{root}{body}</mediawiki>", "utf-8")
    return path


class MediaWiki:
    def __init__(self, folder, language="en", settings=""):
        if not (HOME / "api.php").exists() or not shutil.which("php"):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("MediaWiki is not installed: see docs/live.md")
        self.folder, self.port = folder, free_port()
        self.server = f"http://127.0.0.1:{self.port}"
        self.api = f"{self.server}/api.php"
        self._environment = {**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
        self.run(
            "install",
            *("--dbtype", "sqlite", "--dbpath", folder, "--dbname", "wiki", "--confpath", folder),
            *("--server", self.server, "--scriptpath", "", "--lang", language),
            *("--pass", secrets.token_hex(), "Test", "Admin"),
        )
        with (folder / "LocalSettings.php").open("a") as file:
            file.write(_SETTINGS + settings)

    def run(self, script, *arguments, stdin=""):
        done = subprocess.run(
            ["php", HOME / "maintenance" / f"{script}.php", *arguments],
            env=self._environment,
            input=stdin,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def add(self, pages):
        self.run("importDump", write_histories(self.folder / "import.xml", pages))

    @contextmanager
    def database(self):
        with closing(sqlite3.connect(self.folder / "wiki.sqlite")) as connection, connection:
            connection.row_factory = sqlite3.Row
            yield connection

    def add_stubs(self, titles):
        """Copies of one page, made in SQL since importing thousands takes minutes."""
        self.add({"Stub": {"2010-01-01": "Nothing is written here yet."}})
        with self.database() as sql:
            [page] = sql.execute("SELECT * FROM page WHERE page_title = 'Stub'")
            model = page["page_latest"]
            [revision] = sql.execute("SELECT * FROM revision WHERE rev_id = ?", [model])
            [slot] = sql.execute("SELECT * FROM slots WHERE slot_revision_id = ?", [model])
            [comment] = sql.execute(
                "SELECT * FROM revision_comment_temp WHERE revcomment_rev = ?", [model]
            )
            held = {row[0] for row in sql.execute("SELECT page_title FROM page")}

            def copy(table, row, **changes):
                values = list((dict(row) | changes).values())
                sql.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})", values)

            keys = sorted({title.replace(" ", "_") for title in titles} - held)
            for id, key in enumerate(keys, 100_000):
                copy("page", page, page_id=id, page_title=key, page_latest=id)
                copy("revision", revision, rev_id=id, rev_page=id)
                copy("slots", slot, slot_revision_id=id, slot_origin=id)
                copy("revision_comment_temp", comment, revcomment_rev=id)
            # Without statistics, SQLite searches the whole text index once for every page.
            sql.execute("ANALYZE")

    def add_property(self, name, values):
        """Stands in for the extensions that give Wikidata ids and mark disambiguation pages."""
        with self.database() as sql:
            sql.executemany(
                "INSERT INTO page_props (pp_page, pp_propname, pp_value) SELECT page_id, ?, ? "
                "FROM page WHERE page_namespace = 0 AND page_title = ? AND NOT page_is_redirect",
                [(name, value, title.replace(" ", "_")) for title, value in values.items()],
            )

    def hide(self, date):
        with self.database() as sql:
            stamp = date.replace("-", "") + "120000"
            sql.execute("UPDATE revision SET rev_deleted = 1 WHERE rev_timestamp = ?", [stamp])

    @contextmanager
    def serving(self):
        command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{self.port}", "-t", HOME]
        with (self.folder / "server.log").open("w") as log:
            process = subprocess.Popen(command, env=self._environment, stdout=log, stderr=log)
        try:
            while True:
                assert process.poll() is None, (self.folder / "server.log").read_text()
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                        break
                time.sleep(0.05)
            yield self
        finally:
            process.terminate()
            process.wait()
