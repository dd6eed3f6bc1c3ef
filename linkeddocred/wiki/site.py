"""Which link destinations of a wiki are articles."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Self

from msgspec import Struct

from linkeddocred import titles

_FILE_NAMESPACE = 6
_CATEGORY_NAMESPACE = 14


def _names(listed: str) -> frozenset[str]:
    return frozenset(name.replace("_", " ") for name in listed.split())


_TALKED_ABOUT = _names(
    """user wikipedia project file image mediawiki template help category portal book draft mos
    education_program timedtext module gadget gadget_definition event"""
)
_NAMESPACES = (
    _TALKED_ABOUT
    | {f"{name} talk" for name in _TALKED_ABOUT}
    | _names("media special talk topic wp wt tm")
)
# Listed in full because a pattern would also take "Ys: The Oath in Felghana" and "CSI: Miami".
_LANGUAGES = _names(
    """aa ab ace ady af ak als alt am ami an ang ann anp ar arc ary arz as ast atj av avk awa ay az
    azb ba ban bar bat-smg bbc bcl bdr be be-tarask be-x-old bew bg bh bi bjn blk bm bn bo bpy br
    bs btm bug bxr ca cbk-zam cdo ce ceb ch cho chr chy ckb co cr crh cs csb cu cv cy cz da dag de
    dga din diq dk dsb dtp dty dv dz ee el eml en eo es et eu ext fa fat ff fi fiu-vro fj fo fon fr
    frp frr fur fy ga gag gan gcr gd gl glk gn gom gor got gpe gsw gu guc gur guw gv ha hak haw he
    hi hif ho hr hsb ht hu hy hyw hz ia iba id ie ig igl ii ik ilo inh io is it iu ja jam jbo jp jv
    ka kaa kab kbd kbp kcg kg kge ki kj kk kl km kn knc ko koi kr krc ks ksh ku kus kv kw ky la lad
    lb lbe lez lfn lg li lij lld lmo ln lo lrc lt ltg lv lzh mad mai map-bms mdf mg mh mhr mi min
    minnan mk ml mn mni mnw mo mr mrj ms mt mus mwl my myv mzn na nah nan nap nb nds nds-nl ne new
    ng nia nl nn no nov nqo nr nrm nso nup nv ny oc olo om or os pa pag pam pap pcd pcm pdc pfl pi
    pih pl pms pnb pnt ps pt pwn qu rki rm rmy rn ro roa-rup roa-tara rsk ru rue rup rw sa sah sat
    sc scn sco sd se sg sgs sh shi shn si simple sk skr sl sm smn sn so sq sr srn ss st stq su sv
    sw syl szl szy ta tay tcy tdd te tet tg th ti tig tk tl tly tn to tokipona tpi tr trv ts tt tum
    tw ty tyv udm ug uk ur uz ve vec vep vi vls vo vro wa war wo wuu xal xh xmf yi yo yue za zea
    zgh zh zh-cfr zh-classical zh-cn zh-min-nan zh-tw zh-yue zu"""
)
_OTHER_WIKIS = _names(
    """b c d f m n q s v w arxiv bugzilla commons doi foundation google gutenberg hdl iarchive
    imdbname imdbtitle incubator irc iso639-3 issn mail meta metawikimedia mw oeis oldwikisource
    outreach phab phabricator rfc scores species toolforge voy wikia wikibooks wikidata
    wikifunctions wikimedia wikinews wikiquote wikisource wikispecies wikitravel wikiversity
    wikivoyage wikt wiktionary wmf"""
)


class Kind(Enum):
    ARTICLE = auto()
    FILE = auto()
    """An embedded picture, whose label is a caption."""
    HIDDEN = auto()
    """A category or another language's article, which shows nothing where it is written."""
    OTHER = auto()
    """A visible link to another namespace or another wiki."""


class Site(Struct, frozen=True):
    """The names, in lower case, of the namespaces that hold no articles."""

    namespaces: frozenset[str] = _NAMESPACES
    files: frozenset[str] = _names("file image")
    categories: frozenset[str] = _names("category")

    @classmethod
    def with_namespaces(cls, names: Mapping[str, int]) -> Self:
        """A site with its own names and aliases, by namespace number, beside the English ones."""
        numbers = {_prefix(name): number for name, number in names.items() if number}
        return cls(
            ENGLISH.namespaces.union(numbers),
            ENGLISH.files.union(n for n in numbers if numbers[n] == _FILE_NAMESPACE),
            ENGLISH.categories.union(n for n in numbers if numbers[n] == _CATEGORY_NAMESPACE),
        )

    def kind(self, destination: str) -> Kind:
        """What a link is, from its destination as written. A leading colon makes it visible."""
        if ":" not in destination:
            return Kind.ARTICLE
        written = destination.lstrip()
        name, colon, _ = written.removeprefix(":").partition(":")
        prefix = _prefix(name) if colon else ""
        if not written.startswith(":"):
            if prefix in self.files:
                return Kind.FILE
            if prefix in self.categories or (prefix in _LANGUAGES and prefix != "en"):
                return Kind.HIDDEN
        elsewhere = prefix in self.namespaces or prefix in _LANGUAGES or prefix in _OTHER_WIKIS
        return Kind.OTHER if elsewhere else Kind.ARTICLE

    def article(self, destination: str) -> tuple[str, str] | None:
        """The clean title and the section that a destination names, if it names an article."""
        if ":" in destination:
            if self.kind(destination) is not Kind.ARTICLE:
                return None
            destination = destination.lstrip().removeprefix(":")
        found = titles.split_fragment(destination)
        return found if titles.is_legal(found[0]) else None


def _prefix(name: str) -> str:
    return titles.clean(name).lower()


ENGLISH = Site()
