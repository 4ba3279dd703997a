"""Two trees at a time: under two settings, by two algorithms, beside scikit-learn's, and on resampled rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from dtviz.engine import ALGORITHMS, CRITERIA, Dataset, Tree
from dtviz.evaluation.holdout import written_out
from dtviz.evaluation.resampling import resampled
from dtviz.evaluation.versus import fit_sklearn
from dtviz.export.snapshot import Snapshot
from dtviz.session.best import best_to, greedy_to
from dtviz.session.cache import TREES
from dtviz.session.controls import control, labels, number_box
from dtviz.session.elements import (
    Box,
    Button,
    Code,
    Content,
    Control,
    Download,
    Status,
    Subject,
    Unused,
    heading,
    paragraph,
    row,
)
from dtviz.session.events import change, change_all, open_dialog
from dtviz.session.heavy import heavy
from dtviz.session.links import open_example
from dtviz.session.player import player
from dtviz.session.results import KeyedTree, Results, grow, tree_bytes
from dtviz.session.settings import Setting
from dtviz.session.state import Event, Window
from dtviz.session.study import COURSE_IRIS, GROWTH, Study
from dtviz.story.board import HALF_NODES, depth_that_fits
from dtviz.story.parts import Board
from dtviz.topics.compare.algorithms import between_algorithms
from dtviz.topics.compare.best import from_best_tree
from dtviz.topics.compare.board import difference_board, resample_board
from dtviz.topics.compare.code import HeldOut, sklearn_code
from dtviz.topics.compare.differences import between_settings, from_sklearn_tree
from dtviz.topics.compare.parameters import Parameters

SIDES: tuple[tuple[Setting[Any], ...], ...] = (
    (Parameters.left, Parameters.left_categorical, Parameters.left_depth),
    (Parameters.right, Parameters.right_categorical, Parameters.right_depth),
)
USUAL_PAIR = ("cart", "c4.5", "rpart")
# Only the top of a tree is drawn here, so comparing a far larger one would be a long wait for little.
MAX_NODES = 10_000
# Up to this many different rows, the best tree is first sought at any depth; up to this many cells, at depth 3.
FEW_ROWS, FEW_CELLS = 32, 1000


def two_settings(results: Results, tabs: Control) -> Iterator[Content]:
    state, translate, classes = results.state, results.translate, results.task == "classification"
    has_categories = any(feature.categories for feature in results.training.data.features)
    depths = {depth: translate("compare.depth", depth=depth) for depth in range(1, 11)}
    menus, sides = list[Content](), []
    for criterion, categorical, depth in SIDES:
        menu = partial(control, state, kind="menu", width=220)
        how = (
            menu(criterion, options=labels(translate, "criterion", criterion.options))
            if classes
            else Unused(criterion)
        )
        way = state[categorical] or results.options.categorical
        groups = menu(categorical, value=way, options=labels(translate, "categorical", categorical.options))
        deepest = state[depth] or (3 if classes else 2)
        deep = menu(depth, value=deepest, options=depths)
        menus.append(Box(how, groups if has_categories else None, deep, width=220))
        options = replace(results.options, categorical=way, max_depth=deepest)
        sides.append(replace(options, criterion=CRITERIA[state[criterion]]) if classes else options)
    choose = Box(row(menus, align="top", gap="small"), kind="popover", label=translate("compare.choose"))
    yield row(tabs, choose, key="views")
    pair = [grow(results.training, options) for options in sides]
    yield _as_grown(results)
    titles = [translate(f"criterion.{one.criterion}.name") for one in sides]
    if titles[0] == titles[1] and sides[0].max_depth != sides[1].max_depth:
        titles = [translate("compare.depth", depth=one.max_depth) for one in sides]
    else:
        for at, one in enumerate(pair):
            if any(node.stop == "max_depth" for node in one.tree.nodes):
                titles[at] += f", {translate('line.depth', depth=sides[at].max_depth)}"
    if has_categories and any(one.categorical != results.options.categorical for one in sides):
        ways = labels(translate, "categorical", Parameters.left_categorical.options)
        titles = [f"{title} · {ways[one.categorical]}" for title, one in zip(titles, sides, strict=True)]
    yield _pair(results, pair, titles, between_settings)


def two_algorithms(results: Results, tabs: Control) -> Iterator[Content]:
    """Each with its own defaults, on the study's rows. The options that only one algorithm has are the study's."""
    state, translate = results.state, results.translate
    offered = {
        name: translate(f"{one.section}.name")
        for name, one in ALGORITHMS.items()
        if name and results.task in one.tasks
    }
    names, settings = list[str](), (Parameters.left_algorithm, Parameters.right_algorithm)
    for setting in settings:
        usual = [name for name in (results.algorithm.name, *USUAL_PAIR) if name not in names]
        names.append(next(name for name in (state[setting], *usual) if name and name in offered))

    def choose(side: int, name: str) -> Event:
        """The other side stays as it is shown. If it has that algorithm, the two change places."""
        other = names[side] if name == names[1 - side] else names[1 - side]
        return change_all({settings[side]: name, settings[1 - side]: other})

    menus: list[Content] = [
        [
            control(
                state,
                setting,
                "menu",
                names[at],
                offered,
                on_change=partial(choose, at),
                show_label=False,
                width=130,
            ),
            None if state[setting] in offered else Unused(setting),
        ]
        for at, setting in enumerate(settings)
    ]
    yield row(tabs, row(menus, key="picker", width="content"), key="views")
    own = [GROWTH[option] for name in names for option in ALGORITHMS[name].own_options]
    if (
        state.study.only("growth")
        .among([*GROWTH.values(), Study.criterion, Study.max_depth])
        .excluding([*own, GROWTH["algorithm"]])
        .to_link()
    ):
        yield Status(translate("compare.own_settings"))
    yield _as_grown(results)
    sides = [
        Results(replace(state, study=state.study.changed(GROWTH["algorithm"], name) | state.study.among(own)))
        for name in names
    ]
    # Both read the table alike, so that a class has one colour in both. Only ID3 takes codes for categories.
    reader = max(sides, key=lambda side: side.algorithm.declared_categories)
    coded = any(side.codes for side in sides)
    asked = [((side if coded else reader).training, side.asked_options) for side in sides]
    pair = [grow(rows, options) for rows, options in asked]
    if (nodes := max(len(one.self_pruned().tree.nodes) for one in pair)) > MAX_NODES:
        large = (one.tree for one in pair if len(one.tree.nodes) > HALF_NODES)
        depth = max(1, min(depth_that_fits(tree, HALF_NODES) for tree in large))
        yield Status(translate("compare.only_to_depth", count=nodes, depth=depth))
        pair = [grow(rows, options.having("max_depth", depth)) for rows, options in asked]
    yield _pair(reader, pair, [offered[name] for name in names], between_algorithms, own)


def beside_best(results: Results, tabs: Control) -> Iterator[Content]:
    translate, setting = results.translate, Parameters.best_depth
    chosen = results[setting] or _usual_depth(results)
    depth = None if chosen == "none" else int(chosen)
    depths = {one: translate("compare.depth", depth=one) for one in setting.options}
    depths["none"] = translate("best.any_depth")
    menu = control(results.state, setting, "menu", chosen, depths, show_label=False, width=160)
    yield row(tabs, row(menu, key="picker", width="content"), key="views")
    if not isinstance(best := best_to(results, depth), Tree):
        yield paragraph(translate.message(best), "warning")
        if fits := min(10, cast(int, best.values.get("depth", 0))):
            yield Button(translate("best.to_depth", depth=fits), change(setting, str(fits)), "primary")
        return
    greedy, study = greedy_to(results, depth), results.study
    by_hand = study.choices or study.use_built
    if (
        by_hand
        or results.tree is not results.whole.tree
        or best.options != results.options.having("max_depth", depth)
    ):
        yield Status(translate("best.rules"))
    titles = [translate("best.greedy"), translate("best.best")]
    yield _pair(results, [greedy, KeyedTree(("best", greedy.key), best)], titles, from_best_tree)


def _as_grown(results: Results) -> Content:
    """A word, if the study's tree was built, steered or pruned by the visitor."""
    changed = results.study.use_built or results.study.choices or results.is_pruned
    return Status(results.translate("compare.plain")) if changed else None


