"""The penguins' tree grows too far. Then it is stopped early, and then cut back."""

from dataclasses import replace

import numpy as np

from dtviz.engine import Dataset, Tree, links, prune, pruning_path
from dtviz.evaluation.crossval import validate_alphas
from dtviz.evaluation.holdout import make_folds
from dtviz.evaluation.metrics import loss, worst_rows
from dtviz.story import Line, over, tex
from dtviz.story.alphas import alpha_text, step_text
from dtviz.text import Translator
from dtviz.topics.learn.chapters.meeting import penguin_drawing
from dtviz.topics.learn.diagrams import Drawing
from dtviz.topics.learn.examples import BILL, FLIPPER, FOLDS, PENGUINS, SEED, down_to, first_cuts, penguins
from dtviz.topics.learn.parts import Cell, Plot, Sheet
from dtviz.topics.learn.planes import Plane, Span, cut_penguins, numbered, penguin_plane
from dtviz.topics.learn.screen import Screen, View, highlight, pick, sheet

PRUNE = ("prune", PENGUINS)
# The alphas to cross-validate.
ALPHAS = (0, 0.011, 0.05, 0.25, 0.5)


def _score(tree: Tree, data: Dataset, translate: Translator) -> str:
    return translate.percent(1 - loss(tree, data))


def _small(translate: Translator) -> Drawing:
    return replace(penguin_drawing(translate), holds="", small=True)


def overfitting(translate: Translator) -> list[Screen]:
    (full, unseen), short = penguins(), first_cuts(2)
    data, classes = full.data, full.data.classes or ()
    plane, strays = cut_penguins(full, translate), worst_rows(short, data)
    for row in strays:
        plane.ring(data.columns[FLIPPER][row], data.columns[BILL][row])

    def tried(tree: Tree, rows: Dataset) -> Plot:
        key = "learn.unseen.new" if rows is unseen else "learn.unseen.own"
        title = translate(key, leaves=tree.leaves, score=_score(tree, rows, translate))
        plane = penguin_plane(translate, title)
        plane.boxes(tree)
        plane.scatter(rows, worst_rows(tree, rows))
        return plane.plot

    pair = (short, full)
    facts = {"rows": len(data), "new": len(unseen), "strays": len(strays)}
    facts |= {"few": short.leaves, "all": full.leaves, "blank": int(np.isnan(unseen.columns[BILL]).sum())}
    sizes = [translate("units.leaves", count=tree.leaves) for tree in pair]
    answer = pick(sizes, int(np.argmin([loss(tree, unseen) for tree in pair])))
    tested = [View([tried(tree, rows) for tree in pair]) for rows in (data, unseen)]
    depths = [_at_depth(depth, translate) for depth in range(1, full.depth + 1)]
    return [
        Screen("overfit", [View([plane.plot, _small(translate).of(full)])], facts, classes, PRUNE),
        Screen("unseen", tested, facts, classes, answer=answer),
        Screen("early", depths, legend=classes, tool=("prune", PENGUINS | {"method": "early"})),
    ]


def _at_depth(depth: int, translate: Translator) -> View:
    full, unseen = penguins()
    trees, depths = [down_to(full, one) for one in range(1, depth + 1)], range(1, full.depth + 1)
    ticks = {share: translate.percent(share) for share in (0.7, 0.8, 0.9, 1)}
    across = Span("max_depth", 0.6, full.depth + 0.5, numbered(depths, translate))
    chart = Plane(across, Span(translate("learn.right_axis"), 0.7, 1.04, ticks))
    for rows, tone, side in ((full.data, "plain", "above"), (unseen, "highlight", "below")):
        points = [(at, 1 - loss(tree, rows)) for at, tree in enumerate(trees, 1)]
        chart.line(tone, *points)
        chart.ring(*points[-1])
        name = translate("learn.early.new" if rows is unseen else "learn.early.own")
        chart.label(*points[-1], name, f"{side}-{'right' if depth <= 2 else 'left'}", tone)
    tree = trees[-1]
    own, new = (_score(tree, rows, translate) for rows in (full.data, unseen))
    remark = translate("learn.early.remark", depth=depth, leaves=tree.leaves, own=own, new=new)
    return View([cut_penguins(tree, translate).plot, chart.plot], stop=str(depth), remark=remark)


