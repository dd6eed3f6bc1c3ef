"""The `decisions/` folder: JSON Lines files that are only ever added to."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from linkeddocred import files
from linkeddocred.decision import FORMAT, Decision, Kind
from linkeddocred.errors import LdrError

FOLDER = "decisions"


class _Versioned(msgspec.Struct):
    format: int


def paths(project: Path) -> list[Path]:
    folder = project / FOLDER
    try:
        # Not `glob`, which takes a folder that it cannot read for an empty one.
        return sorted(path for path in folder.iterdir() if path.match("[!.]*.jsonl"))
    except OSError as error:
        if not (folder.exists() or folder.is_symlink()):
            return []
        raise files.unreadable(folder, error) from error


def load(project: Path) -> list[Decision]:
    """Every decision once, oldest first, however the files were copied or merged."""
    decoder = msgspec.json.Decoder(Decision)
    found: dict[str, Decision] = {}
    for path in paths(project):
        with files.reading(path) as stream:
            lines = stream.read().decode("utf-8-sig").split("\n")
        for number, line in enumerate(lines, 1):
            if not line or line.isspace():
                continue
            try:
                decision = decoder.decode(line)
            except msgspec.DecodeError as error:
                raise LdrError(f"{path}, line {number}: {_explain(line, error)}") from None
            if decision.format != FORMAT:
                raise LdrError(f"{path}, line {number}: {_explain(line, None)}")
            if found.setdefault(decision.id, decision).answer != decision.answer:
                raise LdrError(
                    f"{path}, line {number}: decision {decision.id} is also stored with another"
                    " answer. Give the line that was edited an id of its own."
                )
            if _is_foreign(found[decision.id]):
                found[decision.id] = decision
    return sorted(found.values(), key=lambda decision: (decision.time, decision.id))


def _is_foreign(decision: Decision) -> bool:
    """It may have been imported while the corpus lacked its documents, and can be again."""
    return decision.question.kind == Kind.FOREIGN


def _explain(line: str, error: Exception | None) -> str:
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "a git conflict marker. Delete the markers and keep the lines of both sides."
    try:
        version = msgspec.json.decode(line, type=_Versioned).format
    except msgspec.DecodeError:
        version = FORMAT
    if version != FORMAT:
        return f"format {version} is from a later ldr. Upgrade it."
    return f"not a decision ({error}). Restore the line from version control or a backup."


def add(project: Path, decisions: Iterable[Decision]) -> list[Decision]:
    """Store those that are new, and return them.

    They go into one new file named after its content, so a killed process stores all or none,
    and two people's folders merge in git without a conflict.
    """
    stored = {decision.id: decision for decision in load(project)}
    new = [
        each
        for each in {each.id: each for each in decisions}.values()
        if each.id not in stored or (_is_foreign(stored[each.id]) and not _is_foreign(each))
    ]
    if new:
        day = max(decision.time for decision in new).date()
        content = msgspec.json.Encoder().encode_lines(new)
        name = f"{day}-{hashlib.sha256(content).hexdigest()[:12]}.jsonl"
        files.write(project / FOLDER / name, content)
    return new
