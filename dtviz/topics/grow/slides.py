"""This topic's part of a tree's slides."""

from collections.abc import Callable
from functools import cache, partial

import orjson

from dtviz.export.anonymous import anonymous
from dtviz.export.slide_parts import Slide
from dtviz.export.slides import as_displayed
from dtviz.export.snapshot import Snapshot
from dtviz.story.board import as_json
from dtviz.text import Translator
from dtviz.topics.grow.board import grow_board
from dtviz.topics.grow.printers import GrowPrinter


def slides(snapshot: Snapshot, translate: Translator) -> list[Callable[[], Slide]]:
    """At the usual pace, they can be counted without writing the storyboard."""
    tree, pruned = snapshot.replayed, snapshot.finished

    @cache
    def printer() -> GrowPrinter:
        board = orjson.loads(as_json(grow_board(anonymous(tree), translate, anonymous(pruned))))
        return GrowPrinter(board, snapshot.view if snapshot.page in ("", "grow") else {})

    usual = len(tree.nodes) + 2 * len(tree.splits) + 1 + (pruned.leaves < tree.leaves)
    count = len(printer().frames) if snapshot.view.get("pace") == "detailed" else usual
    return [partial(lambda frame: as_displayed(printer(), frame), frame) for frame in range(count)]
