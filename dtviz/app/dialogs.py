"""The Share and Download windows, which a player's buttons open for the frame it is on."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dtviz import progress
from dtviz.app.page import heading, tell
from dtviz.app.player import show_to_copy
from dtviz.app.sharing import share_panel
from dtviz.app.status import tree_line
from dtviz.app.waiting import showing_progress
from dtviz.app.work import Work
from dtviz.export.files import exported
from dtviz.export.fonts import picture_warnings, slide_warnings
from dtviz.export.slides import MAX_SLIDES, slides_of, slides_pdf
from dtviz.export.snapshot import Snapshot, column_names
from dtviz.export.tool_text import STYLES
from dtviz.story.board import MAX_NODES, check_size
from dtviz.story.parts import Place
from dtviz.text import DtvizError

GROUPS = {"replay": ("html",), "picture": ("svg", "png", "pdf", "dot"), "text": ("txt", "tex", "json")}
USUAL_SLIDES = 60
TYPES = {"html": "text/html", "svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}


def open_dialog(work: Work) -> None:
    """Answer the button that was just pressed, if one was."""
    visit, translate = work.visit, work.translate
    asked, visit.asked = visit.asked, None
    if asked is None:
        return

    def show() -> None:
        try:
            if asked.dialog == "export":
                tell(tree_line(work))
                place = _chosen_place(work, asked.place)
                for group in GROUPS:
                    _downloads(work, place, group)
                _as_the_tools_print(work)
                _slides(work, asked.place)
            elif not share_panel(work, asked.place):
                _downloads(work, asked.place, "replay")
        except DtvizError as error:
            tell(translate.message(error.message), "error")

    st.dialog(translate(f"player.{asked.dialog}"))(show)()


def _chosen_place(work: Work, place: Place) -> Place:
    """Part-way through a replay, the visitor chooses between that step and the finished tree."""
    if not place.get("node"):
        return place
    begun = (place.get("node"), place.get("phase")) != ("root", "look")
    return (
        place
        if st.toggle(work.translate("export.this_step"), begun)
        else {**place, "node": "", "phase": "", "step": ""}
    )


def _moment(work: Work, place: Place, ending: str) -> Snapshot:
    """Pictures and the working are of the frame on screen. Rules and data are of the study's tree."""
    study, whole = work.study, work.whole.tree
    growing = place.get("phase") != "pruned" and (place.get("node") or place.get("phase"))
    if growing and ending not in ("txt", "json", "html"):
        return Snapshot(whole, node=place.get("node"), phase=place.get("phase"))
    return Snapshot(
        whole,
        work.alpha,
        *((place.get("node"), place.get("phase")) if ending == "html" else (None, None)),
        test=work.holdout.test,
        folds=0 if study.use_built else study.folds,
        seed=study.seed,
        validation=work.judges,
        view={name: place[name] for name in ("pace", "panel", "step") if place.get(name) and "node" in place},
    )


def _as_the_tools_print(work: Work) -> None:
    translate, own = work.translate, work.algorithm.text_style
    with st.container(gap="xsmall"):
        heading(translate("export.tools"), translate("export.tools_lead"), small=True)
        style = st.segmented_control(
            translate("export.tools"),
            list(STYLES),
            default=own,
            format_func=lambda name: translate(f"export.styles.{name}"),
            label_visibility="collapsed",
        )
        try:
            if style:
                check_size(work.tree)
                text = STYLES[style](work.tree)
                show_to_copy(text, "copy_tree", translate, height=min(260, 24 * text.count("\n") + 30))
        except DtvizError as error:
            tell(translate.message(error.message), "warning")


def _slides(work: Work, place: Place) -> None:
    translate, moment = (
        work.translate,
        replace(_moment(work, {}, "pdf"), view={"pace": place.get("pace", "")}),
    )
    if len(moment.replayed.nodes) > MAX_NODES or (count := len(slides_of(moment, translate))) < 2:
        return
    heading(translate("export.slides"), translate("export.slides_lead"), small=True)
    first, last = st.slider(translate("export.frames"), 1, count, (1, min(count, USUAL_SLIDES)))
    if too_many := last - first >= MAX_SLIDES:
        tell(translate("export.too_many_slides", count=last - first + 1, most=MAX_SLIDES), "warning")
    for warning in slide_warnings(moment.whole, translate):
        tell(warning, "warning")
    if st.button(translate("export.make_slides"), disabled=too_many):
        with showing_progress(translate, "making"), progress.job("progress.drawing"):
            content = slides_pdf(moment, translate, first, last)
        label = translate("export.formats.slides")
        st.download_button(label, content, "slides.pdf", TYPES["pdf"], type="primary", on_click="ignore")


def _downloads(work: Work, place: Place, group: str) -> None:
    translate = work.translate
    with st.container(gap="xsmall"):
        heading(
            translate(f"export.{group}"),
            translate(f"export.{group}_lead", names=column_names(work.tree.data, translate)),
            small=True,
        )
        if group == "picture":
            for warning in picture_warnings(_moment(work, place, "png").so_far()[0], translate):
                tell(warning, "warning")
        with st.container(horizontal=True, gap="xsmall"):
            for ending in GROUPS[group]:
                moment, refusal = _moment(work, place, ending), None
                try:
                    if ending not in ("dot", "txt", "json"):
                        check_size(moment.replayed if ending == "html" else moment.so_far()[0])
                except DtvizError as error:
                    refusal = translate.message(error.message)
                st.download_button(
                    translate(f"export.formats.{ending}"),
                    partial(exported, ending, moment, translate),
                    f"tree.{ending}",
                    TYPES.get(ending, "text/plain"),
                    help=refusal,
                    disabled=refusal is not None,
                    type="primary" if ending == "html" else "secondary",
                    on_click="ignore",
                )
                if refusal and ending == "html":
                    tell(refusal, "warning")
