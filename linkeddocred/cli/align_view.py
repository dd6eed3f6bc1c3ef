"""`ldr align` in the terminal."""

import re
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from linkeddocred.cli.terminal import printable
from linkeddocred.explain import Explanation
from linkeddocred.layout import Layout
from linkeddocred.linking.align import Alignment
from linkeddocred.linking.proposal import Findings, Proposal
from linkeddocred.linking.reasons import OPEN_REASONS
from linkeddocred.linking.resolve import Outcome
from linkeddocred.page import Page

_WORD = re.compile(r"\w+|\S")
_LONGEST_INSERTION = 240


def show(explanation: Explanation) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    linked = explanation.linked
    document = linked.corrected.document
    layout = Layout.readable(document)
    console.print(_text(f"{document.title} ({explanation.split}, {linked.index})", "bold"))
    console.print(_articles(linked.findings))
    if explanation.page:
        console.print(
            Text.assemble(
                ("[-only in the document-]", "red"),
                "  ",
                ("{+only in the article+}", "green"),
                "  ",
                ("linked by an editor\n", "underline") if console.is_terminal else "\n",
            )
        )
        console.print(_difference(layout.text, explanation.page))
    else:
        console.print("No article was accepted, so this document waits for a person.\n")
        console.print(_text(layout.text))
    table = _table("#", "Entity", "Type", "Anchor", "Score", "Link", "Rule")
    for index, entity in enumerate(document.entities):
        names = " / ".join(dict.fromkeys(map(layout.surface, entity.spans)))
        cells = _outcome(linked.outcomes[index], linked.findings.proposals[index])
        table.add_row(str(index), _text(names), _text(entity.type), *cells)
    console.print(table)
    for reason in dict.fromkeys(outcome.open_reason for outcome in linked.outcomes):
        if reason:
            console.print(f"{reason}: {OPEN_REASONS[reason]}", style="dim")
    if explanation.is_partial:
        console.print("A build also reads the other documents' articles, and may link more.")


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, overflow="fold", no_wrap=heading in ("#", "Type", "Score"))
    return table


def _articles(findings: Findings) -> Table:
    table = _table("Article", "Revision", "Found by", "Similarity", "Shared", "Verdict")
    for match in filter(None, (findings.article, *findings.rivals)):
        chosen = match is findings.article
        verdict = "chosen" if chosen else f"rival: {match.doubt or 'fits less well'}"
        cells = match.revision or "", match.via, f"{match.similarity:.2f}", f"{match.shared:.0%}"
        style = "green" if chosen else "dim"
        table.add_row(_text(match.title), *map(str, cells), verdict, style=style)
    return table


def _outcome(outcome: Outcome, proposals: Sequence[Proposal]) -> list[Text]:
    link, evidence = outcome.linking, outcome.linking.evidence
    if evidence:
        score = f"{evidence['score']:.2f}" if "score" in evidence else ""
        target = " ".join(filter(None, (link.wikipedia_resource, link.wikidata_resource)))
        rule = f"{evidence['rule']} {link.confidence}"
        style = "dim" if evidence["rule"] == "literal" else "green"
        return [_text(evidence.get("anchor", "")), _text(score), _text(target, style), _text(rule)]
    best: dict[str, Proposal] = {}
    for proposal in sorted(proposals, key=lambda each: -each.score):
        best.setdefault(proposal.resource.title, proposal)
    return [
        _text("\n".join(each.link.anchor for each in best.values())),
        _text("\n".join(f"{each.score:.2f}" for each in best.values())),
        _text("\n".join(f"{title}?" for title in best), "yellow"),
        _text(f"open: {outcome.open_reason}", "yellow"),
    ]


def _difference(ours: str, page: Page) -> Text:
    """The document, with the words that only one of the two texts has."""
    theirs = _text(page.text.replace("\n", " "))
    for link in page.links:
        theirs.stylize("underline", link.start, link.end)
    pairs = list(_whole_words(ours, page.text))
    starts = sorted(start for _, (start, _) in pairs)
    following = dict(zip([None, *starts], [*starts, len(page.text)], strict=True))
    result = Text()

    def insert(start: int, end: int) -> None:
        if extra := page.text[start:end].strip():
            start += page.text[start:end].index(extra)
            shown = theirs[start : start + min(len(extra), _LONGEST_INSERTION)]
            close = "…+}" if len(extra) > _LONGEST_INSERTION else "+}"
            space = " " if page.text[start - 1 : start].isspace() else ""
            result.append(Text.assemble(space, "{+", shown, close, style="green"))

    def delete(text: str) -> None:
        result.append(_text(re.sub(r"\S(.*\S)?", r"[-\g<0>-]", text, flags=re.DOTALL), "red"))

    insert(0, following[None])
    done = 0
    for (start, end), (there, there_end) in pairs:
        delete(ours[done:start])
        result.append(theirs[there:there_end])
        insert(there_end, following[there])
        done = end
    delete(ours[done:])
    return result


def _whole_words(ours: str, theirs: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The alignment's matches without parts of words, which are hard to read."""
    for (start, end), (there, there_end) in Alignment(ours, theirs).matches():
        words = [word.span() for word in _WORD.finditer(theirs, there, there_end)]
        own = [word.span() for word in _WORD.finditer(ours, start, end)]
        if _splits_word(ours, start) or _splits_word(theirs, there):
            words, own = words[1:], own[1:]
        if _splits_word(ours, end) or _splits_word(theirs, there_end):
            words, own = words[:-1], own[:-1]
        if words and own:
            yield (own[0][0], own[-1][1]), (words[0][0], words[-1][1])


def _splits_word(text: str, offset: int) -> bool:
    return 0 < offset < len(text) and text[offset - 1 : offset + 1].isalnum()
