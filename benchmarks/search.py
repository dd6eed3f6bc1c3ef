"""Retrieval against the thesis's whole-text query: `python -m benchmarks.search`.

With `--large`, the cost of indexing as many abstracts as the thesis did.
"""

import argparse
import os
import random
import resource
import shutil
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from elasticsearch.helpers import bulk

from benchmarks.gold import DOCRED
from benchmarks.quality import ABSTRACTS, WIKI
from linkeddocred import read, titles, workers
from linkeddocred.page import Abstract
from linkeddocred.parallel import Inline, batched
from linkeddocred.progress import silent
from linkeddocred.search import elastic, embedded
from linkeddocred.search.articles import articles
from linkeddocred.search.connection import connected
from linkeddocred.wiki.local import open_abstracts, open_pages
from tests import opensearch

LARGE = 5_600_000
DISK_NEEDED = 10e9
HITS = 5
SAMPLE = 1000


def whole_text(url, sources):
    """The thesis's search: a default index, and the whole document in one match query."""
    with connected(url) as client:
        rows = ({"title": it.title, "text": it.text} for it in articles(sources, silent))
        bulk(client, rows, index="thesis", chunk_size=2000)
        client.indices.refresh(index="thesis")
        client.indices.forcemerge(index="thesis", max_num_segments=1)
        client.indices.refresh(index="thesis")

    def search(texts, limit):
        found = []
        for batch in batched(texts, 100):
            options = {"size": limit, "_source": ["title"]}
            queries = [{"query": {"match": {"text": text}}, **options} for text in batch]
            lines = [line for query in queries for line in ({}, query)]
            for reply in client.msearch(index="thesis", searches=lines)["responses"]:
                found.append([hit["_source"]["title"] for hit in reply["hits"]["hits"]])
        return found

    return search


