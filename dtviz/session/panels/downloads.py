"""The Download dialog: the tree on screen, at the frame that its player is on."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dtviz.export.files import exported
from dtviz.export.fonts import picture_warnings, slide_warnings
from dtviz.export.slides import slides_of, slides_pdf
from dtviz.export.snapshot import Snapshot, column_names
from dtviz.export.tool_text import STYLES
from dtviz.session.elements import Box, Code, Content, Control, Download, Subject, heading, paragraph, row
from dtviz.session.events import change
from dtviz.session.links import settings_of, write_link
from dtviz.session.panels.status import tree_line
from dtviz.session.player import frame_of
from dtviz.session.results import Results
from dtviz.session.settings import Setting
from dtviz.story.board import MAX_NODES, check_size
from dtviz.text import DtvizError, Translator

USUAL_SLIDES = 60
OF_ONE_STEP = ("node", "phase", "step", "rival", "threshold")


class Dialog:
    """The dialog's own controls. None stands for the value that suits the view."""

    tree = Setting[str | None]("dialog", None)
    this_step = Setting[bool | None]("dialog", None)
    style = Setting[str | None]("dialog", None)
    slides = Setting[tuple[int, ...]]("dialog", ())


def download_dialog(results: Results, subject: Subject) -> Iterator[Content]:
    translate = results.translate
    if subject.table:
        yield Box(
            heading(translate("export.table"), translate("export.table_lead"), small=True), subject.table
        )
    if subject.replay:
        yield paragraph(subject.line) if subject.line else None, replay_download(results, subject)
        return
    if len(subject.trees) > 1:
        titles, shown = (
            {title: title for title in subject.trees},
            results[Dialog.tree] or next(iter(subject.trees)),
        )
        yield Control(
            "buttons", "which_tree", translate("export.which"), shown, partial(change, Dialog.tree), titles
        )
    else:
        yield paragraph(next(iter(subject.trees), "") or tree_line(results))
    if (this_step := _this_step(results, subject)) is not None:
        yield Control(
            "toggle", "this_step", translate("export.this_step"), this_step, partial(change, Dialog.this_step)
        )
    moment = _moment(results, subject)
    finished = replace(moment, node=None, phase=None)
    # A tree is pruned only after it has grown.
    growing = (moment.node or moment.phase) and moment.phase != "pruned"
    at_frame = moment.uncut if growing else finished
    if this_step and subject.stage:
        at_frame = replace(finished, stage=subject.stage())
    yield replay_download(results, subject)
    yield Box(
        heading(translate("export.picture"), translate("export.picture_lead"), small=True),
        (paragraph(warning, "warning") for warning in picture_warnings(at_frame.so_far()[0], translate)),
        row(_file(ending, at_frame, translate) for ending in ("svg", "png", "pdf", "dot")),
    )
    yield Box(
        heading(translate("export.text"), translate("export.text_lead"), small=True),
        row(
            _file("txt", finished, translate),
            _file("tex", at_frame, translate),
            _file("json", finished, translate),
        ),
    )
    yield Box(_as_tools_print(results, finished))
    yield Box(_slides(results, finished))


def replay_download(results: Results, subject: Subject) -> Box:
    """The offline file, which opens where the player is."""
    translate = results.translate
    file = subject.replay or replace(_file("html", _moment(results, subject), translate), primary=True)
    lead = "ensemble_lead" if subject.replay else "row_lead" if subject.row else "replay_lead"
    names = subject.columns or column_names(results.training.data, translate)
    return Box(
        heading(translate("export.replay"), translate(f"export.{lead}", names=names), small=True), file
    )


def _moment(results: Results, subject: Subject) -> Snapshot:
    if subject.trees:
        return subject.trees.get(results[Dialog.tree] or "") or next(iter(subject.trees.values()))
    place, frame = write_link(results.state.page, results.state.place), _growth_frame(results)
    if _this_step(results, subject) is False and not subject.stage:
        place = {name: text for name, text in place.items() if name not in OF_ONE_STEP}
        frame = {}
    moment = replace(results.moment, node=frame.get("node"), phase=frame.get("phase"))
    return replace(moment, view=place, page=results.state.page, row=subject.row)


def _growth_frame(results: Results) -> dict[str, str]:
    """The player's frame, if it replays the growth. On Build, a node is only the one that is picked."""
    return frame_of(results.state) if "phase" in settings_of(results.state.page) else {}


def _this_step(results: Results, subject: Subject) -> bool | None:
    """Whether the files stop at the player's step, or None if the finished tree is on screen.

    At the first step of the growth they do not, unless the visitor asks.
    """
    frame, asked = _growth_frame(results), results[Dialog.this_step]
    if subject.stage and subject.stage().leaves != results.tree.leaves:
        return asked is not False
    if "node" not in frame:
        return None
    return (frame["node"], frame.get("phase")) != ("root", "look") if asked is None else asked


def _file(ending: str, moment: Snapshot, translate: Translator) -> Download:
    return Download(
        translate(f"export.formats.{ending}"), f"tree.{ending}", partial(exported, ending, moment, translate)
    )


def _as_tools_print(results: Results, moment: Snapshot) -> Iterator[Content]:
    translate, tree = results.translate, moment.finished
    styles = {name: translate(f"export.styles.{name}") for name in STYLES}
    style = results[Dialog.style] or tree.options.algorithm.text_style
    yield heading(translate("export.tools"), translate("export.tools_lead"), small=True)
    yield Control(
        "buttons",
        "style",
        translate("export.tools"),
        style,
        partial(change, Dialog.style),
        styles,
        show_label=False,
    )
    try:
        if style:
            check_size(tree)
            text = STYLES[style](tree)
            if style == "j48" and tree.data.weighs_rows:
                yield paragraph(translate("export.weka_weights"), "warning")
            yield Code(text, height=min(260, 24 * text.count("\n") + 30))
            yield Download(translate("export.formats.tool"), f"tree-{style}.txt", lambda: text)
    except DtvizError as error:
        yield paragraph(translate.message(error.message), "warning")


def _slides(results: Results, moment: Snapshot) -> Iterator[Content]:
    translate = results.translate
    if len(moment.whole.nodes) > MAX_NODES or (count := len(slides_of(moment, translate))) < 2:
        return
    frames = tuple(min(frame, count) for frame in results[Dialog.slides] or (1, USUAL_SLIDES))
    yield heading(translate("export.slides"), translate("export.slides_lead"), small=True)
    yield Control(
        "slider",
        "slides",
        translate("export.frames"),
        frames,
        partial(change, Dialog.slides),
        bounds=(1, count),
    )
    yield (paragraph(warning, "warning") for warning in slide_warnings(moment.whole, translate))
    yield Download(
        translate("export.formats.slides"), "slides.pdf", partial(slides_pdf, moment, translate, *frames)
    )