def _with_alphas(tree: Tree, translate: Translator) -> Drawing:
    worth = {link.node: alpha_text(link.alpha, translate) for link in links(tree)}
    return replace(_small(translate), note=lambda node: worth.get(node.id, ""))


def post_pruning(translate: Translator) -> list[Screen]:
    full = penguins()[0]
    path = pruning_path(full)

    def at_alpha(at: int) -> View:
        tree, alpha = prune(full, path[at].alpha), step_text(path, at, translate)
        picture = _with_alphas(tree, translate).of(tree, [tree.node(one) for one in path[at].cut], full)
        remark = translate("learn.price.remark", alpha=alpha, count=tree.leaves)
        return View([cut_penguins(tree, translate).plot, picture], stop=alpha, remark=remark)

    return [
        _weakest(full, translate),
        Screen("price", list(map(at_alpha, range(1, len(path)))), legend=full.data.classes or (), tool=PRUNE),
        Screen("alpha", [View([_folds(translate)])], {"folds": FOLDS, "rows": len(full.data)}, tool=PRUNE),
        _best_alpha(translate),
    ]


def _weakest(tree: Tree, translate: Translator) -> Screen:
    ranked, drawing = links(tree), _with_alphas(tree, translate)
    weakest, offered = ranked[0], sorted(link.node for link in (ranked[0], ranked[2], ranked[-1]))
    top, saved = tree.path(weakest.node), weakest.cost - weakest.branch_cost
    branch = [node for node in tree.nodes if tree.path(node.id)[: len(top)] == top]
    per_leaf = over(tex(translate.number(saved, 4)), weakest.leaves - 1)
    alpha = tex(alpha_text(weakest.alpha, translate))
    worth = Line(translate("learn.weakest.worth"), (per_leaf, rf"\approx {alpha}"))
    views = [View([drawing.of(tree)]), View([drawing.of(tree, branch)], [worth])]
    facts = {"saved": translate.number(saved, 4), "extra": weakest.leaves - 1}
    answer = pick([drawing.question(tree, tree.node(node)) for node in offered], offered.index(weakest.node))
    return Screen("weakest", views, facts, tree.data.classes or (), PRUNE, answer)


def _folds(translate: Translator) -> Sheet:
    def part(checks: bool) -> Cell:
        key, tone = ("check", "highlight") if checks else ("grow", "")
        return {"text": translate(f"learn.alpha.{key}"), "tone": tone}

    numbers = range(1, FOLDS + 1)
    rows: list[list[str | Cell]] = [
        [translate("learn.alpha.round", number=turn), *(part(one == turn) for one in numbers)]
        for turn in numbers
    ]
    return sheet("folds", ["", *(translate("learn.alpha.part", number=one) for one in numbers)], rows)


def _best_alpha(translate: Translator) -> Screen:
    full, unseen = penguins()
    checked = validate_alphas(full.data, full.options, ALPHAS, make_folds(full.data, FOLDS, SEED))
    trees, best = [prune(full, alpha) for alpha in ALPHAS], checked.best
    names = [*map(translate.number, ALPHAS)]
    rows = [
        [name, str(tree.leaves), _score(tree, full.data, translate), translate.percent(1 - lost)]
        for name, tree, lost in zip(names, trees, checked.mean, strict=True)
    ]
    head = translate("learn.best.head").split("|")
    solved = [highlight(row, at == best) for at, row in enumerate(rows)]
    views = [View([sheet("ranking", head, rows)]), View([sheet("ranking", head, solved)])]
    facts = {"leaves": trees[best].leaves, "tested": _score(trees[best], unseen, translate)}
    tool = ("prune", PENGUINS | {"alpha": str(ALPHAS[best])})
    return Screen("best", views, facts, tool=tool, answer=pick(names, best))
