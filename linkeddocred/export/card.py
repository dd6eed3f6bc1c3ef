"""The text of a dataset card, from the manifest and the decisions. It names no annotator."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import urlsplit

from linkeddocred.decision import Decision, Kind
from linkeddocred.export.dataset import Dataset
from linkeddocred.review import decisions
from linkeddocred.rule import Rule

_DOCRED = "DocRED (Yao et al., 2019) is under the MIT licence."
_LICENCES = {
    "docred": _DOCRED,
    "docred-distant": _DOCRED,
    "redocred": "Re-DocRED (Tan et al., 2022) is under the MIT licence.",
    "linked-docred": "Linked-DocRED is under the terms of github.com/alteca/Linked-DocRED.",
}
_MAKERS: dict[str, str] = {
    **dict.fromkeys(map(str, Rule), "Wikipedia's editors, carried over by a rule"),
    "literal": "Nobody: a number or a date, by its type",
    "decision": "An annotator",
    "name-decision": "An annotator, once for the name",
    "same-as": "An annotator, as the same as another entity",
    "carried": "A published dataset",
}
_MARKUP = re.compile(r"[^\w ,.:/()'-]|(?<![^\W_])_|_(?![^\W_])")
_FIELDS = """\
`text` is the tokens of `sents`, joined. A mention's `pos` counts tokens in its sentence, and its
`start` and `end` count code points in `text`. A relation's `h` and `t` are entity ids, which are
equal where both ends turned out to be one entity. `relations` is null where they are unknown.

| `link_status` | Meaning |
|---|---|
| `linked` | `wikipedia_resource` is its page. `wikidata_resource` is null if no id is known |
| `new` | A person has found that it has no article. Only this is NIL |
| `literal` | A number or a date, which gets no link |
| `open` | Not decided. Leave it out of training and scoring |"""


def text(dataset: Dataset, names: Mapping[str, str]) -> str:
    """`names` gives each split's name in the export."""
    sections = {
        "Figures": _figures(dataset, names),
        "Fields": [_FIELDS],
        "Sources": _sources(dataset),
        "Who labelled what": _labellers(dataset),
        "Licence": _licence(dataset),
    }
    paragraphs = [
        f"# {_plain(', '.join(names.values()))}, with entity links",
        "Documents whose entities are linked to Wikipedia and Wikidata, made with linkeddocred"
        f" {dataset.manifest.version}.",
    ]
    for heading, section in sections.items():
        paragraphs += f"## {heading}", *section
    return "\n\n".join(paragraphs) + "\n"


def licence_id(dataset: Dataset) -> str:
    """For the Hub's metadata. Only MIT corpora are known to add no terms to Wikipedia's."""
    known = set(dataset.workspace.settings.corpus) <= {"docred", "docred-distant", "redocred"}
    return "cc-by-sa-4.0" if known else "other"


def _figures(dataset: Dataset, names: Mapping[str, str]) -> Iterator[str]:
    total = dataset.manifest.total
    rows = [(name, dataset.manifest.splits[split]) for split, name in names.items()]
    yield _table(
        (
            "Split",
            "Documents",
            "With an article",
            "Entities",
            "Linked or new",
            "With an id",
            "Open",
        ),
        (
            (name, it.documents, it.with_article, it.entities, it.linked, it.with_wikidata, it.open)
            for name, it in [*rows, ("All", total)]
        ),
    )
    yield (
        f"Entities are counted as in the input. Merged since into another with the same link:"
        f" {total.merged:,}. Removed by annotators: {total.removed:,}. Links to a page that no"
        f" source holds (`verified` is false): {total.unverified:,}."
    )


def _sources(dataset: Dataset) -> Iterator[str]:
    inputs = dataset.manifest.inputs
    kinds = {"corpus": "Corpus", "wiki": "Wiki", "abstracts": "Abstracts", "ids": "Wikidata ids"}
    yield _table(
        ("Input", "Name", "SHA-256"),
        (
            (kind, urlsplit(each).hostname or "", "live")
            if isinstance(each, str)
            else (kind, each["name"], each["sha256"])
            for setting, kind in kinds.items()
            for each in inputs[setting]
        ),
    )
    yield (
        f"Articles are read as they were on {inputs['date']}, where a source has their history,"
        " and otherwise as the source has them. `source` gives each document's revision."
    )


def _labellers(dataset: Dataset) -> Iterator[str]:
    yield (
        "Mentions, types and relations are the corpus's, apart from annotators' corrections."
        " No entity linker chose a link."
    )
    rules = dataset.manifest.total.rules.items()
    yield _table(("Rule", "Linked by", "Entities"), ((r, _MAKERS.get(r, ""), n) for r, n in rules))
    made: dict[str, list[Decision]] = {}
    for each in decisions.load(dataset.workspace.folder):
        if not each.seed and each.question.kind != Kind.FOREIGN:
            made.setdefault(each.annotator, []).append(each)
    if not made:
        yield "No annotator has answered a question."
        return
    yield _table(
        ("Annotator", "Answers", "By kind of question", "From", "To"),
        (
            (f"Annotator {n}", len(own), _kinds(own), own[0].time.date(), own[-1].time.date())
            for n, own in enumerate(made.values(), 1)
        ),
    )


def _kinds(made: Iterable[Decision]) -> str:
    counts = Counter(each.question.kind for each in made)
    return ", ".join(f"{kind} {number:,}" for kind, number in counts.most_common())


def _licence(dataset: Dataset) -> Iterator[str]:
    yield (
        "Wikipedia's text is by its editors, under CC BY-SA: credit them, and share alike."
        " Wikidata's ids are under CC0."
    )
    corpora = dataset.workspace.settings.corpus
    yield from dict.fromkeys(_LICENCES[name] for name in corpora if name in _LICENCES)
    if dataset.licence:
        yield f"The corpus's own licence: {_plain(dataset.licence)}"
    elif unstated := sum(name not in _LICENCES for name in corpora):
        dataset.notes["Corpus files whose licence the card lacks (give --licence)"] = unstated
        yield "The corpus's own licence is not stated."


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = ([f"{c:,}" if isinstance(c, int) else _plain(str(c)) for c in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *cells))


def _plain(words: str) -> str:
    """Markdown shows a character reference as its character, and never takes it for markup."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", words)
