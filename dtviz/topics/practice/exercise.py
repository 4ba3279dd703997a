"""What an exercise is made of, and what its maker is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from dtviz.engine import Dataset, Options, Tree, c45, defaults_of, grow_small
from dtviz.evaluation.rule_tree import RuleTree
from dtviz.export.regions import Regions
from dtviz.story import NodeQuestions, Step, Wording
from dtviz.story.answers import Question
from dtviz.tables.numbers import looks_like_number
from dtviz.text import Translator
from dtviz.topics.practice.drawing import Drawn, SeededRandom


@dataclass(frozen=True)
class Exercise:
    intro: str
    questions: list[Question]
    hint: str
    solution: list[Step]
    # The table, and the tree that the questions are about.
    drawn: Drawn | None = None
    tree: Tree | None = None
    # Whether the student is given the tree instead of the table, and a node of it to point out.
    shows_tree: bool = False
    marked: int | None = None
    # More that the student is given.
    more: tuple[Step, ...] = ()
    # Trees with no table, and their regions: those that are given, and those of the solution.
    figures: tuple[RuleTree | Regions, ...] = ()
    solved_figures: tuple[RuleTree | Regions, ...] = ()
    # Whether a question gives away the one before it, and so waits until that is right.
    stepwise: bool = False
    # Where the player shows this decision.
    page: str = "grow"
    place: Mapping[str, str] = field(default_factory=lambda: {"node": "root", "phase": "split"})

    @property
    def frame(self) -> pd.DataFrame | None:
        return self.drawn.frame if self.drawn else None

    @property
    def settings(self) -> dict[str, str]:
        """Its tree's options, as a link has them."""
        if not self.tree:
            return {}
        options = self.tree.options.plain()
        usual = defaults_of(self.tree.options.algorithm) | {"algorithm": None, "criterion": None}
        changed = {name: value for name, value in options.items() if value != usual[name]}
        return {name: str(value).replace("True", "1") for name, value in changed.items()}


@dataclass(frozen=True)
class Setup:
    drawn: Drawn
    options: Options
    level: int
    rng: SeededRandom
    translate: Translator
    # The study's own tree, to ask about in place of one grown on the table.
    own: Tree | None = None

    @property
    def can_redraw(self) -> bool:
        """Whether another table can be drawn if this one makes a poor exercise."""
        return not self.drawn.whole

    @cached_property
    def data(self) -> Dataset:
        return self.drawn.dataset(self.options.criterion.task)

    def tree(self, **limits: Any) -> Tree:
        return self.own or grow_small(self.data, replace(self.options, **limits))

    def root(self) -> NodeQuestions | None:
        root = NodeQuestions(self.tree(max_depth=1), self.translate)
        return root if root.node.split and (root.node.split.gain or not self.can_redraw) else None

    def exercise(
        self,
        kind: str,
        tree: Tree,
        questions: list[Question],
        solution: list[Step],
        *,
        shows_tree: bool = False,
        **values: Any,
    ) -> Exercise:
        translate, criterion = self.translate, tree.options.criterion
        facts = {"target": Wording(tree.data, translate).label(tree.data.target_name), **values}
        facts |= {"measure": translate(f"criterion.{criterion}.measure"), "rules": self.rules(tree)}
        formula = translate(f"criterion.{criterion}.formula")
        hint = translate(
            f"exercise.{kind}.hint",
            formula=formula,
            sides=translate(f"rules_of.sides_{criterion.task}"),
            **facts,
        )
        words = translate(f"exercise.{kind}.intro", **facts).split()
        intro = " ".join([*words, *self._about_table(tree, shows_tree)])
        return Exercise(intro, questions, hint, solution, None if self.own else self.drawn, tree, shows_tree)

    def rules(self, tree: Tree) -> str:
        """All that a student must know of the algorithm to get its answers."""
        translate, data, options = self.translate, tree.data, tree.options
        algorithm, keys = options.algorithm, []
        if any(feature.categories for feature in data.features):
            keys.append(f"rules_of.{options.categorical}")
        if options.criterion.by_ratio and not algorithm.needs_average_gain:
            keys.append("rules_of.ratio")
        if "rules_of.algorithm" in algorithm.sentences:
            keys.append("rules_of.algorithm")
        numeric = any(feature.categories is None for feature in data.features)
        if algorithm.scales_min_side and numeric and data.total > 20 * len(data.classes or ()):
            keys.append("rules_of.side")
        if data.with_blanks:
            # R is a sum, so it needs no share to make up for the rows that it leaves out.
            summed = "_values" if data.classes is None and algorithm.scores_known_rows else ""
            keys.append(f"rules_of.missing_{algorithm.missing_values}{summed}")
        sentences = [translate(algorithm.sentence(key)) for key in keys]
        codes = [
            Wording(data, translate).name(at)
            for at, feature in enumerate(data.features)
            if len(feature.categories or ()) > 2
            and all(looks_like_number(str(one)) for one in feature.categories or ())
        ]
        if codes:
            sentences.append(translate("rules_of.codes", names=codes))
        if algorithm.needs_average_gain and (many := c45.out_of_average(data, range(len(data.features)))):
            names = [*map(Wording(data, translate).name, many)]
            sentences.append(translate("rules_of.many_values", names=names))
        return " ".join(sentences)

    def _about_table(self, tree: Tree, shows_tree: bool) -> list[str]:
        translate, drawn, notes = self.translate, self.drawn, list[str]()
        if drawn.weights:
            kind = "weights" if self.data.weighs_rows else "counts"
            name = Wording(self.data, translate).label(drawn.weights)
            notes.append(translate(f"rules_of.{kind}", name=name))
            if self.data.weighs_rows and self.options.min_samples_leaf > 1:
                notes.append(translate("rules_of.once"))
        if drawn.dated:
            notes.append(translate("rules_of.dated"))
        if drawn.out_of and not shows_tree:
            notes.append(translate("rules_of.sample", count=drawn.out_of))
        if shows_tree and not all(node.samples for node in tree.nodes):
            notes.append(translate("rules_of.empty_branches"))
        return notes
