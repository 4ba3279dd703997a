"""This topic's pages on a site."""

from collections.abc import Iterator

from dtviz.export.site import Site, SitePage
from dtviz.story.board import MAX_NODES
from dtviz.topics.grow.board import grow_board


def pages(site: Site) -> Iterator[SitePage]:
    translate, label = site.translate, site.translate("pages.grow")
    for table in site.tables:
        tree = table.replayed
        note = "" if tree is table.tree else translate("line.readable", depth=tree.depth)
        if len(tree.nodes) <= MAX_NODES:
            title, board = f"{table.title(translate)} · {label}", grow_board(tree, translate)
            yield SitePage(f"{table.name}-grow", title, board, label=label, table=table, note=note)
