"""A feature that is a number, and then a target that is one."""

import numpy as np

from dtviz.engine import Node, Tree
from dtviz.story import Line, NodeQuestions, signed, summed
from dtviz.story.answers import Amount
from dtviz.text import Translator
from dtviz.topics.learn.chapters.choosing import stump, weighted_gini, weighted_gini_line
from dtviz.topics.learn.diagrams import Drawing
from dtviz.topics.learn.examples import down_to, grown, rows_of
from dtviz.topics.learn.parts import Picture, Plot
from dtviz.topics.learn.planes import Plane, Span, numbered
from dtviz.topics.learn.screen import Screen, View, pick

# Where the students stand under the bars of Gini.
STUDENTS_AT = -0.1


def _hours(translate: Translator, low: int, high: int) -> Span:
    ticks = numbered(range(low, high + 1), translate)
    return Span(translate("learn.hours_axis"), low - 0.7, high + 0.7, ticks)


def thresholds(translate: Translator) -> list[Screen]:
    tree = grown(rows_of("study_pass"))
    data, splits = tree.data, NodeQuestions(tree, translate).thresholds()
    stumps, values = [stump(tree, split) for split in splits], [split.threshold or 0 for split in splits]
    names = [f"t = {translate.number(value)}" for value in values]
    best, legend = splits.index(tree.nodes[0].rivals[0]), translate("learn.passed").split("|")
    students = list(zip(data.columns[0], data.target.tolist(), strict=True))
    drawing = Drawing(translate, [translate("learn.hours")], "tokens", predicts=False)

    def gaps(chosen: int | None) -> Plot:
        plane = Plane(_hours(translate, 2, 8), Span("", -1, 1, {}))
        for at, value in enumerate(values):
            tone = "highlight" if at == chosen else "guide" if chosen is None else "passed"
            plane.cut(0, value, tone, translate.number(value))
        for hours, mark in students:
            plane.dot(hours, 0, mark)
        return plane.plot

    def tried(last: int) -> View:
        ticks = numbered((0, 0.2, 0.4), translate)
        plane = Plane(_hours(translate, 2, 8), Span(translate("learn.after"), 2 * STUDENTS_AT, 0.5, ticks))
        points = [(value, weighted_gini(one)) for value, one in zip(values, stumps, strict=True)][: last + 1]
        plane.line("cut", (plane.across.low, 0), (plane.across.high, 0))
        plane.line("guide", (values[last], plane.up.low), (values[last], 0))
        for at, (x, y) in enumerate(points):
            plane.line("highlight-bar" if at == last else "bar", (x, 0), (x, y))
            plane.label(x, y, translate.number(y, 3), tone="highlight" if at == last else "")
        for hours, mark in students:
            plane.dot(hours, STUDENTS_AT, mark)
        facts = {"t": values[last], "after": translate.fixed(points[-1][1]), "best": values[best]}
        key = "last" if last == len(values) - 1 else "pure" if last == best else "tried"
        pictures: list[Picture] = [plane.plot, drawing.with_gini().of(stumps[last])]
        remark = translate(f"learn.gaps.{key}", **facts)
        return View(pictures, [weighted_gini_line(stumps[last], translate)], names[last], remark)

    tool = ("grow", {"data": "study_pass", "node": "root", "phase": "search"})
    facts = {"rows": len(data), "best": values[best]}
    return [
        Screen("threshold", [View([gaps(None)]), View([gaps(best)])], facts, legend, tool, pick(names, best)),
        Screen("gaps", [tried(at) for at in range(len(values))], facts, legend, tool),
    ]


def regression(translate: Translator) -> list[Screen]:
    tree = down_to(grown(rows_of("study_grade", task="regression")), 1)
    asking, (root, left, right) = NodeQuestions(tree, translate), tree.nodes
    split, grades = root.rivals[0], tree.data.target

    def listed(node: Node) -> str:
        return translate("learn.grades", grades=", ".join(map(translate.number, grades[np.sort(node.rows)])))

    drawing = Drawing(translate, [translate("learn.hours")], note=listed)
    hidden = drawing.of(tree, [right])
    hidden["boxes"][-1]["title"] = "?"
    facts = {
        "rows": root.samples,
        "mean": root.prediction,
        "threshold": split.threshold,
        "hours": float(tree.data.columns[0][right.rows].mean()),
        "grades": grades[np.sort(right.rows)].tolist(),
        "before": asking.scale.impurity(root),
        "after": asking.scale.total(root.impurity - split.gain),
    }
    mean, error = asking.working.impurity().lines
    squares = (f"{signed(translate.number(grade - root.prediction))}^2" for grade in grades)
    error = Line("", (*summed(squares, "R = "), error.pieces[-1]))
    tool = ("grow", {"data": "study_grade"})
    asked = View([_errors(tree, [left], translate), hidden])
    both = _errors(tree, [left, right], translate)
    revealed = View([both, drawing.of(tree, [right])], asking.working.gain(split).lines)
    answer = Amount(right.prediction, {"sum_for_mean": right.prediction * right.samples})
    return [
        Screen("regression", [View([_errors(tree, [root], translate)], [mean, error])], facts, tool=tool),
        Screen("steps", [asked, revealed], facts, tool=tool, answer=answer),
    ]


def _errors(tree: Tree, nodes: list[Node], translate: Translator) -> Plot:
    """A plot of each node's mean, and of its rows' residuals."""
    up = Span(translate("learn.grade_axis"), 4.1, 10.7, numbered(range(5, 11), translate))
    plane = Plane(_hours(translate, 1, 7), up)
    hours, grades, threshold = tree.data.columns[0], tree.data.target, tree.nodes[0].rivals[0].threshold or 0
    low, high = plane.across.low, plane.across.high
    spans = dict(zip(tree.nodes, ((low, high), (low, threshold), (threshold, high)), strict=True))
    if tree.nodes[0] not in nodes:
        plane.cut(0, threshold, "guide", translate.number(threshold))
    for node in nodes:
        mean, (start, end) = node.prediction, spans[node]
        plane.line("highlight", (start, mean), (end, mean))
        for x, y in zip(hours[node.rows], grades[node.rows], strict=True):
            plane.line("error", (x, y), (x, mean))
            if node.parent is None:
                sign, side = ("+", "clear") if y > mean else ("", "clear-below")
                plane.label(x, y, sign + translate.number(y - mean), side, "error")
        text = translate("learn.mean_is", value=mean) if node.parent is None else translate.number(mean)
        plane.label(start, mean, text, "above-right", "highlight")
    for x, y in zip(hours, grades, strict=True):
        plane.dot(x, y, 0)
    return plane.plot
