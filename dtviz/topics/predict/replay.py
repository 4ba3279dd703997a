"""This topic's part of the offline file."""

from collections.abc import Iterator

from dtviz.export.snapshot import Snapshot
from dtviz.story.parts import Parcel
from dtviz.text import Translator
from dtviz.topics.predict.board import predict_board


def replay(snapshot: Snapshot, translate: Translator) -> Iterator[Parcel]:
    if snapshot.row:
        board = predict_board(snapshot.finished, snapshot.row, translate)
        start = {"step": str(len(board["frames"])), **snapshot.view}
        yield {"board": board, "start": start, "title": translate("pages.predict"), "opens": True}
