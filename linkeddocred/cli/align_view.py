"""`ldr align` in the terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from linkeddocred.cli.terminal import printable
from linkeddocred.explain import Explanation
from linkeddocred.layout import Layout
from linkeddocred.linking.align import Alignment
from linkeddocred.linking.difference import Difference, difference
from linkeddocred.linking.outcome import Outcome
from linkeddocred.linking.proposal import Findings, Proposal, best_by_title
from linkeddocred.linking.reasons import OPEN_REASONS

_NARROW = ("#", "Type", "Score", "Rule")


def show(explanation: Explanation) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    linked = explanation.linked
    document = linked.corrected.document
    layout = Layout.readable(document)
    console.print(_text(f"{document.title} ({explanation.split}, {linked.index})", "bold"))
    console.print(_articles(linked.findings))
    if page := explanation.page:
        console.print(
            Text.assemble(
                ("[-only in the document-]", "red"),
                "  ",
                ("{+only in the article+}", "green"),
                "  ",
                ("linked by an editor\n", "underline") if console.is_terminal else "\n",
            )
        )
        console.print(_marked(difference(layout.text, page, Alignment(layout.text, page.text))))
    else:
        console.print("No article was accepted, so this document waits for a person.\n")
        console.print(_text(layout.text))
    table = _table("#", "Entity [editor's anchor]", "Type", "Score", "Link", "Rule")
    for index, entity in enumerate(document.entities):
        names = list(dict.fromkeys(map(layout.surface, entity.spans)))
        anchors, cells = _outcome(linked.outcomes[index], linked.findings.proposals[index])
        # Most anchors repeat the name, and a column of them leaves no room for links.
        others = "".join(f" [{each}]" for each in dict.fromkeys(anchors) if each not in names)
        name = _text(" / ".join(names)) + _text(others, "dim")
        table.add_row(str(index), name, _text(entity.type), *cells)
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
        table.add_column(heading, overflow="fold", no_wrap=heading in _NARROW)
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


def _outcome(outcome: Outcome, proposals: Sequence[Proposal]) -> tuple[list[str], list[Text]]:
    """The anchors behind a link or its rivals, and the cells of score, link and rule."""
    link, evidence = outcome.linking, outcome.linking.evidence
    if evidence:
        score = f"{evidence['score']:.2f}" if "score" in evidence else ""
        target = " ".join(filter(None, (link.wikipedia_resource, link.wikidata_resource)))
        rule = f"{evidence['rule']} {link.confidence}"
        style = "dim" if evidence["rule"] == "literal" else "green"
        anchors = [evidence["anchor"]] if evidence.get("anchor") else []
        return anchors, [_text(score), _text(target, style), _text(rule)]
    best = best_by_title(proposals)
    return [each.link.anchor for each in best], [
        _text("\n".join(f"{each.score:.2f}" for each in best)),
        _text("\n".join(f"{each.resource.title}?" for each in best), "yellow"),
        _text(f"open: {outcome.open_reason}", "yellow"),
    ]


def _marked(found: Difference) -> Text:
    whole = _text(found.text)
    for start, end, _ in found.links:
        whole.stylize("underline", start, end)
    marks = [(*each, "[-", "-]", "red") for each in found.only_document]
    marks += [(*each, "{+", "+}", "green") for each in found.only_article]
    result, done = Text(), 0
    for start, end, opening, closing, style in sorted(marks):
        result.append(whole[done:start])
        result.append(Text.assemble(opening, whole[start:end], closing, style=style))
        done = end
    return result.append(whole[done:])