def _usual_depth(results: Results) -> str:
    data, asked = results.training.data, str(results.study.max_depth)
    if asked in Parameters.best_depth.options:
        return asked
    yes_or_no = len(data.features) <= 7 and all(len(one.distinct_values) <= 2 for one in data.features)
    if len(data) <= FEW_ROWS or yes_or_no:
        return "none"
    return "3" if len(data) * len(data.features) <= FEW_CELLS else "2"


def _pair(
    results: Results,
    pair: list[KeyedTree],
    titles: list[str],
    between: Callable[..., Any],
    uses: Sequence[Setting[Any]] = (),
) -> Content:
    translate, test = results.translate, results.holdout.test
    left, right = (one.self_pruned().tree for one in pair)

    def board() -> Board:
        return difference_board([left, right], titles, between(left, right, translate), [test] * 2, translate)

    series = (between.__name__, pair[0].key, pair[1].key, results.held_key)
    return _subject(results, titles, [one.tree for one in pair], uses), player(results.state, series, board)


def _subject(
    results: Results, titles: list[str], trees: list[Tree], uses: Sequence[Setting[Any]] = ()
) -> Subject:
    """The two trees, as they grew, for the Download dialog."""
    sides = [
        results.translate(f"compare.{side}_tree", title=title)
        for side, title in zip(("left", "right"), titles, strict=True)
    ]
    moments = [replace(results.moment.uncut, whole=tree) for tree in trees]
    return Subject(trees=dict(zip(sides, moments, strict=True)), uses=uses)


