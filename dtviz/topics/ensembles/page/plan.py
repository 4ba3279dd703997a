"""From the study and the page's settings to an ensemble."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtviz import progress
from dtviz.api.ensemble_arguments import USUAL, boosted, features_drawn
from dtviz.app.work import Work
from dtviz.engine import CRITERIA, Dataset, Options
from dtviz.engine.ensembles import BaseEnsemble, GradientBoosting, grow_forest
from dtviz.evaluation.holdout import units
from dtviz.topics.ensembles.board import overview
from dtviz.topics.ensembles.parameters import Parameters
from dtviz.topics.ensembles.parts import EnsembleBoard

# Every member keeps its rivals, so the page takes only so many rows, and so many cells.
MAX_ROWS, MAX_CELLS = 2500, 100_000
COMPARED_RATES = (0.1, 0.3, 1.0)


@dataclass(frozen=True)
class Plan:
    work: Work

    @property
    def method(self) -> str:
        return self.work.visit[Parameters.ensemble]

    @property
    def boosts(self) -> bool:
        return self.method in USUAL

    @property
    def most_rows(self) -> int:
        return max(20, min(MAX_ROWS, MAX_CELLS // len(self.work.features)))

    @property
    def too_large(self) -> bool:
        """Boosting takes a table of counts as it is, and a forest writes it out."""
        data = self.work.training.data
        return (len(data) if self.boosts else data.size) > self.most_rows

    @property
    def size(self) -> int:
        return self.work.visit[Parameters.rounds if self.boosts else Parameters.trees]

    @property
    def rate(self) -> float:
        return self.work.visit[Parameters.learning_rate] or USUAL[self.method][0]

    @property
    def depth(self) -> int:
        return self.work.visit[Parameters.member_depth] or USUAL[self.method][1]

    @property
    def max_features(self) -> int:
        features = len(self.work.features)
        asked = self.work.visit[Parameters.max_features] or features_drawn("sqrt", features)
        return min(asked, features) if self.method == "forest" else features

    @property
    def options(self) -> Options:
        """The study's. Boosting sets its own depth, and C4.5 and rpart lend only their criterion and kind of split."""
        asked = self.work.asked_options
        if asked.algorithm.pruning:
            asked = Options(asked.criterion, asked.categorical, class_weight=asked.class_weight)
        if self.method == "adaboost":
            asked = replace(asked, criterion=CRITERIA[self.work.visit[Parameters.stumps]])
        return replace(asked, max_depth=self.depth) if self.boosts else asked

    @cached_property
    def key(self) -> Hashable:
        own = self.rate if self.boosts else (self.max_features, self.work.visit[Parameters.draws])
        return self.work.training.key, self.method, self.options, self.size, own

    @cached_property
    def data(self) -> Dataset:
        data = self.work.training.data
        if not self.too_large:
            return data
        rows = np.sort(np.random.default_rng(0).choice(units(data), self.most_rows, replace=False))
        return (
            data.take(rows)
            if data.counts is None
            else replace(data.take(rows), weights=None, weights_name=None)
        )

    def ensemble(self) -> BaseEnsemble:
        def make() -> BaseEnsemble:
            if self.boosts:
                return boosted(self.data, self.options, self.method, self.size, self.rate)
            return grow_forest(
                self.data, self.options, self.size, self.max_features, seed=self.work.visit[Parameters.draws]
            )

        weight = self.size * len(self.data) * (40 + 8 * len(self.work.features)) * (1 if self.boosts else 4)
        return self.work.once(("ensemble", self.key), make, lambda _: weight, "ensemble.growing")

    def board(self) -> EnsembleBoard:
        ensemble, rates = self.ensemble(), []
        with progress.job("ensemble.growing"):
            if isinstance(ensemble, GradientBoosting):
                with progress.part(0, 0.6):
                    rates = [
                        self._at_rate(ensemble, rate)
                        for rate in progress.each(sorted({self.rate, *COMPARED_RATES}))
                    ]
            with progress.part(0.6 * bool(rates), 1):
                return overview(
                    ensemble,
                    self.work.translate,
                    self.work.holdout.test,
                    self.work.visit[Parameters.followed],
                    rates,
                )

    def _at_rate(self, ensemble: GradientBoosting, rate: float) -> GradientBoosting:
        other = (
            ensemble
            if rate == ensemble.rate
            else boosted(self.data, self.options, self.method, self.size, rate)
        )
        assert isinstance(other, GradientBoosting)
        return other
