"""Turn open questions into tasks, with candidates from the wiki."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.decision import Choice, Kind, Question, Verdict
from linkeddocred.layout import Layout
from linkeddocred.linking import candidates
from linkeddocred.linking.candidates import SHOWN, Surroundings, Vote
from linkeddocred.linking.reasons import OPEN_REASONS, WITHDRAWN
from linkeddocred.linking.resolve import refusals
from linkeddocred.model import Document, content_key
from linkeddocred.pipeline import Job, Linked
from linkeddocred.review import agenda, form
from linkeddocred.review.agenda import Need, Use
from linkeddocred.review.neighbours import Neighbours
from linkeddocred.review.prompt import Candidate, Neighbour, Prompt, Task
from linkeddocred.text import spelling

_HITS = 8
_NAMES = 2
"""How many of an entity's names are searched for."""
_DESCRIPTION = 220
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)”\"IVX]{2})[.!?](?= [A-Z])|\n")


class Draft(Struct, frozen=True):
    """A prompt without its candidates, and the clues to them that need no look-up."""

    prompt: Prompt
    verdict: Verdict | None
    names: tuple[str, ...]
    votes: list[Vote]
    surroundings: Surroundings | None = None


def for_article(job: Job, linked: Linked, serves: int) -> Draft:
    document, key = linked.corrected.document, linked.corrected.key
    question = Question(Kind.ARTICLE, key, document.title)
    prompt = Prompt(question, job.site, (), document, serves=serves)
    votes = [(rival.title, 1 + 3 * rival.shared) for rival in linked.findings.rivals]
    names = (document.title,) if titles.is_legal(titles.clean(document.title)) else ()
    return Draft(prompt, job.verdicts.on_article(key), names, votes)


def for_name(job: Job, uses: Sequence[Use]) -> Draft:
    shown = agenda.spread(uses)
    first = shown[0].context
    question = Question(
        Kind.NAME,
        name=shown[0].name,
        type=shown[0].type,
        context=first.sentence,
        examples=tuple(use.document for use in shown),
    )
    contexts = tuple(use.context for use in shown)
    prompt = Prompt(question, job.site, (), contexts=contexts, serves=len(uses))
    name = first.sentence[first.start : first.end].removeprefix("the ")
    return Draft(prompt, job.verdicts.by_key.get(question.key), (name,), [])


def for_entities(job: Job, linked: Linked, needs: Collection[Need]) -> Iterator[Draft]:
    corrected, article = linked.corrected, linked.findings.article
    document = corrected.document
    layout = Layout.readable(document)
    pages = job.wiki.pages(article.title) if article else ()
    page = next((each for each in pages if article and each.revision == article.revision), None)
    surroundings = Surroundings(layout.text, page)
    neighbours = Neighbours(_neighbours(job, linked, layout))
    for need in needs:
        entity, outcome = document.entities[need.index], linked.outcomes[need.index]
        surfaces = (layout.surface(span).removeprefix("the ") for span in entity.spans)
        names = tuple(sorted(dict.fromkeys(surfaces), key=len, reverse=True))
        context = agenda.context_of(document.title, layout, entity.spans[0]).sentence
        question = Question(
            Kind.ENTITY, corrected.key, document.title, entity.spans, names[0], entity.type, context
        )
        reason = outcome.open_reason
        telling = reason not in (None, "no-link", "no-article", "low-score", WITHDRAWN)
        verdict = corrected.verdicts[need.index]
        same = (each.answer.same_as for each in (verdict.decisions if verdict else ()))
        prompt = Prompt(
            question,
            job.site,
            (),
            document,
            neighbours.of(entity.spans, names[0], same),
            note=f"Open because {OPEN_REASONS[str(reason)]}." if telling else "",
        )
        votes = [
            *candidates.by_proposals(linked.findings.proposals[need.index]),
            *surroundings.links_like(names[0]),
        ]
        if reason == WITHDRAWN:
            refused = refusals(need.index, corrected, job.verdicts)
            verdict = Verdict(
                (*(verdict.decisions if verdict else ()), *refused),
                open_reason="disagreement" if verdict and verdict.answer else None,
            )
        yield Draft(prompt, verdict, names, votes, surroundings)


def for_checks(job: Job, checks: Sequence[tuple[Question, Document]]) -> list[Prompt]:
    """Only the text and the page are shown: nothing tells how the page was come by."""
    leads = job.wiki.leads({question.page for question, _ in checks})
    prompts = []
    for question, document in checks:
        if question.spans:
            layout = Layout.readable(document)
            name = max(map(layout.surface, question.spans), key=len)
            context = agenda.context_of(document.title, layout, question.spans[0]).sentence
            question = replace(question, name=name, context=context)
        page = Candidate(question.page, _first_sentence(leads.get(question.page, "")))
        prompt = Prompt(question, job.site, (page,), document)
        prompts.append(_after(prompt, job.verdicts.by_key.get(question.key)))
    return prompts


