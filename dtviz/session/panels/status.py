"""What the bar says of the study's tree, the same on every page."""

from collections.abc import Iterator
from contextlib import suppress

from dtviz.engine import Tree, is_allowed, would_stop
from dtviz.engine.options import Options, defaults_of
from dtviz.session.elements import Html
from dtviz.session.results import Results
from dtviz.session.sources import is_own
from dtviz.session.state import Shared
from dtviz.session.study import GROWTH
from dtviz.story.markup import tag
from dtviz.text import DtvizError, Translator, shorten


def study_line(results: Results, line: str, *, own: bool) -> Html:
    """`Iris flowers → species · 4 of 9 leaves · Gini`, with the full line for screen readers.

    A page's `own` line stands in for the study's tree. What does not fit is left off from the end.
    """
    translate, parts = results.translate, line.rstrip(".").split(" · ") if own else []
    table: list[str] = [tag("span", shorten(results.title, 24))]
    with suppress(DtvizError):
        table.append(f" → {shorten(results.target, 18)}")
        if line and not own:
            leaves, grown = results.tree.leaves, results.whole.tree.leaves
            # That a tree is pruned, or lacks some rows, is the least plain to see.
            parts = [translate("line.leaves_of", left=leaves, count=grown)] if leaves < grown else []
            size = [] if parts else [translate("units.leaves", count=leaves)]
            how, aside = [*_method(results)], [*_aside(results)]
            parts += [
                *(how + aside if results.study.use_built else aside + how),
                *size,
                *_limits(results, short=True),
            ]
    short = tag("span", tag("b", *table), *(tag("span", part) for part in parts), aria_hidden="true")
    return Html(tag("p", short, tag("span", line, classes="tree-line"), classes="study-line"))


def table_notes(results: Results, *, reader: bool) -> str:
    """What the tree does not use, or does another way. With `reader`, also what the file's reader decided."""
    with suppress(DtvizError):
        return " ".join(_notes(results, reader))
    return ""


def tree_line(results: Results) -> str:
    """`This tree: 4 leaves · Gini · grown on 112 rows (38 held out) · pruned from 9 at α = 0.02.`"""
    translate = results.translate
    parts = [
        translate("units.leaves", count=results.tree.leaves),
        *_method(results),
        *_rows(results),
        *_limits(results),
    ]
    return translate("line.tree", parts=" · ".join([*parts, *_pruning(results)]))


def rules_line(results: Results) -> str:
    """`Gini · grown on 112 rows (38 held out)`, for a page that may ask how large the tree is."""
    return " · ".join([*_method(results), *_rows(results), *_limits(results, short=True)])


def _method(results: Results) -> Iterator[str]:
    translate, algorithm, options = results.translate, results.algorithm, results.options
    usual = defaults_of(algorithm)
    if results.study.use_built:
        yield translate("line.by_hand")
        return
    if algorithm.name:
        yield translate(f"{algorithm.section}.name")
    if not algorithm.name or results.study.criterion == options.criterion.name != usual["criterion"]:
        yield translate(f"criterion.{options.criterion}.name")
    if algorithm.name and options.categorical != usual["categorical"]:
        yield translate(f"option.categorical.{options.categorical}")


def _aside(results: Results) -> Iterator[str]:
    if results.holdout.test:
        yield results.translate("line.held", count=results.holdout.test.size)
    if results.validation is not results.holdout and results.validation.test:
        yield results.translate("line.validation", count=results.validation.test.size)


def with_rows_aside(rows: str, results: Results) -> str:
    """`grown on 112 rows` as `grown on 112 rows (38 held out)`, if any are kept from the tree."""
    aside = ", ".join(_aside(results))
    return f"{rows} ({aside})" if aside else rows


def _rows(results: Results) -> Iterator[str]:
    translate, study, data = results.translate, results.study, results.tree.data
    rows = translate("line.sample" if results.sampled else "line.rows", count=data.size)
    yield with_rows_aside(rows, results)
    yield from weights(results)
    if study.choices and not study.use_built:
        yield translate("line.choices", count=len(study.choices))


def weights(results: Results) -> Iterator[str]:
    """`weighted by Size`, and how the classes are weighted."""
    if results.weights:
        key = "line.weights" if results.training.data.weighs_rows else "line.counts"
        yield results.translate(key, name=shorten(results.weights, 20))
    if asked := results.study.class_weight:
        yield results.translate("line.balanced" if asked == "balanced" else "line.class_weights")


def _limits(results: Results, *, short: bool = False) -> list[str]:
    translate, whole = results.translate, results.whole.tree
    limits = [*other_limits(whole.options, translate)]
    if any(node.stop == "max_depth" for node in whole.nodes):
        readable = results.readable_depth and not (short or (results.study.use_built and results.challenge))
        limits.insert(
            0, translate("line.readable" if readable else "line.depth", depth=whole.options.max_depth)
        )
    return [] if limits and _breaks_a_limit(whole) else limits


def _breaks_a_limit(tree: Tree) -> bool:
    """Splits that are chosen by hand can."""
    return tree.leaves > (tree.options.max_leaf_nodes or tree.leaves) or any(
        would_stop(tree, node) or not is_allowed(tree, node, node.split)
        for node in tree.nodes
        if node.chosen and node.split
    )


def other_limits(options: Options, translate: Translator) -> Iterator[str]:
    """`min_samples_leaf = 5`, for each limit but the depth that is not the algorithm's usual one."""
    usual, given = defaults_of(options.algorithm), options.plain()
    for name, setting in GROWTH.items():
        if setting.bounds and given[name] != usual[name]:
            yield translate("line.limit", name=name, value=translate.exact(given[name]))


def _pruning(results: Results) -> Iterator[str]:
    translate, whole = results.translate, results.whole.tree
    smaller = results.tree.leaves < whole.leaves
    if results.pruning == "own" and whole.options.unpruned:
        yield translate("line.collapsed" if smaller else "line.unpruned", count=whole.leaves)
    elif results.pruning == "own" and smaller:
        yield translate("line.by_cp" if results.algorithm.pruning == "cp" else "line.own", count=whole.leaves)
    if results.alpha:
        key = "line.alpha" if smaller else "line.alpha_idle"
        yield translate(key, count=whole.leaves, alpha=translate.exact(results.alpha))
    if results.significance:
        yield translate("line.chi_squared", count=whole.leaves, level=translate.exact(results.significance))
    if results.pruning_rows:
        yield translate("line.reduced_error", count=whole.leaves)


def _notes(results: Results, reader: bool) -> Iterator[str]:
    translate, study, table = results.translate, results.study, results.table
    if reader and is_own(study.data) and table.target_guessed and not study.target:
        yield translate("read.target", name=shorten(results.target))
    used = set(results.columns_in_use)
    if reader and (unused := [shorten(name, 20) for name in table.frame.columns if name not in used]):
        yield translate("status.left_out", names=translate.some(unused))
    if study.use_built and results.state.page != "build" and not results[Shared.hide_settings]:
        yield translate("line.yours")
    if results.asked_algorithm is not results.algorithm:
        yield translate("status.classes_only", algorithm=translate(f"{results.asked_algorithm.section}.name"))
    if results.weights and results.all_rows.data.weighs_rows:
        yield translate("status.weights", name=shorten(results.weights, 20))
    if dropped := results.all_rows.data.dropped:
        yield translate("status.dropped", count=dropped, target=shorten(results.target))
        yield translate("status.unlabelled")
    if study.held_from == "file" and (test := results.holdout.test) and test.dropped:
        yield translate("status.held_dropped", count=test.dropped, target=shorten(results.target))
