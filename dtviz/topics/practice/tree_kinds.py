"""Exercises about a whole tree. A maker returns None for a table that would make a poor one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from dtviz.engine import Tree, grow_small, links
from dtviz.engine.split import UNSEEN
from dtviz.evaluation.reduced_error import reduce_errors
from dtviz.story import MAX_GROUPED, Grid, Narrator, NodeQuestions, Step, Wording, key_text, path_name, pick
from dtviz.story.alphas import branch_name, link_working
from dtviz.story.answers import Amount, Cut, Pick, Question
from dtviz.story.board import depth_that_fits
from dtviz.story.conditions import blanks
from dtviz.story.following import Row, cell_text, decision_path, table_row
from dtviz.topics.practice.exercise import Exercise, Setup
from dtviz.topics.practice.kinds import is_clear

STOPS = ("pure", "max_depth", "min_samples_split", "min_samples_leaf")
MAX_NODES = 13
# A whole table's tree is grown by hand down to the depth at which it has this many.
MAX_GROWN = 17


def grow_it(setup: Setup) -> Exercise | None:
    tree, translate = setup.tree(), setup.translate
    depth = depth_that_fits(tree, MAX_GROWN if setup.drawn.whole else 3 + 3 * setup.level)
    limit = translate("exercise.tree.depth", depth=depth) if depth < tree.depth else ""
    if depth < (2 if setup.can_redraw else 1) or (limit and setup.can_redraw and not setup.drawn.out_of):
        return None
    tree = setup.tree(max_depth=depth) if limit else tree
    questions, solution = list[Question](), list[Step]()
    for node in (node for node in tree.nodes if node.samples):
        root = NodeQuestions(tree, translate, node)
        narrator, scores = Narrator(tree, node, root.wording), [rival.score for rival in node.rivals]
        if setup.can_redraw and len(scores) > 1 and not (node.ties or is_clear(scores)):
            return None
        questions += (asked := _decide(root))
        caption = narrator.split() if node.split else narrator.leaf()
        tie = "".join(f" {translate('ask.node.tie', choices=one.key)}" for one in asked if _ties(one))
        solution.append(f"{_rows_of(root)}. {caption.headline}. {caption.detail}{tie}")
        solution += [root.ranked(list(node.rivals))] if node.split else []
    limit += "" if tree.options.algorithm.needs_gain else f" {translate('rules_of.zero_gain')}"
    return replace(setup.exercise("tree", tree, questions, solution, limit=limit), stepwise=True)


def _ties(question: Question) -> bool:
    answer = question.answer
    return (
        len(answer.right if isinstance(answer, Pick) else answer.ranges if isinstance(answer, Cut) else ())
        > 1
    )


def _rows_of(root: NodeQuestions) -> str:
    """A node by its rows, which hold even if the student broke a tie another way."""
    rows = [str(number) for number in np.sort(root.tree.data.row_numbers[root.node.rows]) + 1]
    key = "root" if root.node.parent is None else "rows"
    return root.translate(f"ask.node.{key}", count=len(rows), rows=", ".join(rows))


def _decide(root: NodeQuestions) -> list[Question]:
    translate, node, wording, data = root.translate, root.node, root.wording, root.tree.data
    options = [translate("ask.node.split", feature=wording.name(at)) for at in range(len(data.features))]
    options += [translate("ask.node.leaf", label=wording.label(label)) for label in data.classes or ()]
    if node.split:
        right = frozenset(rival.feature for rival in node.rivals if root.is_best(rival))
    else:
        highest = max(node.votes) - 1e-9
        right = frozenset(len(data.features) + k for k, n in enumerate(node.votes) if n > highest)
    asked = [pick(translate("ask.node.what", node=_rows_of(root)), options, right, translate)]
    if split := node.split:
        asked[0] = replace(asked[0], answer=Pick(tuple(options), right, followed=split.feature))
        if split.threshold is not None and not wording.is_flag(split.feature):
            asked.append(root.best_threshold(split.feature))
        elif root.tree.options.categorical == "binary" and 2 < sum(map(len, split.groups)) <= MAX_GROUPED:
            asked.append(root.best_grouping(split.feature))
    return asked


def validation(setup: Setup) -> Exercise | None:
    """The table's last rows judge a tree that grew on the others."""
    translate, data, held = setup.translate, setup.data, setup.drawn.held
    if not 0 < held < len(data) - 2:
        return None
    rows = np.arange(len(data))
    grown, validation_rows = data.take(rows[:-held]), data.take(rows[-held:])
    tree = grow_small(grown, setup.options)
    tree = grow_small(grown, replace(setup.options, max_depth=depth_that_fits(tree, MAX_NODES)))
    verdicts, wording = reduce_errors(tree, validation_rows), Wording(data, translate)
    names = [branch_name(tree.node(verdict.node), wording) for verdict in verdicts]
    varied = len({verdict.cut for verdict in verdicts if verdict.rows}) > 1
    shared = tree.options.algorithm.missing_values == "fractional" and bool(data.with_blanks)
    if not verdicts or shared or (setup.can_redraw and not (drawable(tree) and varied)):
        return None

    def amount(key: str, value: float) -> Question:
        answer = Amount(value if value % 1 else int(value), exact=True)
        return Question(translate(f"ask.{key}"), answer, translate.weight(value))

    options = (translate("ask.keep"), translate("ask.cut"))
    places = [_place(tree, v.node, wording) for v in verdicts]
    first = verdicts[0]
    questions = [amount("wrong_before", first.error + (first.as_branch - first.as_leaf if first.cut else 0))]
    questions += [
        pick(translate("ask.trial", branch=name, place=place), options, [int(v.cut)], translate)
        for name, place, v in zip(names, places, verdicts, strict=True)
    ]
    questions += [amount("wrong_after", verdicts[-1].error), amount("leaves", verdicts[-1].leaves)]
    header = [translate(f"solution.{k}") for k in ("branch", "reach", "as_branch", "as_leaf", "verdict")]
    lines = [
        [f"{name} ({place})", *map(translate.weight, (v.rows, v.as_branch, v.as_leaf)), options[v.cut]]
        for name, place, v in zip(names, places, verdicts, strict=True)
    ]
    listed = [table_row(validation_rows, at, wording) for at in range(held)]
    head = ["#", *map(wording.name, range(len(data.features))), wording.label(data.target_name)]
    given = Grid(head, [[str(at), *row.texts, row.actual_text] for at, row in enumerate(listed, 1)])
    if validation_rows.weights is not None:
        given.header.append(wording.label(validation_rows.weights_name or ""))
        for line, weight in zip(given.rows, validation_rows.weights.tolist(), strict=True):
            line.append(translate.weight(weight))
    made = setup.exercise("validation", tree, questions, [Grid(header, lines)], shows_tree=True)
    notes = (
        translate("exercise.validation.odd_row", row=at, way=way)
        for at, row in enumerate(listed, 1)
        if (way := " ".join(_off_the_branches(tree, row, wording)))
    )
    return replace(made, more=(translate("exercise.validation.rows"), given, *notes), page="")