def damaged(abstracts, chance):
    """Leads as edits leave them: cut short, a third of the words gone, and others' words added."""
    for abstract in chance.sample([it for it in abstracts if len(it.text) > 600], SAMPLE):
        own = abstract.text.split()[:250]
        kept = [word for word in own if chance.random() > 1 / 3]
        yield (
            abstract.title,
            " ".join(kept + chance.choice(abstracts).text.split()[: len(own) // 5]),
        )


def clocks(family):
    """Wall time, and the CPU time of these processes."""
    return np.array([time.perf_counter(), sum(sum(it.cpu_times()[:2]) for it in family)])


def on_all_cores(search, executor):
    """As a build searches. The server uses every core too."""

    def spread(texts, limit):
        parts = batched(texts, -(-len(texts) // workers.cores()))
        return [hits for part in executor.map(partial(search, limit=limit), parts) for hits in part]

    return spread


def retrieval(scratch: Path, url: str, executor) -> None:
    sources = [
        open_pages(WIKI, scratch, as_of=None, executor=Inline()),
        open_abstracts(ABSTRACTS, scratch, executor=Inline()),
    ]
    abstracts = list(articles(sources, silent))
    indexed = {abstract.title for abstract in abstracts}
    docred = [
        (titles.clean(document.title), " ".join(word for sent in document.sents for word in sent))
        for path in DOCRED
        for document in read(path)
    ]
    texts = [text for _, text in docred]
    warm_up, timed = texts[:SAMPLE], texts[SAMPLE:]
    samples = {
        "DocRED documents": [pair for pair in docred if pair[0] in indexed],
        "damaged abstracts": list(damaged(abstracts, random.Random(0))),
    }
    engines = {
        "Whole text, OpenSearch": whole_text(url, sources),
        "Ours, OpenSearch": elastic.open_index(url, sources).search,
        "Ours, embedded": on_all_cores(embedded.open_index(sources, scratch).search, executor),
    }
    print(f"{len(abstracts):,} abstracts; times are for {len(timed):,} DocRED documents")
    for search in engines.values():
        search(warm_up, HITS)  # The server compiles its code as it runs.
    # Engines take turns, so that other load falls on all alike.
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    spent = {name: np.zeros(2) for name in engines}
    for batch in batched(timed, 200):
        for name, search in engines.items():
            # The server goes on compiling and collecting garbage while it is not being asked.
            working = (
                family if "OpenSearch" in name else [it for it in family if it.name() != "java"]
            )
            before = clocks(working)
            search(batch, HITS)
            spent[name] += clocks(working) - before
    for name, search in engines.items():
        (wall, cpu), ratios = spent[name], spent["Whole text, OpenSearch"] / spent[name]
        print(f"{name}: {wall:.2f} s, {ratios[0]:.1f} times as fast", end=" ")
        print(f"({cpu:.2f} s of CPU, {ratios[1]:.1f} times less)")
        for kind, pairs in samples.items():
            found = search([text for _, text in pairs], HITS)
            right = sum(title in hits for (title, _), hits in zip(pairs, found, strict=True))
            print(f"  recall@{HITS}, {kind}: {right} of {len(pairs)}")


@dataclass
class Generated:
    """A source whose words follow Zipf's law. An abstract has 85 of them on average."""

    count: int
    fingerprint = "generated"
    vocabulary = 8_000_000

    def __len__(self):
        return self.count

    def abstracts(self):
        chance = np.random.default_rng(0)
        for first in range(0, self.count, 5000):
            size = min(5000, self.count - first)
            ends = np.cumsum(chance.lognormal(4.12, 0.8, size).astype(int) + 3)
            ranks = (self.vocabulary ** chance.random(ends[-1])).astype(np.uint32)
            # Each word is spelled from its rank, so that no vocabulary is held in memory.
            letters = np.full((len(ranks), 9), ord(" "), np.uint8)
            for place in range(8):
                letters[:, place] = np.where(ranks, ord("a") + ranks % 8, 0)
                ranks //= 8
            for number, rows in enumerate(np.split(letters, ends[:-1]), first):
                text = rows.tobytes().replace(b"\0", b"").decode()
                yield Abstract(" ".join([*text.split(" ", 2)[:2], str(number)]), text)


def large(scratch: Path, count: int) -> None:
    if shutil.disk_usage(scratch).free < DISK_NEEDED:
        sys.exit(f"This needs {DISK_NEEDED / 1e9:.0f} GB free in {scratch}.")
    process, done, unshared = psutil.Process(), threading.Event(), [0]

    def watch():
        while not done.wait(0.1):
            memory = process.memory_info()
            unshared[0] = max(unshared[0], memory.rss - memory.shared)

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    search = embedded.open_index([Generated(count)], scratch)
    wall, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF)
    done.set()
    disk = sum(part.stat().st_size for part in search.folder.iterdir())
    print(f"{count:,} abstracts generated and indexed in {wall:.0f} s", end=" ")
    print(f"({usage.ru_utime + usage.ru_stime:.0f} s of CPU), {disk / 1e9:.2f} GB on disk")
    print(f"Peak memory: {usage.ru_maxrss * 1024 / 1e9:.2f} GB with mapped files,", end=" ")
    print(f"{unshared[0] / 1e9:.2f} GB without")
    sample = list(Generated(min(count, 5000)).abstracts())[:500]
    start = time.perf_counter()
    found = search.search([abstract.text for abstract in sample], 5)
    each = (time.perf_counter() - start) / len(sample)
    right = sum(it.title in hits for it, hits in zip(sample, found, strict=True))
    print(f"{right} of {len(sample)} abstracts find themselves, in {each * 1000:.1f} ms each")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", type=int, nargs="?", const=LARGE, metavar="ABSTRACTS")
    count = parser.parse_args().large
    with tempfile.TemporaryDirectory() as folder:
        if count:
            large(Path(folder), count)
        elif not os.environ.get(opensearch.VARIABLE):
            print(opensearch.MISSING)
        else:
            with workers.pool(workers.cores()) as executor, opensearch.running() as url:
                retrieval(Path(folder), url, executor)
