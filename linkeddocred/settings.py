"""A project's `ldr.toml`."""

import datetime
import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct, field

from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.rule import PAPER_RULES, Rule

FILE = "ldr.toml"
FORMAT = 1
MAX_BYTES = 1 << 20
WIKIPEDIA_SITE = "https://en.wikipedia.org/wiki/"
DOCRED_DATE = datetime.date(2018, 5, 24)

Share = Annotated[float, Meta(ge=0, le=1)]
Address = Annotated[str, Meta(pattern="^https?://[^@]+$")]
"""Without a password, since `ldr.toml` is shared."""
RuleSet = Literal["all", "paper"]


class Thresholds(Struct, frozen=True, forbid_unknown_fields=True):
    article: Share = 0.5
    alignment: Share = 0.75
    agreement: Share = 0.85
    agreement_pages: Annotated[int, Meta(ge=1)] = 2
    common_knowledge: Annotated[int, Meta(ge=1)] = 3


class Settings(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    corpus: Annotated[tuple[str, ...], Meta(min_length=1)]
    wiki: tuple[str, ...] = ()
    abstracts: str | None = None
    ids: str | None = None
    contact: str | None = None
    search: Address | None = None
    complete: bool | None = None
    date: datetime.date = DOCRED_DATE
    rules: RuleSet = "all"
    rules_off: tuple[Rule, ...] = ()
    literal_types: tuple[str, ...] = ("NUM", "TIME")
    site: Address | None = None
    cache: str = "cache"
    campaign: str | None = None
    thresholds: Thresholds = field(default_factory=Thresholds)

    @property
    def active_rules(self) -> tuple[Rule, ...]:
        chosen = PAPER_RULES if self.rules == "paper" else Rule
        return tuple(rule for rule in chosen if rule not in self.rules_off)

    @property
    def as_of(self) -> datetime.datetime:
        """The last moment of `date`."""
        return datetime.datetime.combine(self.date, datetime.time(23, 59, 59), datetime.UTC)


_COMMENTS = {
    "corpus": "one split a file",
    "wiki": "the first source that has a page answers for it",
    "complete": "true if a page that the sources lack does not exist",
    "contact": "sent to a live wiki; LDR_CONTACT overrides it",
    "date": "read articles as they were on this day",
    "rules": 'or "paper": only the rules of the thesis',
    "rules_off": 'rules to switch off, such as "editors-agree"',
    "literal_types": "entity types that get no link",
    "site": "where annotators open an article",
    "campaign": "marks this project's work in Label Studio",
    "cache": "disposable; projects can share one",
}


def load(folder: Path) -> Settings:
    path = folder / FILE
    with files.reading(path) as stream:
        if len(content := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise LdrError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MB. Restore it.")
        text = content.decode("utf-8-sig")
    try:
        values = tomllib.loads(text)
    except RecursionError:
        raise LdrError(f"{path}: lists or tables are nested too deep. Flatten them.") from None
    except ValueError as error:
        raise LdrError(
            f"{path}: not valid TOML: {error}. Text goes in quotes, Windows paths in single ones."
        ) from None
    if isinstance(version := values.get("format"), int) and version > FORMAT:
        raise LdrError(f"{path}: format {version} is from a later ldr. Upgrade it.")
    return check(values, str(path))


def check(values: dict[str, object], where: str) -> Settings:
    try:
        return msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`")
        remedy = _remedy(cause) or "docs/commands.md lists the settings."
        raise LdrError(f"{where}: {cause}. {remedy}") from None


def _remedy(cause: str) -> str | None:
    from difflib import get_close_matches

    own, thresholds = Settings.__struct_fields__, Thresholds.__struct_fields__
    if unknown := re.search(r"unknown field `([^`]*)`", cause):
        # In TOML, a line that is added at the end of the file belongs to the last table.
        is_below = cause.endswith("at `thresholds`")
        if unknown[1] in (own if is_below else thresholds):
            return f"Move its line {'above' if is_below else 'below'} [thresholds]."
        close = get_close_matches(unknown[1], own + thresholds, 1)
        return f"Did you mean `{close[0]}`?" if close else None
    if cause.startswith("Expected `array`, got `str`"):
        return 'Put it in brackets, as in ["one", "two"].'
    if cause.startswith("Invalid enum value"):
        choices = get_args(RuleSet) if cause.endswith("`rules`") else Rule
        return f"Choose from {', '.join(choices)}."
    return None


def save(folder: Path, settings: Settings) -> None:
    """Write the settings. In an existing file, comments and unchanged lines stay as they are."""
    import tomlkit

    path = folder / FILE
    values = msgspec.to_builtins(settings, builtin_types=[datetime.date])
    exists = path.exists()
    before = msgspec.to_builtins(load(folder), builtin_types=[datetime.date]) if exists else {}
    document = tomlkit.parse(path.read_text("utf-8-sig") if exists else "")
    for name, value in values.items():
        if value is None:
            document.pop(name, None)
        elif isinstance(value, dict) and name in document:
            document[name].update(value)
        elif value != before.get(name):
            item = tomlkit.item(value)
            document[name] = item.comment(_COMMENTS[name]) if name in _COMMENTS else item
    files.write(path, tomlkit.dumps(document).encode())
