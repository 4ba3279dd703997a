"""The Grow page the usual way: a rerun for each step. It is tuned, with a fragment and everything made beforehand."""

import graphviz
import plotly.graph_objects as go
import streamlit as st

import dtviz
from dtviz.tables.bundled import BUNDLED

STEPS = 40


@st.cache_resource
def pictures() -> list[tuple[str, go.Figure, go.Figure]]:
    """For each step: the tree, a node's curve and the rows. All three carry the step's number."""
    frame = dtviz.read_table(BUNDLED["breast_cancer"].path).frame
    target = frame.columns[-1]
    trace = dtviz.grow(frame, target)
    nodes, tree = trace.to_dict()["nodes"], graphviz.Digraph(node_attr={"shape": "box"})
    for node in nodes:
        question = node["split"]["feature"] if node["split"] else node["prediction"]
        tree.node(str(node["id"]), rf"{question}\n{node['value']}\nGini {node['impurity']:.3f}")
        tree.edges((str(node["id"]), str(child)) for child in node["children"])
    splits = [node for node in nodes if node["split"]]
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
        tree.graph_attr["label"], layout = title, {"title": title, "template": "none"}
        made.append((tree.source, go.Figure(curve, layout), go.Figure(rows, layout)))
    return made


@st.fragment
def player() -> None:
    st.session_state["step"] = st.session_state.get("step", 0) + st.button("Next", shortcut="Right")
    dot, curve, rows = pictures()[st.session_state["step"]]
    left, middle, right = st.columns(3)
    left.graphviz_chart(dot)
    middle.plotly_chart(curve, key="curve", theme=None, config={"staticPlot": True})
    right.plotly_chart(rows, key="rows", theme=None, config={"staticPlot": True})


st.set_page_config(layout="wide")
player()
