"""One HTML file with the growth and the pruning replay. It holds all that it needs, fonts included."""

import base64
import gzip
import json
import posixpath
import re
from dataclasses import replace
from functools import cache

from markupsafe import Markup

from dtviz import player, progress, registry
from dtviz.engine import Dataset
from dtviz.export.anonymous import anonymous, without_names
from dtviz.export.snapshot import Snapshot, column_names
from dtviz.player import fonts
from dtviz.story import tag
from dtviz.story.board import as_json, check_size
from dtviz.story.markup import PAGE_START
from dtviz.story.parts import Parcel
from dtviz.text import Translator, shorten

NOTEBOOK_HEIGHT = 680
RELATIVE_IMPORT = re.compile(r"""(from "|import\(`)(\.\.?/[^"`]+)""")
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data: blob:;"
    " font-src data:"
)
PAGE = PAGE_START + Markup("""\
<meta http-equiv="Content-Security-Policy" content="{policy}">
<style>{styles}</style>
<script type="importmap">{modules}</script>
</head>
<body class="dtviz-offline">
<main></main>
<footer>{notice}</footer>
<script type="application/json" id="boards">{boards}</script>
<script type="module">import "dtviz/{module}";</script>
</body>
</html>
""")


def replay_html(snapshot: Snapshot, translate: Translator) -> str:
    return offline_page(replay_parcels(snapshot, translate), snapshot.whole.data, translate)


def replay_parcels(snapshot: Snapshot, translate: Translator) -> list[Parcel]:
    validation = snapshot.validation and without_names(snapshot.validation)
    snapshot = replace(snapshot, whole=anonymous(snapshot.whole), validation=validation)
    check_size(snapshot.finished)
    return [parcel for topic in registry.parts("replay") for parcel in topic.replay(snapshot, translate)]


def offline_page(boards: list[Parcel], data: Dataset, translate: Translator) -> str:
    title = translate("export.title", target=shorten(data.target_name))
    notice = translate("export.holds_rows", names=column_names(data, translate))
    return offline_document(as_json(boards).decode(), "player/offline.js", title, notice, translate)


def offline_document(
    content: str, module: str, title: str, notice: str, translate: Translator, styles: str = ""
) -> str:
    """A page on which `module` shows the JSON `content`."""
    progress.report(1)
    page = PAGE.format(
        language=translate.language,
        policy=POLICY,
        title=title,
        notice=notice,
        styles=Markup(fonts.embedded([content]) + player.styles() + styles),
        modules=Markup(import_map()),
        module=module,
        # With no `<` in it, no name can end the script element.
        boards=Markup(content.replace("<", "\\u003c")),
    )
    return str(page)


def in_a_frame(page: str, translate: Translator) -> str:
    """For a notebook. A frame keeps the player's keys and styles apart from the notebook's, and from its twins'."""
    style = f"width: 100%; height: {NOTEBOOK_HEIGHT}px; border: 0"
    return str(tag("iframe", title=translate("player.label"), style=style, allow="fullscreen", srcdoc=page))


@cache
def import_map() -> str:
    """Each module as a data address. Those have no folder, so relative imports become names in the map."""

    def inline(path: str, source: str) -> str:
        folder = posixpath.join("dtviz", posixpath.dirname(path))
        named = RELATIVE_IMPORT.sub(lambda m: m[1] + posixpath.normpath(posixpath.join(folder, m[2])), source)
        return "data:text/javascript;base64," + base64.b64encode(named.encode()).decode()

    modules = {f"dtviz/{path}": inline(path, text) for path, text in player.modules().items()}
    return json.dumps({"imports": modules})


def packed(content: bytes) -> str:
    """player/packed.js undoes this."""
    return base64.b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()
