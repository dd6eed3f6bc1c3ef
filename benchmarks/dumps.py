"""Taking in a dump, against WikiExtractor and bare bzip2: `python -m benchmarks.dumps`."""

import bz2
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.gold import DATA
from benchmarks.timing import Cost, command, ldr, seconds
from linkeddocred import Project

CORES = 2
REPEAT = 3
PAIRS = DATA / "pairs"
DUMP = PAIRS / "background.xml.bz2"
INGEST = f"""
import sys
from pathlib import Path
from linkeddocred import workers
from linkeddocred.wiki.local import open_sources
with workers.pool({CORES}) as pool:
    [source] = open_sources([Path(sys.argv[1])], Path(sys.argv[2]), as_of=None, executor=pool)
assert source.anchors(["France"])
"""


def decompress() -> None:
    with bz2.open(DUMP) as stream:
        while stream.read(1 << 20):
            pass


def ingest(dump: Path, cache: Path) -> Cost:
    return command(sys.executable, "-c", INGEST, dump, cache)


def extract(out: Path) -> Cost:
    module = "wikiextractor.WikiExtractor"
    return command(sys.executable, "-m", module, "--links", "--processes", CORES, "-o", out, DUMP)


def cold_build(folder: Path) -> Cost:
    Project.create(folder, corpus=PAIRS / "pairs.json", wiki=[PAIRS / "wiki.xml", DUMP])
    return ldr("-C", folder, "build")


def write_larger(path: Path, times: int) -> None:
    """The same pages several times over, under other titles and with other links."""
    head, start, rest = bz2.decompress(DUMP.read_bytes()).partition(b"<page>")
    pages = start + rest.removesuffix(b"\n").removesuffix(b"</mediawiki>")
    with path.open("wb") as stream:
        stream.write(head + pages)
        for copy in range(1, times):
            renamed = pages.replace(b"</title>", b" %d</title>" % copy)
            stream.write(renamed.replace(b"]]", b"%d]]" % copy))
        stream.write(b"</mediawiki>")


def main(scratch: Path) -> None:
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    rounds = [
        (
            seconds(decompress),
            extract(scratch / f"extracted{n}").seconds,
            ingest(DUMP, scratch / f"cache{n}").seconds,
            cold_build(scratch / f"project{n}").seconds,
        )
        for n in range(REPEAT)
    ]
    bare, peer, own, build = map(min, zip(*rounds, strict=True))
    print(f"{DUMP.name} on {CORES} cores: WikiExtractor with links {peer:.1f} s, ldr {own:.1f} s")
    print(f"  {peer / own:.2f} times as fast (the aim is at least 2)")
    print(f"Cold build {build:.1f} s, bare decompression {bare:.1f} s")
    print(f"  {build / bare:.2f} times as long (the aim is at most 2.5)")
    for times in (1, 10):
        write_larger(larger := scratch / "larger.xml", times)
        cost = ingest(larger, scratch / f"larger{times}")
        size = larger.stat().st_size / 1e6
        print(f"{size:,.0f} MB of XML: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB of memory")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
