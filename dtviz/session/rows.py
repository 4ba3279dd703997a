"""From a valid state to the rows that its study describes: all of them, the held-out ones and the folds.

As in `results`, every step is cached, and the form of a key is a stored format.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from dtviz.engine import ALGORITHMS, Algorithm, Dataset
from dtviz.evaluation.holdout import (
    MAX_FOLDS,
    Folds,
    Holdout,
    hold_out,
    hold_out_marked,
    make_folds,
    written_out,
)
from dtviz.session.cache import TREES
from dtviz.session.heavy import LIGHT_BYTES, heavy
from dtviz.session.settings import Setting, T
from dtviz.session.sources import Source, is_own, title
from dtviz.session.state import State
from dtviz.session.study import GROWTH
from dtviz.tables import SAMPLE_ROWS, Table, sample
from dtviz.tables.encode import encode, guess_task
from dtviz.tables.new_rows import read_rows
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError, shorten

USUAL_TEST_SHARE = 0.25
VALIDATION_SHARE = 1 / 3
# Holding rows out of a smaller table would change its tree and say little.
MIN_ROWS_TO_SHARE = 30
CHALLENGE, CHALLENGE_DEPTH = "lookahead", 2


@dataclass(frozen=True)
class KeyedData:
    """Rows to grow a tree on, with the key that stands for them in caches."""

    key: Hashable
    data: Dataset

    def written_out(self) -> "KeyedData":
        """A table of counts with a line for each row."""
        return (
            self if self.data.counts is None else KeyedData(("written out", self.key), written_out(self.data))
        )


class StudyRows:
    """It only reads the state. With `defer`, a page may leave slow work until after its first picture."""

    def __init__(self, state: State, *, defer: bool = False) -> None:
        self.state, self.study, self.translate, self.defer = state, state.study, state.translate, defer

    def __getitem__(self, setting: Setting[T]) -> T:
        return self.state[setting]

    @cached_property
    def source(self) -> Source:
        return self.state.source

    @cached_property
    def table(self) -> Table:
        return self.source.read()

    @property
    def title(self) -> str:
        """The table's name, for the visitor."""
        name = self.study.data
        if not is_own(name):
            return title(name, self.translate)
        return self.state.store.names(name).get(name) or shorten(self.source.name)

    @property
    def undecided(self) -> bool:
        """Whether the visitor has yet to say which column of their own table to predict."""
        return is_own(self.study.data) and not self.study.target and bool(self.table.likely_targets)

    @cached_property
    def target(self) -> str:
        if self.undecided:
            raise DtvizError("doubts.no_target")
        if (target := self.study.target or self.table.target) is None:
            raise DtvizError("app.no_target")
        return target

    @cached_property
    def weights(self) -> str | None:
        study, proposed = self.study, self.table.weights
        name = study.weights or (None if proposed in (*study.added, *study.features) else proposed)
        return None if study.unweighted or name in (self.target, self.held_column) else name

    @property
    def held_column(self) -> str | None:
        study = self.study
        return study.held_column if study.held_from == "column" and study.held_column != self.target else None

    @property
    def other_roles(self) -> tuple[str | None, ...]:
        """The columns that are in use, but not as features."""
        return self.target, self.held_column, self.weights

    @cached_property
    def features(self) -> tuple[str, ...]:
        """In the table's order, since the first column wins a tie."""
        chosen = self.study.columns(self.table.usable) - {*self.other_roles}
        return tuple(name for name in self.table.frame.columns if name in chosen)

    @property
    def columns_in_use(self) -> list[str]:
        used = {*self.features, *self.other_roles}
        return [name for name in self.table.frame.columns if name in used]

    @cached_property
    def task(self) -> str:
        def guess() -> str:
            frame = self.table.frame
            counts = frame[self.weights].to_numpy() if self.weights else None
            return guess_task(frame[self.target], self.table.conventions, counts)

        return self.study.task or TREES.get(("task", self.source, self.target, self.weights), guess, len)

    @property
    def asked_algorithm(self) -> Algorithm:
        return ALGORITHMS[self.study[GROWTH["algorithm"]]]

    @property
    def algorithm(self) -> Algorithm:
        """The one that was asked for, or the usual one if that cannot do the task."""
        return self.asked_algorithm if self.task in self.asked_algorithm.tasks else ALGORITHMS[None]

    @property
    def challenge(self) -> int:
        """The depth of the Build page's challenge, or 0. One bundled table is always a challenge."""
        return self.study.challenge or (CHALLENGE_DEPTH if self.study.data == CHALLENGE else 0)

    @property
    def pruning(self) -> str:
        """`alpha`, `reduced_error`, `chi_squared`, or `own` for an algorithm that prunes by itself."""
        # A tree that is built in a challenge follows the usual rules.
        if self.algorithm.pruning and not (self.study.use_built and self.challenge):
            return "own"
        return (
            "alpha"
            if self.study.pruning == "chi_squared" and self.task == "regression"
            else self.study.pruning
        )

    @property
    def codes(self) -> tuple[str, ...]:
        """The features of a few whole numbers that the algorithm takes for categories."""
        found = self.table.conventions.codes if self.algorithm.codes_are_categories else ()
        return tuple(name for name in self.features if name in found)

    @property
    def sampled(self) -> bool:
        return len(self.table.frame) > SAMPLE_ROWS and not self.study.all_rows

    @cached_property
    def all_rows(self) -> KeyedData:
        """The rows that have a target, or the sample of a very large table."""
        declared = self.algorithm.declared_categories
        key: Hashable = (
            self.source,
            self.sampled,
            self.target,
            self.features,
            self.study.task,
            self.weights,
            declared,
        )
        key = (key, self.codes) if self.codes else key

        def make() -> Dataset:
            table = sample(self.table, SAMPLE_ROWS) if self.sampled else self.table
            data = encode(
                table.frame,
                self.target,
                list(self.features),
                self.task,
                conventions=table.conventions,
                weights=table.frame[self.weights] if self.weights else None,
                declared=declared,
                coded=bool(self.codes),
            )
            return replace(data, row_numbers=table.frame.index.to_numpy()[data.row_numbers])

        return KeyedData(key, TREES.get(key, make, data_bytes))

    @property
    def test_share(self) -> float:
        usual = USUAL_TEST_SHARE if self.all_rows.data.size >= MIN_ROWS_TO_SHARE else 0.0
        return usual if isinstance(self.study.test_share, str) else self.study.test_share

    @property
    def held_file(self) -> Source | None:
        source = self.state.store.source(self.study.held_file) if self.study.held_file else None
        return source and source.overruled(sheet=self.study.held_sheet)

    @property
    def held_key(self) -> Hashable:
        study = self.study
        by_share = (self.test_share, study.seed, study.stratify)
        by_file = (study.held_file, study.held_sheet) if study.held_sheet else study.held_file
        how = {"share": by_share, "column": (self.held_column, study.held_value), "file": by_file}
        return self.all_rows.key, study.held_from, how[study.held_from]

    @cached_property
    def holdout(self) -> Holdout:
        study, data = self.study, self.all_rows.data

        def make() -> Holdout:
            if study.held_from == "share":
                return hold_out(data, self.test_share, study.seed, study.stratify)
            if self.held_column and study.held_value:
                cells = as_typed(self.table.frame[[self.held_column]]).to_numpy()[data.row_numbers, 0]
                return hold_out_marked(data, cells == study.held_value)
            from_file = study.held_from == "file" and study.held_file
            return Holdout(data, labelled_rows(data, self.held_file) if from_file else None)

        return TREES.get(("holdout", self.held_key), make, lambda _: data_bytes(data))

    @cached_property
    def validation(self) -> Holdout:
        """The rows that grow the tree, and those that reduced-error pruning would try its branches on."""
        if self.pruning == "reduced_error" and self.study.validation == "third":
            return hold_out(self.holdout.train, VALIDATION_SHARE, self.study.seed)
        return self.holdout

    @property
    def training(self) -> KeyedData:
        data = self.validation.train
        whole = data.size == self.all_rows.data.size
        return self.all_rows if whole else KeyedData((self.held_key, self.study.seed, data.size), data)

    @property
    def leaves_one_out(self) -> bool:
        return self.study.leave_one_out and self.training.data.size <= MAX_FOLDS

    @property
    def fold_count(self) -> int:
        return self.training.data.size if self.leaves_one_out else self.study.folds

    @cached_property
    def folds(self) -> Folds:
        """A tree built by hand cannot be grown again on other rows, so it has none."""
        if self.study.use_built:
            return Folds((), "built")
        folds = make_folds(self.training.data, self.fold_count, self.study.seed)
        return (
            folds
            if self.leaves_one_out == self.study.leave_one_out
            else replace(folds, reason="too_many_rows")
        )


def labelled_rows(data: Dataset, source: Source | None) -> Dataset:
    """A second file's rows, read as the study's own table is."""
    if source is None or not isinstance(source.content, bytes):
        raise DtvizError("upload.lost")
    heavy(len(source.content) > LIGHT_BYTES)
    try:
        if (rows := read_rows(data, source.content, sheet=source.sheet).labelled) is None:
            raise DtvizError("held.no_labels", target=shorten(data.target_name))
    except DtvizError as error:
        if source.sheet:
            raise DtvizError("held.on_sheet", sheet=shorten(source.sheet), why=error.message) from error
        raise
    return rows


def data_bytes(data: Dataset) -> int:
    return 8 * len(data) * (len(data.features) + 3)
