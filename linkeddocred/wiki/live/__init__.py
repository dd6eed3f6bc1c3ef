"""A running MediaWiki as a source. Importing this costs nothing until a wiki is opened."""

import re
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from linkeddocred.errors import LdrError

if TYPE_CHECKING:
    from linkeddocred.wiki.live.source import LiveSource

_EDITION = r"[a-z][a-z-]{1,19}"
_NAME = re.compile(rf"wikipedia(?::({_EDITION}))?", re.IGNORECASE)
_HOST = re.compile(rf"(?:(?:www|m)\.|({_EDITION})\.(?:m\.)?)?wikipedia\.org")


def endpoint(name: str) -> str | None:
    """The address of the API that a name stands for, or None if it can only be a file's."""
    name = name.strip()
    if named := _NAME.fullmatch(name):
        return _wikipedia(named[1])
    if not name.lower().startswith(("http://", "https://")):
        return None
    try:
        address = urlsplit(name)
        if not address.hostname or address.port == 0:
            raise ValueError("it has no host")
    except ValueError as error:
        raise LdrError(
            f"The wiki's address is not valid: {error}. Give one like https://host/w/api.php."
        ) from None
    if "@" in address.netloc:
        # The address is written into the settings, the evidence and the manifest.
        raise LdrError("The wiki's address holds a user name or password. Give it without them.")
    if host := _HOST.fullmatch(address.hostname):
        return _wikipedia(host[1])
    return f"{address.scheme}://{address.netloc.lower()}{address.path}"


def is_wikipedia(endpoint: str) -> bool:
    return bool(_HOST.fullmatch(urlsplit(endpoint).hostname or ""))


def open_live(
    endpoint: str, evidence: Path, *, as_of: datetime, contact: str | None
) -> "LiveSource":
    """Nothing is asked or written until an answer is needed that the evidence lacks."""
    from linkeddocred.wiki.live.answers import Answers
    from linkeddocred.wiki.live.client import Client
    from linkeddocred.wiki.live.source import LiveSource

    return LiveSource(Client(endpoint, contact), Answers(evidence, endpoint), as_of)


def _wikipedia(edition: str | None) -> str:
    return f"https://{(edition or 'en').lower()}.wikipedia.org/w/api.php"
