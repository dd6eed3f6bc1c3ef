"""Run the rules on one document, in two rounds, so that a batch can look titles up together."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain

from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.linking import forms, rules, usage
from linkeddocred.linking.doubts import doubt
from linkeddocred.linking.kinds import is_person, is_place, is_topic
from linkeddocred.linking.proposal import Proposal
from linkeddocred.linking.reading import Named, Reading
from linkeddocred.linking.usage import Usage
from linkeddocred.page import Resource, Status
from linkeddocred.rule import Rule
from linkeddocred.text import spelling


class Proposer:
    def __init__(self, reading: Reading) -> None:
        """The first round: what stands at each mention, or elsewhere under its very name."""
        self._reading = reading
        self._proposals: list[list[Proposal]] = [[] for _ in reading.document.entities]
        self._senses: dict[int, Counter[str]] = {}
        for entity in reading.entities:
            self._proposals[entity.index] += rules.aligned_links(entity, reading)
        for index, proposal in rules.subject(reading):
            self._proposals[index].append(proposal)
        self._sure: dict[int, Proposal] = {}
        self._unsure: list[Named] = []
        """The entities that the second round is for."""
        for entity in reading.entities:
            own = self._proposals[entity.index]
            for each in own:
                if each.score == 1 and not is_topic(each.name, entity.type, each.link.target):
                    self._sure[entity.index] = each
            if entity.index not in self._sure or len(entity.names) > 1:
                own += list(rules.partial_links(entity, own))
            if entity.index not in self._sure:
                self._unsure.append(entity)
            at_mention = [
                each.link for each in own if each.score == 1 and each.rule == Rule.ALIGNED
            ]
            own += (it for it in rules.links_in_page(entity, reading) if it.link not in at_mention)
        self._names = [name for entity in self._unsure for name in entity.full_names]
        self._towns = {
            entity.index: names
            for entity in self._unsure
            if is_place(entity.type) and (names := reading.with_regions(entity))
        }
        """The names with a region, by entity."""
        self._wanted = [*self._names, *chain.from_iterable(self._towns.values())]

    def names_wanted(self) -> list[str]:
        return self._wanted

    def more_names_wanted(self, usages: Mapping[str, Usage]) -> list[str]:
        more = []
        for name in self._names:
            if own := usages.get(spelling(name)):
                more += usage.longer_titles(name, [*own, *self._reading.targets])
        self._wanted += more
        return more

    def titles_wanted(self, usages: Mapping[str, Usage]) -> Iterator[str]:
        for names in self._towns.values():
            yield from (titles.clean(name) for name in names if spelling(name) in usages)
        for name in self._names:
            yield titles.clean(name)
            if own := usages.get(spelling(name)):
                yield from usage.commonest(own)

    def go_on(self, usages: Mapping[str, Usage], resources: Mapping[str, Resource]) -> None:
        reading = self._reading
        # What the batch's other documents asked about must not sway this one.
        usages = {name: usages[name] for name in map(spelling, self._wanted) if name in usages}
        for entity in self._unsure:
            senses = usage.senses(entity.main, entity.type, usages, resources)
            self._senses[entity.index] = senses
            proposals = self._proposals[entity.index]
            proposals += (
                *rules.leading_the(entity, reading),
                *rules.linked_titles(entity, reading, resources),
                *rules.fuller_names(entity, reading),
                *rules.demonyms(entity, reading, senses),
                *rules.surnames(entity, reading, self._sure),
                *rules.acronyms(entity, reading, self._sure),
                *usage.editors_agree(entity, reading, senses, usages, resources),
            )
            if with_regions := self._towns.get(entity.index):
                proposals += forms.towns_in_regions(entity, with_regions, usages, resources)
            if not (own := usages.get(spelling(entity.main))):
                continue
            proposals += usage.linked_senses(entity, reading, senses, usages, resources)
            # A person's name is shared too often for any of these.
            if not is_person(entity.type):
                proposals += (
                    *forms.languages(entity, reading, own),
                    *forms.nationalities(entity, reading, senses, own, resources),
                    *forms.initials(entity, reading, senses, own, resources),
                    *forms.sole_titles(entity, reading, own),
                )

    def targets(self) -> Iterator[str]:
        return (each.link.target for own in self._proposals for each in own)

    def finished(self, resources: Mapping[str, Resource]) -> tuple[tuple[Proposal, ...], ...]:
        """The proposals with where they lead, and their doubts."""
        done: list[tuple[Proposal, ...]] = [()] * len(self._proposals)
        none: Counter[str] = Counter()
        for entity in self._reading.entities:
            senses = self._senses.get(entity.index, none)
            own = [_looked_up(each, resources) for each in self._proposals[entity.index]]
            for position, each in enumerate(own):
                if reason := doubt(each, entity, self._reading, senses):
                    own[position] = replace(each, doubt=reason)
            done[entity.index] = tuple(own)
        return tuple(done)


def _looked_up(proposal: Proposal, resources: Mapping[str, Resource]) -> Proposal:
    resource = resources[proposal.link.target]
    if resource.status == Status.UNKNOWN and proposal.link.status != Status.UNKNOWN:
        resource = replace(resource, status=proposal.link.status)
    return replace(proposal, resource=resource)
