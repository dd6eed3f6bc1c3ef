"""The `decisions/` folder: JSON Lines files that are only ever added to."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from linkeddocred import files
from linkeddocred.decision import FORMAT, Decision
from linkeddocred.errors import LdrError
from linkeddocred.model import content_key

FOLDER = "decisions"


class _Versioned(msgspec.Struct):
    format: int


def paths(project: Path) -> list[Path]:
    return sorted((project / FOLDER).glob("[!.]*.jsonl"))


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
    return sorted(found.values(), key=lambda decision: (decision.time, decision.id))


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
    known = {decision.id for decision in load(project)}
    new = list({each.id: each for each in decisions if each.id not in known}.values())
    if new:
        day = max(decision.time for decision in new).date()
        name = f"{day}-{content_key([decision.id for decision in new])[:12]}.jsonl"
        files.write(project / FOLDER / name, msgspec.json.Encoder().encode_lines(new))
    return new
