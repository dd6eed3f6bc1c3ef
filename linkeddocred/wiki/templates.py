"""What English Wikipedia's templates show in running text. All others show nothing."""

import re
from collections.abc import Callable

Arguments = dict[str, str]
"""By name; the unnamed ones are "1", "2" and so on."""

_ARGUMENT = re.compile(r"\|((?:[^|\[]++|\[\[[^\[\]]*+\]\]|\[)*+)")
_NAMED = re.compile(r"([\w\s-]*+)=")
_HATNOTE = re.compile(
    r"about|for|for2|for multi|for-(?:multi|text)|other ?(?:uses?|people|persons?|places|ships)"
    r"(?: of| ?\d)?|(?:two|three) other uses|distinguish\d?|confused?|redirect(?:[- ].*|\d)?|main"
    r"|main article|see ?also\d?|see|further(?: information|\d)?|details|hatnote|dablink|rellink"
    r"|selfref|self reference|this|broader"
)
_DISAMBIGUATION = re.compile(
    r"\{\{\s*+(?:template:)?(?:dab|disamb|(?:geo|hn|road|school|number|math)(?:dis|dab)"
    r"|(?:[a-z-]++[ _]){0,4}?disambig(?:uation)?|surname|given[ _]name|nickname|sia"
    r"|(?:set|ship|mountain|lake|river|sport|road|chemistry|animal|plant)[ _]?index(?:[ _]article)?"
    r"|(?:animal|plant|fungus)[ _]common[ _]name|letter-numbercombdisambig)"
    r"(?:[ _-]cleanup)?\s*+(?:\||\}\})",
    re.IGNORECASE,
)
_NO_DISAMBIGUATION = re.compile(r"\b(?:about|redirect|r (?:to|from)|italic|needs?)\b", re.I)

_CONSTANTS = {
    "'": "&#39;",
    "`": "&#39;",
    "'s": "&#39;s",
    "-'": "&#39;",
    "' \"": '&#39;"',
    "\" '": '"&#39;',
    "!": "|",
    "=": "&#61;",
    "·": " · ",
    "dot": " · ",
    "•": " • ",
    "ndash": "–",
    "en dash": "–",
    "mdash": "—",
    "em dash": "—",
    "okina": "ʻ",
    **dict.fromkeys(("snd", "snds", "spnd", "spaced ndash", "spaced en dash", "dash"), " – "),
    **dict.fromkeys(("nbsp", "sp", "space", "spaces", "thinsp", "br", "break"), " "),
    **dict.fromkeys(("end", "end box", "s-end"), "\n|}\n"),
}


def _argument(*names: str) -> Callable[[Arguments], str]:
    """Show the first of these arguments that is there."""
    return lambda arguments: next((arguments[name] for name in names if name in arguments), "")


def _foreign_article(arguments: Arguments) -> str:
    title = arguments.get("1", "")
    # The older form is {{ill|de|English title}}.
    if len(title) <= 3 and title.islower():
        title = arguments.get("2", "")
    return f"[[{title}|{arguments.get('lt') or title}]]"


def _ship(prefix: str, name: str, number: str, style: str) -> str:
    suffix = f" ({number})" if number else ""
    title = f"{prefix} {name}{suffix}"
    labels = {"1": number, "2": name, "3": name + suffix, "6": f"{prefix} {name}"}
    return f"[[{title}|{labels.get(style) or title}]]" if name else ""


def _positional(arguments: Arguments, count: int) -> list[str]:
    return [arguments.get(str(number), "").strip() for number in range(1, count + 1)]


def _prefixed_ship(prefix: str) -> Callable[[Arguments], str]:
    return lambda arguments: _ship(prefix, *_positional(arguments, 3))


def _ship_class(arguments: Arguments) -> str:
    name, kind, style, kind_qualifier, qualifier = _positional(arguments, 5)
    title = f"{name}-class {kind}" + (f" ({qualifier})" if qualifier else "")
    labels = {"0": f"{name}-class", "1": f"{name}-class {kind}", "4": f"{name} class", "5": name}
    if style in labels:
        return f"[[{title}|{labels[style]}]]"
    if style == "2":
        return f"[[{title}|{name}-class]] {kind}"
    kind_title = f"{kind} ({kind_qualifier})" if kind_qualifier else kind
    return f"[[{title}|{name}-class]] [[{kind_title}|{kind}]]"


_WRAPPERS: dict[str, Callable[[Arguments], str]] = {
    **dict.fromkeys(
        ("nowrap", "nobr", "nobreak", "small", "smaller", "big", "larger", "em", "abbr"),
        _argument("1"),
    ),
    **dict.fromkeys(
        ("smallcaps", "small caps", "sc", "noitalic", "nobold", "sup", "sub", "var", "mvar"),
        _argument("1"),
    ),
    **dict.fromkeys(("nihongo", "nihongo2", "nihongo foot"), _argument("1")),
    **dict.fromkeys(("lang", "rtl-lang", "script"), _argument("text", "2")),
    **dict.fromkeys(("transl", "transliteration"), _argument("3", "2")),
    **dict.fromkeys(
        ("ill", "illm", "interlanguage link", "interlanguage link multi"), _foreign_article
    ),
    **{
        prefix.lower(): _prefixed_ship(prefix)
        for prefix in (
            *("USS", "USNS", "USAT", "USCGC", "HMS", "HMAS", "HMCS", "HMNZS"),
            *("SMS", "SS", "MV", "MS", "RMS", "RFA", "INS"),
        )
    },
    "ship": lambda arguments: _ship(*_positional(arguments, 4)),
    **dict.fromkeys(("sclass", "sclass-", "sclass2", "sclass2-"), _ship_class),
}


def name_of(call: str) -> str:
    """The name in a template call, which is the text between the braces."""
    name = call.partition("|")[0].replace("_", " ").lower()
    return " ".join(name.split()).removeprefix("template:")


def is_hatnote(name: str) -> bool:
    return _HATNOTE.fullmatch(name) is not None


def marks_disambiguation(wikitext: str) -> bool:
    calls = _DISAMBIGUATION.findall(wikitext)
    return any(not _NO_DISAMBIGUATION.search(call) for call in calls)


def shown(name: str, call: str) -> str:
    """The wikitext that a call stands for, once the calls inside it are expanded."""
    if name not in _WRAPPERS:
        return _CONSTANTS.get(name, "")
    arguments = {}
    position = 0
    for argument in _ARGUMENT.findall(call):
        if named := _NAMED.match(argument):
            arguments[named[1].strip()] = argument[named.end() :].strip()
        else:
            position += 1
            arguments[str(position)] = argument
    return _WRAPPERS[name](arguments)