def beside_sklearn(results: Results) -> Iterator[Content]:
    """It has no algorithm's own rules, and its limits count lines, so counts are written out."""
    state, translate, options, seed = (
        results.state,
        results.translate,
        results.options,
        results[Parameters.random_state],
    )
    if results.algorithm.scores_known_rows:
        yield Status(
            translate("compare.usual_rules", algorithm=translate(f"{results.algorithm.section}.name"))
        )
        options = replace(options, algorithm=ALGORITHMS[None])
    else:
        yield plain_tree(results)[1]
    heavy()
    ours = grow(results.training.written_out(), options)
    if any(feature.unit.dates for feature in ours.tree.data.features):
        yield Status(translate("versus.dates"))
    yield row(
        Box(paragraph(f"{translate('setting.random_state')} ="), width="content"),
        number_box(state, Parameters.random_state, show_label=False, width=140),
        Button(
            translate("versus.course"),
            open_example("compare", {**COURSE_IRIS, "view": "sklearn", "random_state": "20"}),
        ),
        Button(translate("versus.code"), open_dialog("code")),
    )
    if state[Window.dialog] == "code":
        yield Box(_code(results, ours.tree), kind="dialog", label=translate("versus.code"), width="content")
    if refusal := _too_large(results, ours.tree):
        yield refusal
        return
    series, titles = (
        ("sklearn", ours.key, seed),
        [translate("versus.ours"), translate("versus.theirs", seed=seed)],
    )
    theirs = TREES.get(
        series,
        lambda: fit_sklearn(ours.tree, _rows_for_code(results)[0], seed),
        lambda _: tree_bytes(ours.tree),
    )
    trees = [ours.tree, theirs.tree]
    yield _subject(results, titles, trees)
    yield player(
        state,
        series,
        lambda: difference_board(
            trees, titles, from_sklearn_tree(ours.tree, theirs, translate), [], translate
        ),
    )


def resamples(results: Results) -> Iterator[Content]:
    (plain, about), seed = plain_tree(results), results.study.seed
    heavy()
    yield about
    if refusal := _too_large(results, plain.tree):
        yield refusal
        return
    translate, key = results.translate, ("resample", plain.key, seed)
    others = TREES.get(key, partial(resampled, plain.tree, seed), lambda trees: sum(map(tree_bytes, trees)))
    step = results[Parameters.step] or ""
    number = min(max(int(step), 1), len(others)) if step.isdecimal() and len(step) < 9 else 1
    titles = [translate("resample.original"), translate("resample.title", number=number)]
    yield _subject(results, titles, [plain.tree, others[number - 1]])
    yield player(results.state, key, partial(resample_board, plain.tree, others, translate))


def plain_tree(results: Results) -> tuple[KeyedTree, Content]:
    """What the algorithm grows by itself, which is all that others can be compared with.

    If the study's tree is another, the elements say so.
    """
    whole, sentence = grow(results.training, results.options), results.translate("compare.plain")
    if whole.key == results.whole.key and not results.is_pruned:
        return whole.self_pruned(), None
    return whole.self_pruned(), (
        Status(sentence),
        Subject(trees={sentence: Snapshot(whole.tree, test=results.holdout.test)}),
    )


def _too_large(results: Results, tree: Tree) -> Content:
    """None, or a refusal that comes with a depth that can be drawn."""
    translate = results.translate
    if len(tree.nodes) <= MAX_NODES:
        return None
    depth = max(1, depth_that_fits(tree, HALF_NODES))
    button = Button(translate("compare.to_depth", depth=depth), change(Study.max_depth, depth), "primary")
    return paragraph(translate("compare.too_large", count=len(tree.nodes), most=MAX_NODES), "warning"), button


def _rows_for_code(results: Results) -> tuple[Dataset, HeldOut]:
    """Where `train_test_split` picks the very same rows, the code calls it. Otherwise it lists both parts."""
    study, held = results.study, results.holdout
    if held.test and study.held_from == "share" and results.validation is held and not results.weights:
        return results.all_rows.data, (results.test_share, study.seed, study.stratify and not held.reason)
    return written_out(results.training.data), held.test and written_out(held.test)


def _code(results: Results, tree: Tree) -> Iterator[Content]:
    translate, (data, held_out) = results.translate, _rows_for_code(results)
    comment = translate("versus.dates") if any(feature.unit.dates for feature in data.features) else ""
    code = sklearn_code(data, tree.options, results[Parameters.random_state], held_out, comment)
    yield paragraph(translate("versus.code_lead"))
    for cell in code.cells:
        yield heading(translate.message(cell.title), small=True)
        yield Code(cell.code, height=150) if cell.holds_rows else Code(cell.code, "python")
    yield row(Download(translate.message(file.label), file.name, file.content) for file in code.files)
    yield paragraph(translate("versus.replay"), "quiet")
