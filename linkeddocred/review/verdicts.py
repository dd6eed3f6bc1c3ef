"""From everyone's decisions to one verdict on each question."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from linkeddocred.decision import Answer, Choice, Correction, Decision, Kind, Verdict, Verdicts
from linkeddocred.page import Resource, Status
from linkeddocred.review.references import REVISION, WIKIDATA
from linkeddocred.wiki.wiki import Wiki

Meaning = tuple[Choice, object]


def pages_named(decisions: Sequence[Decision]) -> set[str]:
    answers = (decision.answer for decision in decisions)
    refused = {each.question.page for each in decisions if each.answer.choice == Choice.WRONG}
    return refused | {each.page for each in answers if each.page and each.choice != Choice.ABSENT}


def look_up(decisions: Sequence[Decision], wiki: Wiki) -> dict[str, Resource]:
    """Where each page that an answer names leads. An id that no source knows is left out."""
    named = pages_named(decisions)
    title_of = {page: page for page in named if not page.startswith("#")}
    for prefix, ask in ((WIKIDATA, wiki.titles_by_id), (REVISION, wiki.titles_by_revision)):
        if ids := [page.removeprefix(prefix) for page in named if page.startswith(prefix)]:
            title_of |= {prefix + id: title for id, title in ask(ids).items()}
    resources = wiki.lookup(title_of.values())
    return {page: resources[title] for page, title in title_of.items()}


def fault(answer: Answer, resources: Mapping[str, Resource]) -> str | None:
    """Why an answer cannot be used."""
    if answer.choice == Choice.UNUSABLE:
        return answer.fault
    if answer.choice == Choice.PAGE:
        resource = resources.get(answer.page)
        if resource is None:
            return f"no source knows {answer.page[1:]}, so the page's title is needed"
        if resource.status == Status.MISSING:
            return f'the wiki has no page "{answer.page}"'
        if resource.status == Status.DISAMBIGUATION:
            return f'"{resource.title}" is a disambiguation page'
        if answer.wikidata and resource.wikidata not in (None, answer.wikidata):
            return f'"{answer.page}" now leads to {resource.wikidata}, not to {answer.wikidata}'
        if resource.fragment and answer.page != resource.title:
            return f'"{answer.page}" is only a section of "{resource.title}"'
    return None


def meaning(answer: Answer, resources: Mapping[str, Resource]) -> Meaning:
    """Equal for answers that agree: a page by any of its titles, or by an entity that has it."""
    if answer.choice in (Choice.PAGE, Choice.SAME) and answer.page in resources:
        return Choice.PAGE, resources[answer.page].title
    return answer.choice, answer.same_as


def last_words(decisions: Sequence[Decision]) -> list[Decision]:
    """Of one question's decisions, oldest first, those that their annotator has not replaced."""
    by_annotator = {each.annotator: each for each in decisions}
    by_origin = {each.origin or each.id: each for each in decisions}
    return [
        each
        for each in decisions
        if by_annotator[each.annotator] is each and by_origin[each.origin or each.id] is each
    ]


def weigh(decisions: Sequence[Decision], resources: Mapping[str, Resource]) -> Verdicts:
    """`decisions` are oldest first."""
    by_key = defaultdict(list)
    for decision in decisions:
        if decision.question.kind != Kind.FOREIGN:
            by_key[decision.question.key].append(decision)
    weighed = {key: _verdict(group, resources) for key, group in by_key.items()}
    refusals = defaultdict(list)
    for verdict in list(weighed.values()):
        if verdict.answer and verdict.answer.choice == Choice.WRONG:
            first = verdict.decisions[0]
            asked = first.question
            now = resources[asked.page].title if asked.page in resources else asked.page
            refusal = replace(first, question=replace(asked, page=now))
            if asked.spans:
                refusals[asked.document].append(refusal)
            else:
                weighed[asked.document] = _without_article(weighed.get(asked.document), refusal)
    documents = frozenset(decision.question.document for decision in decisions)
    return Verdicts(weighed, documents, dict(refusals))


def _without_article(verdict: Verdict | None, refusal: Decision) -> Verdict:
    """Once a document's likeliest article is found wrong, only a person can name one."""
    if verdict and verdict.answer:
        is_refused = verdict.resource and verdict.resource.title == refusal.question.page
        if not is_refused or verdict.overrules(refusal):
            return verdict
    elif verdict and verdict.open_reason == "unsure":
        # As an answer with no page, it keeps the search from bringing the article back.
        return Verdict(verdict.decisions, Answer(Choice.UNSURE))
    objection = replace(refusal, question=replace(refusal.question, kind=Kind.ARTICLE))
    earlier = verdict.decisions if verdict else ()
    return Verdict((*earlier, objection), open_reason="disagreement")


def _verdict(decisions: Sequence[Decision], resources: Mapping[str, Resource]) -> Verdict:
    def is_definite(decision: Decision) -> bool:
        return decision.answer.choice != Choice.UNSURE and not fault(decision.answer, resources)

    # An adjudication replaces what it was shown. One that decides nothing replaces nothing.
    decisions = [each for each in decisions if is_definite(each) or not each.question.settles]
    settled = {id for decision in decisions for id in decision.question.settles}
    standing = [each for each in last_words(decisions) if each.id not in settled]
    # What a dataset published comes before any annotator, and yields to one without a dispute.
    decisions.sort(key=lambda each: each.seed is None)
    own = [each for each in standing if each.seed is None]
    if any(is_definite(each) or each.answer.correction for each in own):
        standing = own
    definite = tuple(filter(is_definite, standing))
    usable = definite or [each for each in standing if each.answer.choice == Choice.UNSURE]
    corrections = {each.answer.correction for each in usable} - {None}
    if len({meaning(each.answer, resources) for each in definite}) > 1 or len(corrections) > 1:
        return Verdict(tuple(usable), open_reason="disagreement")
    correction = corrections.pop() if corrections else _shown_correction(decisions)
    if not definite:
        reason = "unsure" if usable else "unusable"
        return Verdict(tuple(standing or decisions), correction=correction, open_reason=reason)
    answer = min((each.answer for each in definite), key=lambda it: it.choice != Choice.PAGE)
    resource = resources[answer.page] if answer.choice == Choice.PAGE else None
    return Verdict(definite, answer, resource, correction)


def _shown_correction(decisions: Sequence[Decision]) -> Correction | None:
    """An earlier change of type, which the last annotator was shown and left as it was."""
    for decision in reversed(decisions[:-1]):
        correction = decision.answer.correction
        if correction and decision.question.type != correction.type == decisions[-1].question.type:
            return correction
    return None
