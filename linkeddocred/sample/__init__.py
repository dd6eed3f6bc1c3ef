"""A small corpus and wiki, so that the first command works offline. See README.md here."""

from pathlib import Path
from typing import Any

from linkeddocred import files
from linkeddocred.workspace import Workspace

FOLDER = Path(__file__).parent
_INPUTS = {"corpus": "sample.json", "wiki": "wiki.xml", "ids": "wikidata-ids.tsv"}
_DECISIONS = "model-labelled.jsonl"


def copy_to(project: Path) -> dict[str, Any]:
    """Put the sample's files in a project folder, and return the settings that name them."""
    for name in (*_INPUTS.values(), "README.md"):
        files.write(project / "sample" / name, (FOLDER / name).read_bytes())
    files.write(project / "decisions" / _DECISIONS, (FOLDER / _DECISIONS).read_bytes())
    return {setting: project / "sample" / name for setting, name in _INPUTS.items()}


def is_sample(workspace: Workspace) -> bool:
    return workspace.settings.corpus == (f"sample/{_INPUTS['corpus']}",)
