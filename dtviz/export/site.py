"""A course as static files. Each topic with a `site.py` gives its pages; player/site.js shows them.

A page opened from disk may load classic scripts and styles, but no module and no data. So the modules come in
one script, and each page holds its own storyboard.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import quote, urlencode

from markupsafe import Markup

from dtviz import player, progress, registry
from dtviz.engine import Tree, grow
from dtviz.export.fonts import every_name
from dtviz.export.replay import import_map, packed
from dtviz.player import fonts
from dtviz.story import tag
from dtviz.story.board import as_json, depth_that_fits
from dtviz.story.markup import PAGE_START
from dtviz.text import Translator, languages, translator_for
from dtviz.text.translator import language_name

# The growth of a larger tree is replayed only down to the depth that has this many nodes.
MAX_REPLAYED = 127
PAGE = PAGE_START + Markup("""\
<link rel="stylesheet" href="{root}assets/site.css">
</head>
<body class="dtviz-site">
{header}
{main}
{scripts}
</body>
</html>
""")
LOADER = """
const map = Object.assign(document.createElement("script"), { type: "importmap", textContent: JSON.stringify(%s) });
document.head.append(map);
import("dtviz/player/site.js");
"""


@dataclass(frozen=True)
class SiteTable:
    """A table on the site, with its fully grown tree. `name` is in its pages' file names."""

    name: str
    tree: Tree = field(compare=False)
    # The teacher's name for it. A bundled table has none, since the catalogue has its title.
    own: str = ""

    def title(self, translate: Translator) -> str:
        return self.own or translate(f"datasets.{self.name}.title")

    @cached_property
    def replayed(self) -> Tree:
        depth = max(1, depth_that_fits(self.tree, MAX_REPLAYED))
        limited = self.tree.options.having("max_depth", depth)
        return self.tree if depth >= self.tree.depth else grow(self.tree.data, limited)


@dataclass(frozen=True)
class SitePage:
    """`content` is a storyboard, or else it is shown by `showPage` in the topic's module `script`."""

    name: str
    title: str
    content: object
    script: str = ""
    # Its link on the front page and in the bar: the words, and the table that it belongs to, if any.
    label: str = ""
    table: SiteTable | None = None
    note: str = ""


@dataclass(frozen=True)
class Site:
    tables: Sequence[SiteTable]
    translate: Translator
    # Lectures' files, by the name that their pages get.
    lectures: Mapping[str, Path] = field(default_factory=dict)

    def address(self, page: str, link: Mapping[str, str]) -> str:
        """The site's page for one of the app's links, or "" if it has none with that very tree."""
        frame = {name: text for name, text in link.items() if name != "data"}
        if page == "practice" and not link:
            return "practice.html"
        table = next((one for one in self.tables if one.name == link.get("data") and not one.own), None)
        if page != "grow" or not table or not frame.keys() <= {"node", "phase", "rival"}:
            return ""
        return f"{table.name}-grow.html#{urlencode(frame)}"


def site_files(
    tables: Sequence[SiteTable],
    first: Translator,
    lectures: Mapping[str, Path],
    run: progress.Runner[list[SitePage]],
) -> Iterator[tuple[str, bytes]]:
    """Each file's path in the folder, and its content. `first` has the notation and the front page's language."""
    styles = [player.styles(), *(path.read_text(encoding="utf-8") for path in registry.page_styles())]
    names = (name for table in tables for name in (table.own, *every_name(table.tree)))
    texts = (path.read_text(encoding="utf-8") for path in lectures.values())
    yield "assets/site.css", "\n".join([fonts.embedded([*names, *texts]), *styles]).encode()
    yield "assets/player.js", (LOADER % import_map()).encode()
    yield "assets/notes.html", (player.FOLDER / "shared_notes.html").read_bytes()
    # GitHub Pages would otherwise leave out a table whose name starts with _.
    yield ".nojekyll", b""
    sites = [
        Site(tables, translator_for(one, first.notation, first.decimals), lectures) for one in languages()
    ]
    made = run(
        [partial(_packed_pages, topic.pages, site) for topic in registry.parts("site") for site in sites]
    )
    for at, site in enumerate(sites):
        translate, pages = site.translate, [page for some in made[at :: len(sites)] for page in some]
        for page in pages:
            yield f"{translate.language}/{page.name}.html", _page(page, pages, translate)
        yield f"{translate.language}/index.html", _front(pages, site, "../")
        if translate.language == first.language:
            yield "index.html", _front(pages, site, "")


def _packed_pages(pages: Callable[[Site], Iterator[SitePage]], site: Site) -> list[SitePage]:
    return [replace(page, content=packed(as_json(page.content))) for page in pages(site)]


def _link(page: SitePage, folder: str = "", current: bool = False) -> Markup:
    address = f"{folder}{quote(page.name)}.html"
    return tag("a", page.label, href=address, aria_current="page" if current else None)


def _header(name: str, links: Sequence[Markup], translate: Translator, root: str) -> Markup:
    front = f"{root}{translate.language}/index.html"
    parts = [tag("a", "dtviz", href=front, classes="home", title=translate("site.home")), *links]
    for other in languages():
        if other != translate.language:
            address = f"{root}{other}/{quote(name)}.html"
            parts.append(tag("a", language_name(other), href=address, lang=other, classes="other-language"))
    return tag("header", tag("nav", *parts))


def _page(page: SitePage, pages: Sequence[SitePage], translate: Translator) -> bytes:
    near = [one for one in pages if one.label and one.table == page.table]
    links = [_link(one, current=one is page) for one in near]
    about = [page.table.title(translate), page.note] if page.table else []
    links += [tag("span", " · ".join(filter(None, about)))] if about else []
    scripts = tag("script", str(page.content), type="application/gzip", id="page", data_script=page.script)
    scripts += tag("script", src="../assets/player.js")
    header = _header(page.name, links, translate, "../")
    return _html(translate, title=page.title, root="../", header=header, main=tag("main"), scripts=scripts)


def _front(pages: Sequence[SitePage], site: Site, root: str) -> bytes:
    translate = site.translate
    folder = "" if root else f"{translate.language}/"

    def links(table: SiteTable | None) -> Markup:
        own = (page for page in pages if page.label and page.table == table)
        return tag("p", *(_link(page, folder) for page in own), classes="ways")

    def entry(table: SiteTable) -> Markup:
        data, target = table.tree.data, table.tree.data.target_name[:60]
        size = translate("site.table", rows=data.size, features=len(data.features), target=target)
        lead = size if table.own else translate(f"datasets.{table.name}.teaches")
        return tag("li", tag("h3", table.title(translate)), tag("p", lead), links(table))

    parts = [tag("h1", translate("site.title")), tag("p", translate("site.lead")), links(None)]
    for key, own in (("site.own", True), ("site.bundled", False)):
        if entries := [entry(table) for table in site.tables if bool(table.own) == own]:
            parts += [tag("h2", translate(key)), tag("ul", *entries)]
    parts.append(tag("p", translate("site.readable"), classes="small-print"))
    header, main = _header("index", [], translate, root), tag("main", *parts, classes="front")
    return _html(translate, title=translate("site.title"), root=root, header=header, main=main, scripts="")


def _html(translate: Translator, **parts: str) -> bytes:
    return PAGE.format(language=translate.language, **parts).encode(errors="replace")