def _neighbours(job: Job, linked: Linked, layout: Layout) -> list[Neighbour]:
    found = {}
    for entity, outcome in zip(linked.corrected.document.entities, linked.outcomes, strict=True):
        resource = outcome.linking.wikipedia_resource
        if entity.type not in job.settings.literal_types and (resource or outcome.is_open):
            page = titles.clean(resource) if resource and not resource.startswith("#") else None
            name = max(map(layout.surface, entity.spans), key=len)
            found[entity.spans] = Neighbour(name, entity.type, entity.spans, page)
    return [found[spans] for spans in sorted(found)]


def complete(job: Job, drafts: Sequence[Draft]) -> list[Prompt]:
    """Add the candidates, asking the wiki and the index once for all the drafts."""
    names = sorted({name for draft in drafts for name in draft.names[:_NAMES]})
    hits = dict(zip(names, job.search().search(names, _HITS), strict=True))
    usages = job.wiki.anchors(
        {*names, *(it for name in names for it in candidates.near_names(name))}
    )
    all_votes = [
        [
            *draft.votes,
            *(
                vote
                for name in draft.names[:_NAMES]
                for vote in candidates.by_search(name, hits[name])
            ),
            *_by_usage(draft, usages),
            *((title, 100.0) for title in _answered(draft.verdict)),
        ]
        for draft in drafts
    ]
    resources = job.wiki.lookup(
        {title for votes in all_votes for title, _ in votes}
        | {titles.clean(name) for draft in drafts for name in draft.names}
    )
    chosen = [
        candidates.best(votes, draft.names, resources, draft.surroundings)[:SHOWN]
        for draft, votes in zip(drafts, all_votes, strict=True)
    ]
    leads = job.wiki.leads({title for own in chosen for title in own})
    described = {title: _first_sentence(lead) for title, lead in leads.items()}
    prompts = []
    for draft, own in zip(drafts, chosen, strict=True):
        prompt = replace(
            draft.prompt,
            question=replace(draft.prompt.question, candidates=tuple(own)),
            candidates=tuple(Candidate(title, described.get(title, "")) for title in own),
        )
        prompts.append(_after(prompt, draft.verdict))
    return prompts


def _after(prompt: Prompt, verdict: Verdict | None) -> Prompt:
    """The prompt with the answers so far, as an adjudication if they disagree."""
    if verdict is None:
        return prompt
    disputed = verdict.decisions if verdict.open_reason == "disagreement" else ()
    # A check that withdrew a link is shown, but stands: it answers another question.
    settles = tuple(each.id for each in disputed if each.question.page == prompt.question.page)
    question = replace(prompt.question, settles=settles)
    return replace(prompt, question=question, earlier=verdict.decisions)


def _by_usage(draft: Draft, usages: Mapping[str, Mapping[str, int]]) -> Iterator[Vote]:
    question = draft.prompt.question
    for name in draft.names[:_NAMES] if question.kind != Kind.ARTICLE else ():
        yield from candidates.by_usage(name, question.type, usages.get(spelling(name), {}))
        for near in candidates.near_names(name):
            votes = candidates.by_usage(near, question.type, usages.get(spelling(near), {}))
            yield from ((title, weight / 2) for title, weight in islice(votes, 2))


def _answered(verdict: Verdict | None) -> set[str]:
    """An adjudicator must be able to choose each page that an annotator did."""
    answers = [decision.answer for decision in verdict.decisions] if verdict else []
    return {each.page for each in answers if each.page and each.choice != Choice.ABSENT}


def _first_sentence(lead: str) -> str:
    end = _SENTENCE_END.search(lead, 20, _DESCRIPTION)
    if end or len(lead) <= _DESCRIPTION:
        return lead[: end.end()].strip() if end else lead
    return lead[:_DESCRIPTION].rpartition(" ")[0] + "…"


def task(prompt: Prompt) -> Task:
    question = prompt.question
    key = question.key
    if prompt.earlier:
        key += "-" + content_key([decision.id for decision in prompt.earlier])[:8]
    annotators = tuple(dict.fromkeys(decision.annotator for decision in prompt.earlier))
    return Task(key, question, annotators, msgspec.json.encode(form.task(prompt, key)))
