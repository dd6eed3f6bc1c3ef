"""The official client, set up from the environment, and its failures as our errors."""

import os
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from elastic_transport import HttpHeaders, TlsError, TransportError, Urllib3HttpNode
from elastic_transport.client_utils import DEFAULT
from elasticsearch import ApiError, Elasticsearch

from linkeddocred.errors import LdrError

API_KEY = "ELASTICSEARCH_API_KEY"
USERNAME = "ELASTICSEARCH_USERNAME"
PASSWORD = "ELASTICSEARCH_PASSWORD"
CA_CERTS = "ELASTICSEARCH_CA_CERTS"

RETRIES = 5
BACKOFF_SECONDS = 1.0
TIMEOUT_SECONDS = 60.0
BUSY = (429, 502, 503, 504)


class EitherEngine(Urllib3HttpNode):
    """The adapter for OpenSearch, which has neither Elastic's media types nor its header."""

    def perform_request(
        self,
        method: str,
        target: str,
        body: bytes | None = None,
        headers: HttpHeaders | None = None,
        request_timeout: Any = DEFAULT,
    ) -> Any:
        plain = HttpHeaders(headers or {})
        for name in ("accept", "content-type"):
            if name in plain:
                plain[name] = plain[name].replace("vnd.elasticsearch+", "").partition(";")[0]
        reply = super().perform_request(method, target, body, plain, request_timeout)
        reply.meta.headers.setdefault("x-elastic-product", "Elasticsearch")
        return reply


@contextmanager
def connected(url: str) -> Iterator[Elasticsearch]:
    """One client for each process. Workers read their own environment, so no secret travels."""
    settings = (os.environ.get(name, "") for name in (API_KEY, USERNAME, PASSWORD, CA_CERTS))
    try:
        yield _client(url, *settings, os.getpid())
    except ApiError as error:
        body = error.body if isinstance(error.body, dict) else {}
        raise refused(url, {**body, "status": error.status_code}) from None
    except TlsError as error:
        raise LdrError(
            f"{url}: no secure connection ({error.message}). If the server's certificate is from "
            f"its own authority, set {CA_CERTS} to that authority's PEM file."
        ) from None
    except TransportError as error:
        raise LdrError(
            f"{url}: no answer from the search server ({type(error).__name__}). "
            "Check the address and that the server is running, then run again."
        ) from None


def refused(url: str, reply: Mapping[str, Any]) -> LdrError:
    """For a failed request, or one failed item of a request that succeeded."""
    status, error = reply.get("status"), reply.get("error")
    if status in (401, 403):  # The server's own words may quote the credentials.
        return LdrError(
            f"{url}: the search server denies access ({status}). Set {API_KEY}, or {USERNAME} "
            f"and {PASSWORD}, for an account that may manage the indexes linkeddocred-*."
        )
    cause = f"status {status}"
    if isinstance(error, dict):
        cause += f", {error.get('type')}: {error.get('reason')}"
    return LdrError(
        f"{url}: the search server failed ({cause[:300]}). Check its health, then run again."
    )


@lru_cache(4)
def _client(url: str, key: str, user: str, password: str, ca: str, process: int) -> Elasticsearch:
    options: dict[str, Any] = {}
    if key := key.strip():
        if not (key.isascii() and key.isprintable()):
            raise LdrError(f"{API_KEY}: not an API key. Set it to the key's encoded form.")
        options["api_key"] = key
    elif password:
        options["basic_auth"] = (user or "elastic", password)
    elif user:
        raise LdrError(f"{USERNAME} is set, but {PASSWORD} is not. Set both, or neither.")
    if ca and url.startswith("https:"):
        try:
            ssl.create_default_context(cafile=ca)
        except OSError as error:
            raise LdrError(
                f"{ca}: cannot read certificates ({error.strerror}). Set {CA_CERTS} to a PEM file."
            ) from None
        options["ca_certs"] = ca
    return Elasticsearch(
        url,
        node_class=EitherEngine,
        request_timeout=TIMEOUT_SECONDS,
        max_retries=RETRIES,
        retry_on_status=BUSY,
        retry_on_timeout=True,
        retry_backoff_base=BACKOFF_SECONDS,
        **options,
    )
