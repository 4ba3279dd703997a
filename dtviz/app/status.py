"""What a page says about its tree: one line in the bar, the same on every page, and warnings under it."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtviz.app.doubts import ask_target, offer_counter, offer_no_weights, proposed_weights, unused_counter
from dtviz.app.page import tell
from dtviz.app.sources import is_own
from dtviz.app.study import GROWTH, Study
from dtviz.app.work import Work
from dtviz.engine import ALGORITHMS
from dtviz.engine.options import defaults_of
from dtviz.story.algorithms import algorithm_name
from dtviz.story.markup import tag
from dtviz.text import DtvizError, Message, shorten

MAX_WARNINGS = 2
LIMITS = [name for name, setting in GROWTH.items() if setting.bounds]


class Status:
    def __init__(self, work: Work, uses_table: bool = True) -> None:
        self.work, self.translate, self.uses_table = work, work.translate, uses_table
        self.sentences: list[str] = []
        self.problem: Message | None = None
        # The Data page lists the reader's warnings itself.
        self.warn_of_reading = True
        # Whether a player on the page moves alpha.
        self.stepping = False
        # Whether a player has the Share and Download buttons and the next step, and whether there is such a step.
        self.has_player = False
        self.leads_on = True
        # A line that stands in for the study's, while the page shows an example.
        self.instead = ""
        # Slow work for after the page has been shown without it. The page is then drawn again.
        self.to_follow: Callable[[], object] | None = None

    def add(self, key: str, **values: object) -> None:
        self.sentences.append(self.translate(key, **values))

    def show_line(self) -> None:
        line, notes, reasons = self.instead, list[str](), ""
        with suppress(DtvizError):
            if not line:
                notes, reasons = _table_notes(self.work)
                line = tree_line(self.work)
        rest = " ".join([*self.sentences, *notes])
        st.html(
            tag(
                "p",
                tag("span", line, classes="tree-line"),
                " ",
                rest,
                classes="said quiet",
                title=reasons or None,
            )
        )

    def show_notices(self, place: DeltaGenerator) -> None:
        work, translate = self.work, self.translate
        warnings: list[str] = list(work.visit.notices)
        sampled, undecided, counter, counts = False, False, None, None
        with suppress(DtvizError):
            undecided = self.uses_table and work.undecided
            counter = unused_counter(work) if self.uses_table else None
            counts = proposed_weights(work) if self.uses_table else None
            sampled = work.sampled
            warnings += [translate(f"holdout.{reason}") for reason in [work.holdout.reason] if reason]
            if self.warn_of_reading and (found := work.warnings):
                more = translate("status.more_warnings", count=len(found) - MAX_WARNINGS)
                shown = [*map(translate.message, found[:MAX_WARNINGS]), *[more] * (len(found) > MAX_WARNINGS)]
                warnings.append(" ".join([*shown, translate("status.see_data")]))
        if not (warnings or sampled or self.problem or undecided or counter or counts):
            return
        with place.container(gap="xsmall"):
            if self.problem and not undecided:
                tell(translate.message(self.problem), "error")
            for warning in warnings:
                tell(translate.message(warning), "warning")
            if undecided:
                ask_target(work)
            if counts:
                offer_no_weights(work, counts)
            if counter:
                offer_counter(work, counter)
            if sampled:
                with st.container(horizontal=True, vertical_alignment="center"):
                    tell(translate("status.sampled", count=len(work.table.frame)), "warning")
                    st.button(
                        translate("status.use_all"), on_click=work.visit.change, args=(Study.all_rows, True)
                    )


def tree_line(work: Work) -> str:
    """`This tree: 4 leaves, by Gini on 112 rows (38 held out), pruned from 9 at α = 0.02.`"""
    translate, study, tree, whole = work.translate, work.study, work.tree, work.whole.tree
    rows = translate("line.sample" if work.sampled else "line.rows", count=tree.data.size)
    aside = [translate("line.held", count=work.holdout.test.size)] if work.holdout.test else []
    if work.validation is not work.holdout and work.validation.test:
        aside.append(translate("line.validation", count=work.validation.test.size))
    rows += f" ({', '.join(aside)})" * bool(aside)
    usual, options = defaults_of(work.algorithm), whole.options.plain()
    how = [algorithm_name(work.algorithm, translate)] if work.algorithm.name else []
    if not work.algorithm.name or study.criterion == options["criterion"] != usual["criterion"]:
        how.append(translate(f"criterion.{tree.options.criterion}.name"))
    if work.algorithm.name and options["categorical"] != usual["categorical"]:
        how.append(translate(f"option.categorical.{options['categorical']}"))
    parts = [
        translate("units.leaves", count=tree.leaves),
        *([translate("line.by_hand")] if study.use_built else how),
        rows,
    ]
    if work.weights:
        parts.append(
            translate(
                "line.weights" if tree.data.counts is None else "line.counts", name=shorten(work.weights, 20)
            )
        )
    if study.class_weight:
        parts.append(translate("line.balanced" if study.class_weight == "balanced" else "line.class_weights"))
    if study.choices and not study.use_built:
        parts.append(translate("line.choices", count=len(study.choices)))
    if any(node.stop == "max_depth" for node in whole.nodes):
        parts.append(
            translate("line.readable" if work.readable_depth else "line.depth", depth=whole.options.max_depth)
        )
    limits = [name for name in LIMITS if options[name] != usual[name]]
    parts += [translate("line.limit", name=name, value=translate.exact(options[name])) for name in limits]
    if work.pruning == "own":
        parts += [translate("line.unpruned")] * whole.options.unpruned
        parts += [
            translate("line.by_cp" if work.algorithm.pruning == "cp" else "line.own", count=whole.leaves)
        ] * (tree.leaves < whole.leaves)
    elif tree is not whole and study.pruning == "alpha":
        key = "line.alpha" if tree.leaves < whole.leaves else "line.alpha_idle"
        parts.append(translate(key, count=whole.leaves, alpha=translate.exact(study.alpha)))
    elif tree is not whole:
        parts.append(translate("line.reduced_error", count=whole.leaves))
    return translate("line.tree", parts=" · ".join(parts))


def _table_notes(work: Work) -> tuple[list[str], str]:
    """What was guessed or left out, and the reasons, which show on hover."""
    translate, table, notes = work.translate, work.table, []
    if is_own(work.study.data) and table.target_guessed and not work.study.target:
        notes.append(translate("read.target", name=shorten(work.target, 20)))
    if work.study.use_built and work.visit.page != "build":
        notes.append(translate("line.yours"))
    if (asked := ALGORITHMS[work.study[GROWTH["algorithm"]]]) != work.algorithm:
        notes.append(translate("status.classes_only", algorithm=algorithm_name(asked, translate)))
    if dropped := work.everything.data.dropped:
        notes.append(translate("status.dropped", count=dropped, target=shorten(work.target)))
    unused = [
        name
        for name in table.frame.columns
        if name not in (work.target, work.held_column, work.weights, *work.features)
    ]
    if unused:
        notes.append(
            translate("status.left_out", names=translate.some([shorten(name, 20) for name in unused]))
        )
    return notes, "\n".join(
        translate.message(table.left_out[name]) for name in unused if name in table.left_out
    )
