"""This topic's pages on a site."""

from collections.abc import Iterator

from dtviz.export.site import Site, SitePage
from dtviz.story.board import MAX_NODES
from dtviz.topics.grow.board import grow_board


def pages(site: Site) -> Iterator[SitePage]:
    say, label = site.say, site.say("pages.grow")
    for table in site.tables:
        tree = table.replayed
        note = "" if tree is table.tree else say("line.readable", depth=tree.depth)
        if len(tree.nodes) <= MAX_NODES:
            title = f"{table.title(say)} · {label}"
            yield SitePage(
                f"{table.name}-grow", title, grow_board(tree, say), label=label, table=table, note=note
            )
