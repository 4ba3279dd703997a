"""A tree as Weka's J48 and R's rpart print it, to lay beside a lab sheet. These are the same in any language."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from dtviz.engine import Dataset, Node, Split, Tree
from dtviz.engine.c45 import SMALL
from dtviz.engine.rpart import left_child
from dtviz.story.conditions import Wording
from dtviz.text import DtvizError, translator_for

R_DIGITS = 7
# rpart numbers a node's children 2n and 2n + 1, so it goes no deeper.
R_DEEPEST = 30
J48_DEEPEST = 200


def j48_text(tree: Tree) -> str:
    if tree.data.classes is None:
        raise DtvizError("export.j48_classes")
    if tree.depth > J48_DEEPEST:
        raise DtvizError("export.too_deep", tool="J48", most=J48_DEEPEST)
    root, options = tree.nodes[0], tree.options
    cut = any(node.stop == "pruned" for node in tree.nodes)
    pruned = "pruned" if cut or (options.algorithm.pruning and not options.unpruned) else "unpruned"
    lines = [_j48_line(tree, node) for node in tree.nodes[1:]]
    body = ["", *lines] if root.split else [_j48_leaf(tree.data, root)]
    sizes = [f"Number of Leaves  : \t{tree.leaves}", "", f"Size of the tree : \t{len(tree.nodes)}"]
    return _joined([f"J48 {pruned} tree", "-" * 18, *body, "", *sizes])


def _j48_line(tree: Tree, node: Node) -> str:
    assert node.parent is not None
    parent = tree.node(node.parent)
    split, side = parent.split, parent.children.index(node.id)
    assert split is not None
    if split.threshold is not None:
        sign = (("<", ">=") if split.strict else ("<=", ">"))[side]
        answer = f"{sign} " + (_date(tree.data, split) or f"{split.threshold:.6f}".rstrip("0").rstrip("."))
        answer += " or ?" if _takes_blanks(tree, parent, split, side) else ""
    elif split.groups:
        names = _names(tree.data, split, side, "?")
        answer = "= " + ", ".join(f'"{name}"' if ", " in name else name for name in names)
    else:
        answer = ("!= ?", "= ?")[side]
    ending = "" if node.split else _j48_leaf(tree.data, node)
    return f"{'|   ' * parent.depth}{tree.data.features[split.feature].name} {answer}{ending}"


def _j48_leaf(data: Dataset, node: Node) -> str:
    counts = [node.weight, node.errors] if node.errors > SMALL else [node.weight]
    rounded = "/".join(str(math.floor(count * 100 + 0.5) / 100) for count in counts)
    return f": {(data.classes or ())[int(node.prediction)]} ({rounded})"


def rpart_text(tree: Tree) -> str:
    if any(len(node.children) > 2 for node in tree.nodes):
        raise DtvizError("export.rpart_two_way")
    if tree.depth > R_DEEPEST:
        raise DtvizError("export.too_deep", tool="rpart", most=R_DEEPEST)
    data = tree.data
    numbers, conditions, nodes = zip(*_in_rparts_order(tree, tree.nodes[0], 1, "root"), strict=True)
    if data.classes is None:
        columns = "deviance, yval"
        answers = _as_r([float(f"{node.prediction:.{R_DIGITS}g}") for node in nodes])
    else:
        columns, width = "loss, yval, (yprob)", len(data.classes)
        shares = np.concatenate([np.divide(node.votes, sum(node.votes)) for node in nodes]).tolist()
        written = _as_r(shares) if width < 5 else [f"{share:.2g}" for share in shares]
        yprob = (" ".join(written[start : start + width]) for start in range(0, len(written), width))
        answers = [f"{data.classes[int(n.prediction)]} ({p})" for n, p in zip(nodes, yprob, strict=True)]
    losses = _as_r([float(f"{node.errors:.{R_DIGITS}g}") for node in nodes])
    rows = zip(_as_r(numbers, 10), conditions, nodes, losses, answers, strict=True)
    lines = [
        f"{'  ' * node.depth}{number}) {condition} {node.size:.10g} {loss} {answer} {' ' if node.split else '*'}"
        for number, condition, node, loss, answer in rows
    ]
    head = [f"n= {data.size} ", "", f"node), split, n, {columns}", "      * denotes terminal node", ""]
    return _joined([*head, *lines])


def _in_rparts_order(tree: Tree, node: Node, number: int, condition: str) -> Iterator[tuple[int, str, Node]]:
    """Each node with its number and condition, in rpart's preorder."""
    yield number, condition, node
    if split := node.split:
        left = left_child(tree.reaching(node.id), split)
        for place, side in enumerate((left, 1 - left)):
            child, answer = tree.node(node.children[side]), _r_condition(tree, node, split, side)
            yield from _in_rparts_order(tree, child, 2 * number + place, answer)


def _r_condition(tree: Tree, node: Node, split: Split, side: int) -> str:
    name = tree.data.features[split.feature].name
    if split.threshold is not None:
        sign = (("< ", ">=") if split.strict else ("<=", "> "))[side]
        blanks = ",NA" if _takes_blanks(tree, node, split, side) else ""
        threshold = _date(tree.data, split) or f"{split.threshold:.{R_DIGITS}g}"
        return f"{name}{sign}{threshold}{blanks}"
    if split.groups:
        return f"{name}={','.join(_names(tree.data, split, side, 'NA'))}"
    return name + ("!=NA", "=NA")[side]


def _date(data: Dataset, split: Split) -> str | None:
    """The threshold on a column of dates or times, which as a count of seconds would tell a reader nothing."""
    if split.threshold is None or not data.features[split.feature].unit.dates:
        return None
    return Wording(data, translator_for("en")).threshold(split.feature, split.threshold, strict=split.strict)


def _as_r(values: Sequence[float], digits: int = R_DIGITS) -> list[str]:
    """A column of numbers in one format, with as many decimals as it takes to give each its digits."""
    mantissas, powers = zip(*(f"{value:.{digits - 1}e}".split("e") for value in values), strict=True)
    needed = [len(mantissa.rstrip("0").partition(".")[2]) for mantissa in mantissas]
    places = max(0, *(count - int(power) for count, power in zip(needed, powers, strict=True)))
    forms = [f"{value:.{places}f}" for value in values], [f"{value:.{max(needed)}e}" for value in values]
    texts = min(forms, key=lambda form: max(map(len, form)))
    return [text.rjust(max(map(len, texts))) for text in texts]


def _takes_blanks(tree: Tree, node: Node, split: Split, side: int) -> bool:
    """Whether this side takes the node's missing values. Neither tool gives them a side, but other trees do."""
    return split.missing == side and bool(np.isnan(tree.data.columns[split.feature][node.rows]).any())


def _names(data: Dataset, split: Split, side: int, blank: str) -> list[str]:
    categories = data.features[split.feature].categories or ()
    return [blank if category is None else str(categories[category]) for category in split.groups[side]]


def _joined(lines: list[str]) -> str:
    """The lines as one text. A name with a line break in it stays on its line."""
    return "".join(" ".join(line.splitlines()) + "\n" for line in lines)


STYLES = {"j48": j48_text, "rpart": rpart_text}
