"""Open a link to the app without a browser, and read what a visitor would see."""

import base64
import json
import zlib
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from streamlit.testing.v1 import AppTest

import dtviz
from tests.frames import numbers_in

ROOT = Path(dtviz.__file__).parents[1]
MENUS = ("selectbox", "radio", "multiselect", "button_group")
FIELDS = ("number_input", "slider", "toggle", "checkbox", "text_input", "text_area")
BUTTONS = ("button", "download_button", "file_uploader")
FOLDS = ("tab", "expander", "popover")


def pack(content):
    """A table's bytes as the `table` of a link."""
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def open_link(link, **parameters):
    """The page at a link such as `/prune?data=iris`, for a new visitor. A `table` may be given as bytes."""
    parts = urlsplit(link)
    app = AppTest.from_string("import app; app.main()", default_timeout=120)
    app.switch_page(str(ROOT / "pages" / f"{parts.path.strip('/') or 'grow'}.py"))
    app.query_params.update(parse_qsl(parts.query))
    for name, value in parameters.items():
        app.query_params[name] = pack(value) if isinstance(value, bytes) else str(value)
    return _run(app)


@dataclass
class Widget:
    """A menu's `options` and `value` are the labels that it shows."""

    kind: str
    label: str
    options: list
    value: object
    element: object = field(repr=False, compare=False)


@dataclass
class Page:
    app: AppTest = field(repr=False)
    address: dict
    # The player's storyboard, if the page has a player.
    board: dict | None = field(default=None, repr=False)
    parcel: dict | None = field(default=None, repr=False)
    # The exercise, if the page has one. Its title and what it gives are among the lines and tables.
    card: dict | None = field(default=None, repr=False)
    # A line for each paragraph, heading or row of a table. Drawings are left out.
    lines: list = field(default_factory=list)
    # Each is a list of rows, the header first, and each row a list of cells.
    tables: list = field(default_factory=list, repr=False)
    widgets: list = field(default_factory=list, repr=False)
    plots: list = field(default_factory=list, repr=False)
    links: list = field(default_factory=list, repr=False)
    # Warnings and errors.
    notices: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(self.lines)

    def line(self, start):
        """The first line that starts so."""
        found = [line for line in self.lines if line.startswith(start)]
        assert found, (start, self.lines)
        return found[0]

    def widget(self, label, position=0):
        return [widget for widget in self.widgets if widget.label == label][position]

    def unfold(self, label):
        """The page with an expander open, for those that are filled only then."""
        (fold,) = (fold for fold in self.app.expander if fold.label == label)
        self.app.session_state[fold.proto.id.split("-", 2)[2]] = True
        return self.rerun()

    def rerun(self):
        """The page after its widgets' elements were changed."""
        return _run(self.app)


def read_html(html):
    """The lines, tables, links and notices of some HTML."""
    page = Page(None, {})
    _Reader(page).read(html)
    return page


def band_of(question, value):
    """The band that decides a number, or an option, in a question as the browser gets it."""
    value = question["options"].index(value) if question["options"] else value
    found = (band for band in question["bands"] if band["low"] <= value <= band["high"])
    return next(found, {"verdict": "wrong", "text": question["wrong"]})


def rows_in(node):
    """How many rows a node of a storyboard's tree says that it holds."""
    return sum(node["counts"]) if "counts" in node else int(numbers_in(node["summary"])[0])


def _run(app):
    # Each AppTest would read the metadata of every installed package, which takes longer than a page.
    with patch("streamlit.components.v2.manifest_scanner.scan_component_manifests", list):
        app.run()
    assert not app.exception, "\n".join([*app.exception[0].stack_trace, app.exception[0].message])
    page = Page(app, dict(app.query_params))
    for element in app:
        _take(page, element)
    return page


def _take(page, element):
    kind, proto = element.type, getattr(element, "proto", None)
    if kind == "html":
        _Reader(page).read(proto.body)
    elif kind == "bidi_component" and proto.component_name == "dtviz_player":
        page.parcel = json.loads(proto.bytes)
        page.board = page.parcel.get("board", {}) | page.parcel
    elif kind == "bidi_component" and proto.component_name == "dtviz_markup":
        _Reader(page).read(json.loads(proto.json)["html"])
    elif kind == "bidi_component" and proto.component_name == "dtviz_practice":
        [page.card] = json.loads(proto.json)["cards"]
        page.lines += [page.card["title"], page.card["intro"]]
        _Reader(page).read(page.card["given"])
        page.lines += [question["prompt"] for question in page.card["questions"]]
    elif kind == "bidi_component" and proto.component_name == "dtviz_plots":
        page.plots += json.loads(proto.bytes)
    elif kind == "dataframe":
        names = json.loads(proto.columns or "{}")
        header = [names.get(name, {}).get("label", name) for name in element.value.columns]
        page.tables.append([header, *element.value.fillna("").astype(str).to_numpy().tolist()])
    elif kind in ("markdown", "text", "code"):
        page.lines.append(element.value)
    elif kind in FOLDS:
        page.lines.append(proto.popover.label if kind == "popover" else proto.label)
    elif kind in MENUS:
        page.widgets.append(Widget(kind, proto.label, list(element.options), _chosen(element), element))
    elif kind in FIELDS + BUTTONS:
        page.widgets.append(Widget(kind, proto.label, [], element.value if kind in FIELDS else None, element))


def _chosen(menu):
    if isinstance(menu.value, list):
        return [str(menu.format_func(value)) for value in menu.value]
    return None if menu.value is None else str(menu.format_func(menu.value))


class _Reader(HTMLParser):
    UNSEEN = ("svg", "style", "script")
    BLOCKS = ("p", "div", "h1", "h2", "h3", "h4", "li", "dt", "dd", "tr", "caption", "figcaption", "br")

    def __init__(self, page):
        super().__init__()
        self.page, self.line, self.unseen, self.cell, self.notice = page, "", 0, None, False

    def read(self, html):
        self.feed(html)
        self.close()
        self._end_line()

    def handle_starttag(self, tag, attributes):
        self.unseen += tag in self.UNSEEN
        if self.unseen:
            return
        given = dict(attributes)
        self._part(tag)
        self.notice |= bool({"dtviz-warning", "dtviz-error"} & set(given.get("class", "").split()))
        if tag == "table":
            self.page.tables.append([])
        elif tag == "tr":
            self.page.tables[-1].append([])
        elif tag in ("td", "th"):
            self.cell = ""
        elif tag == "a":
            self.page.links.append(given["href"])

    def handle_endtag(self, tag):
        if self.unseen:
            self.unseen -= tag in self.UNSEEN
            return
        if tag in ("td", "th"):
            self.page.tables[-1][-1].append(" ".join(self.cell.split()))
            self.cell = None
        self._part(tag)

    def handle_data(self, text):
        if not self.unseen:
            self.line += text
            if self.cell is not None:
                self.cell += text

    def _part(self, tag):
        """Keep the text of one element from running into the next: a fraction 1/2 is not 12."""
        if tag in self.BLOCKS and self.cell is None:
            self._end_line()
        else:
            self.handle_data(" ")

    def _end_line(self):
        if line := " ".join(self.line.split()):
            self.page.lines.append(line)
            if self.notice:
                self.page.notices.append(line)
        self.line, self.notice = "", False
