"""A finished tree in a sentence and a few numbers."""

from fractions import Fraction

from dtviz.engine import Tree
from dtviz.engine.criteria import SecondOrder
from dtviz.evaluation.metrics import training_error, training_right
from dtviz.story import Caption, Line, Scale, Wording, Working, about, over, result, tex
from dtviz.story.scores import error_text
from dtviz.text import short


def sum_up(tree: Tree, wording: Wording, phase: str) -> tuple[Caption, Working, list[tuple[str, str]]]:
    """The last frame's caption, the arithmetic of its training score, and its facts as label and value."""
    translate, root, rows = wording.translate, tree.nodes[0], tree.data.total
    if tree.data.classes is not None:
        right = training_right(tree)
        key = "summary.classes" if isinstance(rows, int) else "summary.weighted"
        detail = translate(key, right=short(right), count=short(rows))
        ending = result(translate.fixed(right / rows), Fraction(right) / Fraction(rows))[-1]
        share = over(tex(translate.weight(right)), tex(translate.weight(rows)))
        line = Line(translate("working.accuracy"), (share, ending))
        wrong = error_text(1 - right / rows, translate)
        score = (f"{translate('summary.accuracy')} ({wrong})", translate.percent(right / rows))
    else:
        scale = Scale.of(tree, root, translate)
        total, left = scale.amount(root), training_error(tree)
        before, after = scale.text(total), scale.text(left)
        key = "summary.values" if tree.splits else "summary.values_same"
        detail = translate(key, before=before, after=after, count=tree.data.size)
        explained = translate.fixed(1 - left / total if total else 1)
        ending = result(explained, None if left else Fraction(1))[-1]
        line = Line("", ("R^2 = 1", f"- {over(tex(after), tex(before)) if total else 0}", ending))
        score = (translate("summary.r2"), explained)
    if isinstance(tree.options.criterion, SecondOrder):
        score = (translate("second_order.total_gain"), scale.text(total - left))
        line = Line(score[0], (tex(before), f"- {tex(after)}", about(score[1])))
    accent = translate("units.leaves", count=tree.leaves)
    sizes = {"splits": len(tree.splits), "leaves": tree.leaves, "depth": tree.depth}
    facts = [(translate(f"summary.{name}"), translate.count(size)) for name, size in sizes.items()]
    caption = Caption(translate(f"summary.{phase}", leaves=accent), detail, accent)
    return caption, Working((line,)), [*facts, score]
