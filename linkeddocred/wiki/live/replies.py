"""The parts of the Action API's replies (`formatversion=2`) that are read."""

from datetime import datetime
from urllib.parse import unquote

from msgspec import Struct, field


class Slot(Struct, frozen=True):
    content: str | None = None
    """None where the text is hidden or lost."""
    contentmodel: str = "wikitext"


class Revision(Struct, frozen=True):
    revid: int = 0
    parentid: int | None = None
    timestamp: datetime | None = None
    size: int = 0
    sha1hidden: bool = False
    slots: dict[str, Slot] = {}

    @property
    def text(self) -> str:
        slot = self.slots.get("main", Slot())
        return (slot.content or "") if slot.contentmodel == "wikitext" else ""


class Named(Struct, frozen=True):
    title: str


class Page(Struct, frozen=True):
    title: str = ""
    ns: int | None = None
    missing: bool = False
    index: int = 0
    """The rank among search results."""
    lastrevid: int = 0
    pageprops: dict[str, str] = {}
    templates: list[Named] = []
    revisions: list[Revision] = []

    @property
    def exists(self) -> bool:
        """As an article or a redirect. An invalid title has no namespace."""
        return self.ns == 0 and not self.missing


class Hop(Struct, frozen=True):
    start: str = field(name="from")
    to: str = ""
    tofragment: str = ""
    tointerwiki: str = ""
    fromencoded: bool = False
    """Whether `start` is percent-encoded, as it is when the wiki changed its Unicode form."""

    @property
    def asked(self) -> str:
        return unquote(self.start) if self.fromencoded else self.start


class General(Struct, frozen=True):
    server: str
    articlepath: str
    case: str = "first-letter"
    wikiid: str = ""


class Namespace(Struct, frozen=True):
    id: int
    name: str = ""
    canonical: str = ""
    alias: str = ""


class MagicWord(Struct, frozen=True):
    name: str
    aliases: list[str]


class Query(Struct, frozen=True):
    pages: list[Page] = []
    normalized: list[Hop] = []
    redirects: list[Hop] = []
    interwiki: list[Named] = []
    badrevids: dict[str, object] = {}
    general: General | None = None
    namespaces: dict[str, Namespace] = {}
    namespacealiases: list[Namespace] = []
    magicwords: list[MagicWord] = []


class Item(Struct, frozen=True):
    sitelinks: dict[str, Named] | list[Named] = {}
    """PHP writes an empty mapping as a list."""


class Hit(Struct, frozen=True):
    id: str


class Error(Struct, frozen=True):
    code: str
    info: str = ""


class Caution(Struct, frozen=True):
    warnings: str = ""
    """In English on every wiki."""


class Reply(Struct, frozen=True):
    batchcomplete: bool = False
    query: Query = Query()
    entities: dict[str, Item] = {}
    search: list[Hit] | None = None
    error: Error | None = None
    warnings: dict[str, Caution] = {}

    @property
    def search_timed_out(self) -> bool:
        """CirrusSearch then gives some of the hits, or none, and only warns of it."""
        return "timed out" in self.warnings.get("search", Caution()).warnings
