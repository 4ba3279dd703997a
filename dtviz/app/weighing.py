"""Controls for the weights of rows and of classes."""

from functools import partial

import streamlit as st

from dtviz.app.labels import as_label
from dtviz.app.sources import hashed
from dtviz.app.study import Study
from dtviz.app.widgets import bound, controlled, distinct, option_label
from dtviz.app.work import Work
from dtviz.text import shorten

# With more classes, only a link or Python gives each a weight.
MAX_BOXES = 8


def weight_controls(work: Work) -> None:
    _rows(work)
    if work.everything.data.classes:
        _classes(work, [str(label) for label in work.everything.data.classes])


def _rows(work: Work) -> None:
    visit, translate, frame = work.visit, work.translate, work.table.frame
    taken = (work.target, work.held_column, *work.features * (len(work.features) == 1))
    numeric = [name for name in frame.columns if frame[name].dtype.kind in "if" and name not in taken]
    if not numeric:
        return
    names = {"": translate("option.weights.none")} | distinct({name: shorten(name) for name in numeric})

    def choose(name: str) -> None:
        visit.change(Study.weights, name or None)
        visit.change(Study.unweighted, not name and bool(work.table.weights))

    wiring = controlled(f"weights_{translate.language}", work.weights or "", choose)
    st.selectbox(
        translate("setting.weights"),
        list(names),
        0,
        names.__getitem__,
        help=translate("hint.weights"),
        **wiring,
    )


def _classes(work: Work, labels: list[str]) -> None:
    visit, translate, asked = work.visit, work.translate, work.study.class_weight
    own = dict.fromkeys(labels, 1.0) | (dict(asked) if isinstance(asked, tuple) else {})
    values = {"equal": None, "balanced": "balanced", "own": tuple(own.items())}
    shown = "own" if isinstance(asked, tuple) else asked or "equal"
    st.segmented_control(
        options=[name for name in values if name != "own" or len(labels) <= MAX_BOXES or shown == name],
        format_func=partial(option_label, translate, "class_weight"),
        required=True,
        **bound(visit, Study.class_weight, shown, values.__getitem__),
    )

    def weigh(label: str, weight: float | None) -> None:
        visit.change(Study.class_weight, tuple((own | {label: 1.0 if weight is None else weight}).items()))

    with st.container(horizontal=True, gap="xsmall"):
        for label in labels[:MAX_BOXES] * (shown == "own"):
            wiring = controlled(f"class_{hashed(label)}", own[label], partial(weigh, label))
            st.number_input(as_label(shorten(label, 12)), 0.0, None, None, 0.5, "%g", width=116, **wiring)
