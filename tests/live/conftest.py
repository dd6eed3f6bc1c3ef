import zlib
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import linkeddocred
from linkeddocred.rule import FROM_OTHER_PAGES, Rule
from linkeddocred.wiki import wikitext
from linkeddocred.wiki.live import client
from tests.conftest import DATA
from tests.live.mediawiki import MediaWiki
from tests.live.pages import HIDDEN, PAGES, RENAMED
from tests.live.proxy import Proxy

SAMPLE = Path(linkeddocred.__file__).with_name("sample")


@pytest.fixture(scope="session")
def real():
    """Real documents, the dump of their articles, and an invented id for every title in it."""
    pairs = DATA / "pairs"
    folder, corpus = (pairs, "pairs.json") if pairs.is_dir() else (SAMPLE, "sample.json")
    pages = ElementTree.parse(folder / "wiki.xml").findall("{*}page")
    texts = {page.findtext("{*}title"): page.findtext(".//{*}text") or "" for page in pages}
    targets = {target for text in texts.values() for _, target in wikitext.article_links(text)}
    for title, text in texts.items():
        page = wikitext.parse(title, None, text)
        targets |= {link.target for link in (*page.links, *page.other_links)}
    redirects = {title for title, text in texts.items() if wikitext.redirect(text)}
    ids = {title: f"Q{zlib.crc32(title.encode())}" for title in {*texts, *targets} - redirects}
    rewritten = [title for title in texts if title in ids][::5]
    revised = [page.findtext("{*}title") for page in pages if page.findall("{*}revision")[1:]]
    return SimpleNamespace(
        corpus=folder / corpus,
        dump=folder / "wiki.xml",
        ids=ids,
        # Most of the sample's pages are no document's article, so only its dump counts their links.
        # The pairs have five such pages, which tip only a rule that needs so few.
        rules_off=(Rule.SOLE_TITLE,) if pairs.is_dir() else FROM_OTHER_PAGES,
        ambiguous=[title for title, text in texts.items() if wikitext.is_disambiguation(text)],
        rewritten=rewritten,
        edited_since={*rewritten, *revised},
    )


@pytest.fixture(scope="session")
def mediawiki(tmp_path_factory, real):
    wiki = MediaWiki(tmp_path_factory.mktemp("mediawiki"))
    wiki.run("importDump", "--no-updates", real.dump)
    later = {"2021-03-01": "It has been rewritten around [[Something else]]."}
    wiki.add(PAGES | dict.fromkeys(real.rewritten, later))
    wiki.run("moveBatch", stdin="|".join(RENAMED))
    wiki.run("rebuildtextindex")
    wiki.hide(HIDDEN)
    wiki.add_stubs(real.ids)
    invented = {"Vellmark Abbey": "Q11", "Quillon Bridge": "Q12"}
    wiki.add_property("wikibase_item", real.ids | invented)
    wiki.add_property("disambiguation", dict.fromkeys(["Tarnby Fen", *real.ambiguous], ""))
    with wiki.serving():
        yield wiki


@pytest.fixture
def proxy(mediawiki):
    proxy = Proxy(mediawiki.port)
    yield proxy
    proxy.close()


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the client takes, on a clock that only they move."""
    taken = []
    monkeypatch.setattr(client, "sleep", taken.append)
    monkeypatch.setattr(client, "monotonic", lambda: 1000 + sum(taken))
    return taken
