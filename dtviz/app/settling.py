"""Before a page is drawn, whatever in the study does not suit its table is dropped, with a notice."""

from contextlib import suppress

from dtviz.app.choices import playable
from dtviz.app.hosting import HOSTING, UPLOAD
from dtviz.app.sources import data_sets
from dtviz.app.study import Study
from dtviz.app.visit import Visit
from dtviz.app.work import Work
from dtviz.engine import ChoiceError
from dtviz.text import DtvizError, Message


def settle(visit: Visit, favourite: str | None) -> Work:
    """`favourite` is the page's table until one is chosen; None keeps the one that was last on screen."""
    _table(visit, favourite or (visit.showing if visit.showing in data_sets() else "iris"))
    # A table that can grow no tree is for the page to report.
    with suppress(DtvizError):
        _columns(visit)
        _choices(visit)
    return Work(visit)


def _table(visit: Visit, favourite: str) -> None:
    name = visit.study.data
    if name not in (None, *data_sets()) and (name != UPLOAD or visit.upload is None):
        visit.fall_back(Study.data, Message("upload.lost") if name == UPLOAD else None)
        visit.study = visit.study.without_table()
    visit.showing = visit.study.data or next(iter(HOSTING.files), favourite)
    if visit.study.reading:
        try:
            visit.source.read()
        except DtvizError as error:
            visit.fall_back(Study.reading, Message("upload.not_that_way", why=error.message))


def _columns(visit: Visit) -> None:
    names = set(visit.source.read().frame.columns)
    if visit.study.target not in (None, *names):
        visit.fall_back(Study.target)
    if not set(visit.study.features) <= names - {Work(visit).target}:
        visit.fall_back(Study.features)
    if visit.study.task:
        try:
            _ = Work(visit).everything
        except DtvizError as error:
            visit.fall_back(Study.task, error.message)


def _choices(visit: Visit) -> None:
    if visit.study.choices:
        try:
            work = Work(visit)
            work.tree(work.watched, work.readable_depth(work.watched))
        except ChoiceError:
            visit.fall_back(Study.choices, Message("link.wrong_choices"))
    moves = visit.study.built
    made = playable(moves)[0]
    while made:
        visit.study = visit.study.having(Study.built, made)
        try:
            Work(visit).built()
            break
        except ChoiceError as error:
            paths = [path for path, _ in made]
            made = made[: paths.index(error.path) if error.path in paths else -1]
    if made != moves:
        visit.study = visit.study.having(Study.built, made)
        visit.notices.append(Message("link.wrong_moves"))
