"""Before a page is drawn, whatever in the study does not suit its table is dropped, with a notice."""

from contextlib import suppress

from dtviz.api.arguments import class_weights
from dtviz.app.choices import Choices, playable, renamed
from dtviz.app.hosting import UPLOAD
from dtviz.app.links import wrong_in_link
from dtviz.app.sources import data_sets, first_table, is_own
from dtviz.app.study import Study, read_names
from dtviz.app.visit import Visit
from dtviz.app.work import Work
from dtviz.engine import ChoiceError
from dtviz.tables.targets import plain_target
from dtviz.tables.weights import weights_in
from dtviz.text import DtvizError, Message


def settle(visit: Visit) -> Work:
    """Raises `AwaitedError` while the visitor's table is still on its way from their browser."""
    _table(visit)
    # A table that can grow no tree is for the page to report.
    with suppress(DtvizError):
        _columns(visit)
        _class_weights(visit)
        _held_out(visit)
        _moves(visit)
    return Work(visit)


def example(link: dict[str, str], page: str, visit: Visit) -> Work:
    """A study of its own, which leaves the visitor's alone."""
    other = Visit(page=page)
    other.follow(link | {"lang": visit.translate.language})
    work = settle(other)
    # What is typed beside an example is kept like anything else.
    other.memory = visit.memory
    return work


def _table(visit: Visit) -> None:
    name = visit.study.data
    if not name:
        visit.study = visit.study.having(Study.data, first_table())
    elif not (name in data_sets() or (is_own(name) and name != UPLOAD and visit.memory.file(name))):
        if is_own(name):
            # The study waits for the day that this file is opened.
            visit.remember_table()
        visit.fall_back(Study.data, Message("upload.lost") if is_own(name) else None)
        visit.study, visit.older_link = visit.study.changed(Study.data, first_table()), None
    if visit.study.reading:
        try:
            visit.source.read()
        except DtvizError as error:
            visit.fall_back(Study.reading, Message("upload.not_that_way", why=error.message))


def _columns(visit: Visit) -> None:
    names = set(visit.source.read().frame.columns)
    if visit.study.target not in (None, *names):
        visit.fall_back(Study.target)
    if visit.older_link and not visit.study.target:
        _older_target(visit)
    if visit.study.held_column not in (None, *names):
        visit.fall_back(Study.held_column)
    if listed := (visit.older_link or {}).get("features"):
        _listed_features(visit, listed, names - {Work(visit).target})
    _weights(visit, names)
    if visit.study.task:
        try:
            _ = Work(visit).everything
        except DtvizError as error:
            visit.fall_back(Study.task, error.message)


def _weights(visit: Visit, names: set[str]) -> None:
    study, table = visit.study, visit.source.read()
    moved = (study.choices or study.built) and "features" not in (visit.older_link or ["features"])
    if moved and table.weights and table.weights != Work(visit).target:
        # An older link's splits name features by their positions, and a column of counts was one of them.
        visit.study = study.having(Study.added, (table.weights,))
    if study.weights not in (None, *names):
        visit.fall_back(Study.weights)
    elif study.weights:
        try:
            weights_in(table.frame.loc[table.frame[Work(visit).target].notna(), study.weights])
        except DtvizError as error:
            visit.fall_back(Study.weights, error.message)


def _class_weights(visit: Visit) -> None:
    if asked := visit.study.class_weight:
        data = Work(visit).everything.data
        try:
            class_weights(asked if isinstance(asked, str) else dict(asked), data)
        except DtvizError as error:
            visit.fall_back(Study.class_weight, error.message)


def _older_target(visit: Visit) -> None:
    """Such a link meant the plain guess. For a teacher's file, it gives way where we are sure of another."""
    table = visit.source.read()
    plain = plain_target(table.columns)
    meant = is_own(visit.study.data) or (
        plain in table.likely_targets and {*(visit.older_link or ())} != {"lang"}
    )
    if table.target_guessed and meant and (plain != table.target or table.likely_targets):
        visit.study = visit.study.having(Study.target, plain)


def _listed_features(visit: Visit, text: str, names: set[str]) -> None:
    with suppress(ValueError):
        if set(chosen := read_names(text)) <= names:
            notices = list(visit.notices)
            visit.choose_features(chosen, names)
            visit.notices = notices
            return
    visit.notices.append(wrong_in_link("features", text))


def _held_out(visit: Visit) -> None:
    study = visit.study
    if study.held_from == "file" and study.held_file:
        # Its rows may be cached, but a link needs the file itself.
        _ = Work(visit).everything, Work(visit).held_file
        try:
            _ = Work(visit).holdout
        except DtvizError as error:
            visit.fall_back(Study.held_file, Message("held.refused", why=error.message))
    link, visit.older_link = visit.older_link, None
    if link is not None and study.choices and link.get("rows") != "training" and Work(visit).holdout.test:
        # Such a link made its choices on all the rows, and they held for no others.
        visit.study = visit.study.having(Study.choices, ())


def _moves(visit: Visit) -> None:
    """Choices and built trees stay through other changes, as far as they still fit the rows."""
    before, visit.named_by = visit.named_by, Work(visit).everything.data
    for setting, notice in ((Study.choices, "link.wrong_choices"), (Study.built, "link.wrong_moves")):
        moves = visit.study[setting]
        made: Choices = renamed(moves, before, visit.named_by) if before else moves
        while made := playable(made)[0] if setting is Study.built else made:
            visit.study = visit.study.having(setting, made)
            try:
                _ = Work(visit).built if setting is Study.built else Work(visit).greedy
                break
            except ChoiceError as error:
                paths = [path for path, _ in made]
                made = made[: paths.index(error.path) if error.path in paths else -1]
        visit.study = visit.study.having(setting, made)
        if len(made) < len(moves):
            visit.notices.append(Message(notice))
    if not (visit.study.built or visit.study.finished):
        visit.study = visit.study.having(Study.use_built, False)
