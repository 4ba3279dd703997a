"""The Grow page the usual way: a rerun for each step. It is tuned, with a fragment and everything made beforehand."""

import plotly.graph_objects as go
import streamlit as st

import dtviz
from dtviz.export.picture import tree_dot
from dtviz.tables.bundled import BUNDLED
from dtviz.text import ENGLISH

STEPS = 40


@st.cache_resource
def pictures() -> list[tuple[str, go.Figure, go.Figure]]:
    """For each step: the tree, a node's curve and the rows. All three carry the step's number."""
    frame = dtviz.read_table(BUNDLED["breast_cancer"].path).frame
    target = frame.columns[-1]
    trace = dtviz.grow(frame, target)
    splits = [node for node in trace.to_dict()["nodes"] if node["split"]]
    made = []
    for step in range(STEPS):
        node, title = splits[step % len(splits)], f"step {step};"
        feature = node["split"]["feature"]
        found = trace.candidates(node["id"], feature)
        curve = go.Scatter(x=found["threshold"], y=found["impurity"])
        rows = [
            go.Scatter(x=part[feature], y=part.iloc[:, 0], mode="markers")
            for _, part in frame.groupby(target)
        ]
        dot = tree_dot(trace._tree, ENGLISH).rstrip().removesuffix("}") + f'label="{title}"}}'
        made.append((dot, go.Figure(curve, {"title": title}), go.Figure(rows, {"title": title})))
    return made


@st.fragment
def player() -> None:
    st.session_state["step"] = st.session_state.get("step", 0) + st.button("Next", shortcut="Right")
    dot, curve, rows = pictures()[st.session_state["step"]]
    left, middle, right = st.columns(3)
    left.graphviz_chart(dot)
    middle.plotly_chart(curve, key="curve")
    right.plotly_chart(rows, key="rows")


st.set_page_config(layout="wide")
player()
