"""What a page says about its rows and settings: one quiet line in the bar, and warnings under it."""

from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtviz.app.hosting import UPLOAD
from dtviz.app.page import tell
from dtviz.app.study import Study
from dtviz.app.work import Rows, Work
from dtviz.engine import Tree
from dtviz.text import DtvizError, Message, shorten

MOST_WARNINGS = 2


class Status:
    def __init__(self, work: Work) -> None:
        self.work, self.say = work, work.say
        self.sentences: list[str] = []
        self.problem: Message | None = None
        # The Data page lists the reader's warnings itself.
        self.warn_of_reading = True
        # A page that has tables of its own shows no bar of settings.
        self.uses_table = True
        # Whether a player on the page moves alpha.
        self.stepping = False
        # Whether a player on the page has the Share button, and the tree that its Download button offers.
        self.player_shares = False
        self.tree: Tree | None = None

    def add(self, key: str, **values: object) -> None:
        self.sentences.append(self.say(key, **values))

    def using(self, rows: Rows) -> None:
        """Say which rows the page works on."""
        work, count = self.work, len(rows.data)
        if rows.key != work.everything.key:
            held = len(work.everything.data) - count
            self.add("status.training", count=count, held=held, seed=work.study.seed)
        else:
            self.add("status.sample" if work.sampled else "status.all", count=count)
        if rows.reason:
            self.add(f"holdout.{rows.reason}")
        if dropped := work.everything.data.dropped:
            self.add("status.dropped", count=dropped, target=shorten(work.target))

    def show_line(self) -> None:
        sentences, reasons = list(self.sentences), ""
        with suppress(DtvizError):
            work = self.work
            if work.visit.showing == UPLOAD and work.table.target_guessed and not work.study.target:
                sentences.insert(0, self.say("read.target", name=shorten(work.target, 20)))
            left_out = {
                name: why
                for name, why in work.table.left_out.items()
                if name != work.target and name not in work.features
            }
            if left_out:
                names = self.say.some([shorten(name, 20) for name in left_out])
                sentences.append(self.say("status.left_out", names=names))
                reasons = "\n".join(map(self.say.again, left_out.values()))
        tell(" ".join(sentences), "quiet", reasons)

    def show_notices(self, place: DeltaGenerator) -> None:
        work, say = self.work, self.say
        warnings: list[str] = list(work.visit.notices)
        sampled = False
        with suppress(DtvizError):
            sampled = work.sampled
            if self.warn_of_reading and (found := work.table.warnings):
                more = say("status.more_warnings", count=len(found) - MOST_WARNINGS)
                shown = [*map(say.again, found[:MOST_WARNINGS]), *[more] * (len(found) > MOST_WARNINGS)]
                warnings.append(" ".join([*shown, say("status.see_data")]))
        if not (warnings or sampled or self.problem):
            return
        with place.container(gap="xsmall"):
            if self.problem:
                tell(say.again(self.problem), "error")
            for warning in warnings:
                tell(say.again(warning), "warning")
            if sampled:
                with st.container(horizontal=True, vertical_alignment="center"):
                    tell(say("status.sampled", count=len(work.table.frame)), "warning")
                    st.button(say("status.use_all"), on_click=work.visit.change, args=(Study.all_rows, True))