def _off_the_branches(tree: Tree, row: Row, wording: Wording) -> Iterator[str]:
    """What becomes of a row at each node where no branch's label says so."""
    way = list(decision_path(tree, row, wording))
    for node, caption in way:
        if split := node.split:
            value = row.values[split.feature]
            if node is way[-1][0]:
                yield caption.remarks[0].text
            elif split.route(np.array([value]))[0] == UNSEEN or (
                np.isnan(value) and not blanks(tree, node, split.feature)
            ):
                yield f"{caption.headline}. {caption.detail}"


def _place(tree: Tree, node_id: int, wording: Wording) -> str:
    way = [wording.way_to(tree, node) for node in tree.down_to(node_id)[1:]]
    return wording.translate("ask.under", conditions=way) if way else wording.translate("ask.at_root")


def predict(setup: Setup) -> Exercise | None:
    tree, translate, rng = setup.tree(max_depth=setup.level + 1), setup.translate, setup.rng
    if not drawable(tree) or tree.depth < 2:
        return None
    wording = Wording(tree.data, translate)
    filled = [column[~np.isnan(column)] for column in tree.data.columns]
    values = [float(column[rng.below(len(column))]) if len(column) else np.nan for column in filled]
    if setup.level == 3 and (split := tree.nodes[0].split) and split.threshold is not None:
        values[split.feature] = split.threshold
    texts = [cell_text(wording, *cell) for cell in enumerate(values)]
    way = list(decision_path(tree, Row(values, texts), wording))
    if len(way) < 3 or way[-1][0].split:
        return None
    end, used = way[-1][0], tree.used_features
    if tree.data.classes:
        names, right = tuple(map(wording.label, tree.data.classes)), int(end.prediction)
    else:
        leaves = sorted((node for node in tree.nodes if not node.split), key=lambda leaf: leaf.prediction)
        names = tuple(dict.fromkeys(map(wording.prediction, leaves)))
        right = names.index(wording.prediction(end))
    row = [f"{wording.name(at)} = {text}" for at, text in enumerate(texts) if at in used or len(texts) < 6]
    question = pick(translate("ask.predict", row=row), names, [right], translate)
    rows = [[caption.headline, caption.detail] for _, caption in way]
    steps = Grid([translate("solution.step"), translate("solution.why")], rows)
    made = setup.exercise("predict", tree, [question], [steps], shows_tree=True)
    return replace(made, place={"node": path_name(tree.path(end.id))})


