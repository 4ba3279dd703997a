"""A tree as text: indented, or as rules."""

from collections.abc import Iterable

from dtviz import progress
from dtviz.engine import Dataset, Node, Tree
from dtviz.engine.criteria import SecondOrder
from dtviz.engine.ensembles.xgboost import gain_of
from dtviz.evaluation.metrics import confusion
from dtviz.evaluation.rules import rules
from dtviz.story import Scale, Wording, blanks_note, measure_name, rule_sentence
from dtviz.story.working.second_order import SecondOrderWorking
from dtviz.text import Translator, short

# Past this depth lines are indented no further, or a chain of thousands of nodes would print megabytes.
DEEPEST_INDENT = 40
# A tree with more nodes than the first is cut at the last level that fits in the second.
HUGE, READABLE = 200, 63


def text_tree(tree: Tree, translate: Translator, see_all: str | None = None) -> str:
    """With `see_all`, the key of a sentence on how to get every line, a huge tree and long lists are cut short."""
    wording, data = Wording(tree.data, translate, width=None, all_names=see_all is None), tree.data
    sizes = {"count": data.size, "leaves": tree.leaves, "depth": tree.depth}
    title = translate("text.title", target=data.target_name, **sizes)
    if data.classes is not None:
        title += " " + translate("text.counts", classes=" / ".join(map(wording.label, data.classes)))
    lines, indents = [title], dict[int, str]()
    cut_short = see_all is not None and len(tree.nodes) > HUGE
    deepest = max(1, sorted(node.depth for node in tree.nodes)[READABLE] - 1) if cut_short else tree.depth
    listed = [node for node in tree.nodes if node.depth <= deepest]
    for node in progress.each(listed):
        if node.parent is None:
            start, indents[node.id] = translate("text.root"), ""
        else:
            indent, last = indents[node.parent], tree.node(node.parent).children[-1] == node.id
            start = f"{indent}{'└─' if last else '├─'} {wording.way_to(tree, node)}"
            step = "   " if last else "│  "
            indents[node.id] = indent + step if node.depth < DEEPEST_INDENT else indent
        answer = f" → {wording.answer(node)}" if not node.split else " …" if node.depth == deepest else ""
        lines.append(f"{start}{answer}  ({_facts(tree, node, wording)})")
    if see_all and (hidden := len(tree.nodes) - len(listed)):
        lines.append(f"{translate('text.cut', depth=deepest, count=hidden)} {translate(see_all)}")
    elif see_all and any(
        len(g) > wording.max_names for node in listed if node.split for g in node.split.groups
    ):
        lines.append(f"{translate('text.more_names')} {translate(see_all)}")
    return "\n".join(" ".join(line.splitlines()) for line in lines)


def text_rules(tree: Tree, translate: Translator, with_blanks: Iterable[int] = ()) -> str:
    """Missing cells are named for the features that the training rows lack, and for those in `with_blanks`."""
    wording = Wording(tree.data, translate, width=None, all_names=True)
    blanks = {*tree.data.with_blanks, *with_blanks}
    sentences = [rule_sentence(rule, wording, blanks) for rule in progress.each(rules(tree, blanks))]
    if blanks and tree.splits and tree.options.algorithm.scores_known_rows:
        sentences.append(blanks_note(tree, translate, blanks))
    return "".join(" ".join(sentence.splitlines()) + "\n" for sentence in sentences)


def text_confusion(tree: Tree, rows: Dataset, translate: Translator) -> str:
    """A line for each true class, and a column for each predicted one."""
    names = [*map(Wording(rows, translate).label, rows.classes or ())]
    counts = [[translate.count(count) for count in line] for line in confusion(tree, rows).tolist()]
    lines = [[name, *line] for name, line in zip(names, counts, strict=True)]
    lines.insert(0, [translate("text.corner"), *names])
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, line, widths)]) for name, *line in lines)


def _facts(tree: Tree, node: Node, wording: Wording) -> str:
    translate = wording.translate
    if isinstance(node.value, tuple):
        rows = " / ".join(map(translate.weight, node.value))
    else:
        rows = translate("node.mean", count=short(node.size), mean=wording.answer(node))
    if isinstance(tree.options.criterion, SecondOrder):
        gain = f" · {translate('player.gain_is', gain=translate.number(gain_of(node)))}" if node.split else ""
        return f"{rows} · {SecondOrderWorking(tree, node, wording).sums_text()}{gain}"
    return f"{rows} · {measure_name(tree, translate)} {Scale.of(tree, node, translate).impurity(node)}"
