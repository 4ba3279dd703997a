"""An exercise as HTML, for the Practice page and for paper. page.css styles it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from markupsafe import Markup

from dtviz.engine import Node, Tree
from dtviz.evaluation.rule_tree import RuleTree
from dtviz.export.regions import Regions
from dtviz.story import Grid, Line, Step, Wording, class_counts, class_name, class_style, measure_name, tag
from dtviz.story.markup import DRAWING_STYLES
from dtviz.story.mathml import line_markup
from dtviz.story.rule_outline import rule_outline
from dtviz.text import Translator
from dtviz.topics.practice.exercise import Exercise

STYLES = "".join(path.read_text("utf-8") for path in (DRAWING_STYLES, Path(__file__).with_name("page.css")))
Typeset = Callable[[Line], Markup]
Draw = Callable[[Regions, Translator], Markup]


def given(
    exercise: Exercise, translate: Translator, typeset: Typeset = line_markup, draw: Draw = Regions.svg
) -> Markup:
    """What the student works from: the table or the tree, and anything more."""
    first = _figures(exercise.figures, translate, draw)
    if exercise.tree and exercise.shows_tree:
        first.append(small_tree(exercise.tree, translate, exercise.marked))
    elif exercise.tree and exercise.drawn:
        wording, (names, *lines) = Wording(exercise.tree.data, translate), exercise.drawn.lines()
        rows = [
            [str(n), *("?" if cell is None else wording.label(cell) for cell in line)]
            for n, line in enumerate(lines, 1)
        ]
        target = names.index(exercise.tree.data.target_name) + 1
        rows = [
            [tag("strong", cell) if at == target else cell for at, cell in enumerate(row)] for row in rows
        ]
        first.append(_grid(Grid(["#", *map(wording.label, names)], rows), "given"))
    return tag("div", *first, *(_step(step, typeset) for step in exercise.more), classes="solution")


def small_tree(tree: Tree, translate: Translator, marked: int | None = None) -> Markup:
    wording = Wording(tree.data, translate)
    legend = [tag("span", class_name(wording, at), " ") for at in range(len(tree.data.classes or ()))]
    drawing = tag("ul", _branch(tree, tree.nodes[0], "", marked, wording))
    return tag("div", drawing, tag("p", *legend), classes="small-tree", tabindex=0)


def solution(
    exercise: Exercise, translate: Translator, typeset: Typeset = line_markup, draw: Draw = Regions.svg
) -> Markup:
    grown = [small_tree(exercise.tree, translate)] if exercise.stepwise and exercise.tree else []
    grown += _figures(exercise.solved_figures, translate, draw)
    return tag("div", *grown, *(_step(step, typeset) for step in exercise.solution), classes="solution")


def _figures(figures: Sequence[RuleTree | Regions], translate: Translator, draw: Draw) -> list[Markup]:
    trees = [rule_outline(one) for one in figures if isinstance(one, RuleTree)]
    pictures = [draw(one, translate) for one in figures if isinstance(one, Regions)]
    return [*trees, tag("div", *pictures, classes="figures")] if pictures else trees


def _step(step: Step, typeset: Typeset) -> Markup:
    if isinstance(step, Line):
        return typeset(step)
    return _grid(step) if isinstance(step, Grid) else tag("p", step)


def _grid(grid: Grid, classes: str = "") -> Markup:
    head = tag("tr", *(tag("th", name, scope="col") if name else tag("td") for name in grid.header))
    rows = (
        tag("tr", *(tag("td", cell) for cell in row), classes="best" if at in grid.best else "")
        for at, row in enumerate(grid.rows)
    )
    table = tag("table", tag("thead", head), tag("tbody", *rows))
    return tag("div", table, classes=f"grid {classes}", tabindex=0)


def _branch(tree: Tree, node: Node, answer: str, marked: int | None, wording: Wording) -> Markup:
    title = wording.asked(node.split.feature) if node.split else wording.prediction(node)
    facts = tag("strong", title, " "), *(_mix(tree, node, wording) if tree.data.classes else ())
    pointer = tag("b", " ", wording.translate("practice.marked")) if node.id == marked else ""
    box = tag("div", *facts, pointer, classes="small-node marked" if pointer else "small-node")
    parts = [tag("em", answer), box] if answer else [box]
    if node.split:
        ways = zip(node.children, wording.answers_at(tree, node, node.split), strict=True)
        children = (_branch(tree, tree.node(child), way, marked, wording) for child, way in ways)
        parts.append(tag("ul", *children))
    return tag("li", *parts)


def _mix(tree: Tree, node: Node, wording: Wording) -> tuple[Markup, Markup]:
    """A node's count of each class, and its impurity."""
    counts: list[str] = []
    for at, count in enumerate(class_counts(node)):
        glyph = tag("span", class_style(at).glyph, style=f"color: {class_style(at).colour}")
        counts += [glyph, f"\u00a0{wording.translate.weight(count)} "]
    impurity = f"{measure_name(tree, wording.translate)} {wording.translate.rounded(node.impurity, 4)}"
    return tag("span", *counts), tag("small", impurity)
