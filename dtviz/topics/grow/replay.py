"""This topic's part of the offline file."""

from collections.abc import Iterator

from dtviz.export.moment import Moment
from dtviz.story.parts import Parcel
from dtviz.text import Translator
from dtviz.topics.grow.board import grow_board


def replay(moment: Moment, translate: Translator) -> Iterator[Parcel]:
    start = {**moment.shown, "node": moment.node or "", "phase": moment.phase or ""}
    yield {
        "board": grow_board(moment.replayed, translate, moment.finished),
        "start": start,
        "title": translate("pages.grow"),
    }