def stop(setup: Setup) -> Exercise | None:
    translate, rng, reasons = setup.translate, setup.rng, STOPS[: 4 if setup.level == 3 else 3]
    limits = {"max_depth": 2 + rng.below(2), "min_samples_split": 3 + rng.below(2 + setup.level // 3)}
    if setup.level == 3 or setup.options.min_samples_leaf > 1:
        limits["min_samples_leaf"] = max(2, setup.options.min_samples_leaf)
    tree, wanted = setup.tree(**limits), rng.pick(reasons)
    # By their first row, since the order of categories, and so of nodes, differs between languages.
    leaves = sorted((node for node in tree.nodes if node.stop == wanted), key=lambda node: node.rows.min())
    if not leaves or not drawable(tree) or (leaf := leaves[0]).parent is None:
        return None
    holds = {
        "pure": leaf.impurity == 0,
        "max_depth": leaf.depth >= limits["max_depth"],
        "min_samples_split": leaf.size < limits["min_samples_split"],
        "min_samples_leaf": leaf.size < 2 * tree.options.min_samples_leaf > 2,
    }
    if any(held for reason, held in holds.items() if reason != wanted):
        return None
    options = tuple(translate(f"ask.stops.{reason}") for reason in reasons)
    question = pick(translate("ask.stop"), options, [reasons.index(wanted)], translate)
    narrator = Narrator(tree, leaf, Wording(tree.data, translate))
    checks = [[text, translate("player.yes" if held else "player.no")] for text, held in narrator.checks()]
    grid = Grid([translate("player.checks"), ""], checks, frozenset([len(checks) - 1]))
    settings = [f"{name} = {value}" for name, value in limits.items()]
    solution: list[Step] = [grid, narrator.leaf().detail]
    made = setup.exercise("stop", tree, [question], solution, shows_tree=True, limits=settings)
    return replace(made, marked=leaf.id, place={"node": path_name(tree.path(leaf.id))})


def alpha(setup: Setup) -> Exercise | None:
    tree, translate = setup.tree(max_depth=setup.level + 1), setup.translate
    wording, found = Wording(tree.data, translate), links(tree)
    alphas = [link.alpha for link in found]
    if not drawable(tree) or len(found) < 2 or alphas[0] < 0.01 or not is_clear([-a for a in alphas], 0.003):
        return None
    weakest, listed = found[0], sorted(found, key=lambda link: link.node)
    names = tuple(branch_name(tree.node(link.node), wording) for link in listed)
    if len(set(names)) < len(names):
        return None
    right = frozenset(at for at, link in enumerate(listed) if link.alpha - weakest.alpha < 1e-10)
    saved, top = weakest.alpha * (weakest.leaves - 1), tree.node(weakest.node)
    no_share = weakest.alpha * tree.data.weight / top.weight
    mistakes = {"all_leaves": saved / weakest.leaves, "no_share": no_share}
    mistakes["next_link"] = alphas[len(right)]
    questions = [
        pick(translate("ask.weakest"), names, right, translate, strongest=listed.index(found[-1])),
        Question(translate("ask.alpha"), Amount(weakest.alpha, mistakes), key_text(weakest.alpha, translate)),
    ]
    text = partial(key_text, translate=translate)
    rows = [
        [name, text(link.cost), text(link.branch_cost), str(link.leaves), text(link.alpha)]
        for name, link in zip(names, listed, strict=True)
    ]
    header = [*map(translate, ("solution.branch", "prune.as_leaf", "prune.as_branch", "summary.leaves")), "α"]
    working = link_working(tree, weakest, translate)
    solution: list[Step] = [Grid(header, rows, right), *working.details, *working.lines]
    made = setup.exercise("alpha", tree, questions, solution, shows_tree=True)
    return replace(made, page="prune", place={})


def drawable(tree: Tree) -> bool:
    """Small enough for a page, and with no leaf whose answer hangs on the order of the classes."""
    return len(tree.nodes) <= MAX_NODES and not any(node.tied for node in tree.nodes if not node.split)
