"""What every HTML report shares. A report's template extends `templates/page.html`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

TEMPLATES = Path(__file__).with_name("templates")


def stream(template: str, **values: Any) -> Iterator[str]:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    environment.filters["share"] = lambda part, whole: f"{part / max(whole, 1):.1%}"
    return environment.get_template(template).generate(values)


def render(template: str, **values: Any) -> str:
    return "".join(stream(template, **values))
