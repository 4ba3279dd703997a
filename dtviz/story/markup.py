"""Small pieces of HTML in which all text is escaped, unless it is `Markup` already."""

import html
from collections.abc import Iterable, Sequence

from dtviz.story.conditions import Wording
from dtviz.story.theme import class_style


class Markup(str):
    """HTML that is safe as it is."""


def tag(name: str, *children: str, classes: str = "", **attributes: object) -> Markup:
    """`classes` get the `dtviz-` prefix, and `aria_label` becomes `aria-label`."""
    if classes:
        attributes["class"] = " ".join(f"dtviz-{word}" for word in classes.split())
    listed = "".join(f' {key.replace("_", "-")}="{html.escape(str(v))}"' for key, v in attributes.items())
    return Markup(f"<{name}{listed}>{joined(children)}</{name}>")


def joined(children: Iterable[str]) -> Markup:
    return Markup("".join(child if isinstance(child, Markup) else html.escape(child) for child in children))


def table(header: Sequence[str], rows: Iterable[Sequence[str]], classes: str = "") -> Markup:
    """A table in a box that scrolls if it must, also by keyboard."""
    head = tag("thead", tag("tr", *(tag("th", name, scope="col") for name in header)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body), classes=f"sheet {classes}", tabindex=0)


def meter(share: float) -> Markup:
    return tag("span", tag("span", style=f"width: {100 * share:.1f}%"), classes="gauge")


def class_name(wording: Wording, position: int) -> Markup:
    assert wording.data.classes is not None
    style = class_style(position)
    glyph = tag("span", style.glyph + "\u00a0", style=f"color: {style.colour}", aria_hidden="true")
    return joined([glyph, wording.label(wording.data.classes[position])])
