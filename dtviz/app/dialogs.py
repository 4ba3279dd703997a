"""The Share and Download windows, which a player's buttons open for the frame it is on."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtviz.app.page import heading, tell
from dtviz.app.sharing import share_panel
from dtviz.app.study import Study
from dtviz.app.work import Work
from dtviz.engine import Tree
from dtviz.export.files import exported
from dtviz.export.moment import Moment
from dtviz.story.board import check_size
from dtviz.text import DtvizError

GROUPS = {"replay": ("html",), "picture": ("svg", "png", "pdf", "dot"), "text": ("txt", "tex", "json")}
TYPES = {"html": "text/html", "svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}


def open_dialog(work: Work, tree: Tree | None) -> None:
    """Answer the button that was just pressed, if one was. `tree` is what the page has to download."""
    visit, say = work.visit, work.say
    asked, visit.asked = visit.asked, None
    if asked is None:
        return
    place = asked.place

    def share() -> None:
        if not share_panel(visit, place) and tree is not None:
            _downloads(work, _moment(work, tree, place), "replay")

    def download() -> None:
        if tree is not None:
            for group in GROUPS:
                _downloads(work, _moment(work, tree, place), group)

    st.dialog(say(f"player.{asked.dialog}"))(share if asked.dialog == "share" else download)()


def _moment(work: Work, tree: Tree, place: Mapping[str, Any]) -> Moment:
    test = work.holdout.test if len(tree.data) < len(work.everything.data) else None
    moment = Moment(tree, 0.0, place.get("node"), place.get("phase"), test, work.study.folds, work.study.seed)
    with suppress(ValueError):
        return replace(moment, alpha=Study.alpha.read(str(place.get("alpha") or 0)))
    return moment


def _downloads(work: Work, moment: Moment, group: str) -> None:
    say = work.say
    with st.container(gap="xsmall"):
        heading(say(f"export.{group}"), say(f"export.{group}_lead"), small=True)
        with st.container(horizontal=True, gap="xsmall"):
            for ending in GROUPS[group]:
                refusal = None
                try:
                    if ending not in ("dot", "txt", "json"):
                        check_size(moment.whole if ending == "html" else moment.so_far()[0])
                except DtvizError as error:
                    refusal = say.again(error.message)
                st.download_button(
                    say(f"export.formats.{ending}"),
                    partial(exported, ending, moment, say),
                    f"tree.{ending}",
                    TYPES.get(ending, "text/plain"),
                    help=refusal,
                    disabled=refusal is not None,
                    type="primary" if ending == "html" else "secondary",
                    on_click="ignore",
                )
                if refusal and ending == "html":
                    tell(refusal, "warning")
