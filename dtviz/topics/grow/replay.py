"""This topic's part of the offline file."""

from collections.abc import Iterator

from dtviz.export.snapshot import Snapshot
from dtviz.story.board import MAX_NODES
from dtviz.story.parts import Parcel
from dtviz.text import Translator
from dtviz.topics.grow.board import grow_board


def replay(snapshot: Snapshot, translate: Translator) -> Iterator[Parcel]:
    if len(snapshot.replayed.nodes) > MAX_NODES:
        return
    view = snapshot.view if snapshot.page in ("", "grow") else {}
    start = {**view, "node": snapshot.node or "", "phase": snapshot.phase or ""}
    board = grow_board(snapshot.replayed, translate, snapshot.finished)
    yield {"board": board, "start": start, "title": translate("pages.grow")}
