"""What every search engine indexes."""

from collections.abc import Iterator, Sequence

from linkeddocred.page import Abstract
from linkeddocred.parallel import batched
from linkeddocred.progress import Progress
from linkeddocred.wiki.source import PageSource

_BATCH = 1000


def articles(sources: Sequence[PageSource], progress: Progress) -> Iterator[Abstract]:
    """Each title once, with its lead from the first source that has one."""
    with progress("Indexing", sum(map(len, sources))) as advance:
        for position, source in enumerate(sources):
            for abstracts in batched(source.abstracts(), _BATCH):
                batch = {abstract.title: abstract for abstract in abstracts}
                advance(len(batch))
                for earlier in sources[:position]:
                    for title in earlier.leads(batch):
                        del batch[title]
                yield from batch.values()
