"""Add Wikipedia and Wikidata links to an annotated corpus. `Project` does what the commands do."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linkeddocred.checks.changes import diff
    from linkeddocred.checks.faults import check
    from linkeddocred.corpus import read
    from linkeddocred.errors import LdrError
    from linkeddocred.metrics import score
    from linkeddocred.models.discovery.api import apply_clusters, discover
    from linkeddocred.models.extraction.api import extract, train
    from linkeddocred.project import Project

__version__ = "0.1.0"
__all__ = [
    "LdrError",
    "Project",
    "apply_clusters",
    "check",
    "diff",
    "discover",
    "extract",
    "read",
    "score",
    "train",
]

_HOMES = {
    "LdrError": "errors",
    "Project": "project",
    "apply_clusters": "models.discovery.api",
    "check": "checks.faults",
    "diff": "checks.changes",
    "discover": "models.discovery.api",
    "extract": "models.extraction.api",
    "read": "corpus",
    "score": "metrics",
    "train": "models.extraction.api",
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> object:
    """Names are imported on first use, so that `ldr --help` pays for none of them."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
