"""How mixed a group is: by eye, then as Gini, then as entropy."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from dtviz.engine import CRITERIA
from dtviz.evaluation.measures import along_first_share
from dtviz.story import Line, NodeQuestions, class_counts, impurity_line, over, result
from dtviz.text import Translator
from dtviz.topics.learn.examples import TENNIS, tennis
from dtviz.topics.learn.parts import Cell, Group, Sheet
from dtviz.topics.learn.planes import Plane, Span, numbered
from dtviz.topics.learn.screen import Screen, View, amount, group, groups, marked, pick, sheet

MIXTURES = {"A": (1, 7), "B": (4, 4), "C": (0, 8), "D": (6, 2)}
EVEN_GROUPS = ((8,), (4, 4), (2, 2, 2, 2))
# The Rainy days: few enough to draw every pair of them.
FEW_DAYS = (1,)


def screens(translate: Translator) -> list[Screen]:
    return [_mixed(translate), *_gini(translate), _entropy(translate), _even_classes(translate)]


def _measure(name: str, counts: Sequence[int]) -> float:
    return float(CRITERIA[name].impurity(np.array(counts)))


def _line(name: str, counts: Sequence[int], translate: Translator, label: str = "") -> Line:
    return impurity_line(CRITERIA[name], counts, translate.fixed(_measure(name, counts)), translate, label)


def _mixed(translate: Translator) -> Screen:
    ranked = sorted(MIXTURES, key=lambda letter: _measure("gini", MIXTURES[letter]))
    words = translate("learn.mixed.degrees").split("|")
    degrees = zip(ranked, words, strict=True)
    revealed = [group(letter, MIXTURES[letter], word, on=letter == ranked[-1]) for letter, word in degrees]
    asked = [group(*mixture, " ") for mixture in MIXTURES.items()]
    views = [View([groups(asked)]), View([groups(revealed)])]
    answer = pick(list(MIXTURES), list(MIXTURES).index(ranked[-1]))
    return Screen("mixed", views, {"pure": ranked[0]}, tennis().data.classes or (), answer=answer)


def _pairs(counts: Sequence[int], title: str, *, alike: bool) -> Sheet:
    """Every way to draw two rows. Those that are `alike`, or those that are not, are highlighted."""
    marks = [mark for mark, count in enumerate(counts) for _ in range(count)]

    def pair(first: int, second: int) -> Cell:
        tone = "highlight" if (first == second) == alike else ""
        return {"groups": [[(first, ""), (second, "")]], "tone": tone}

    rows = [[marked(first), *(pair(first, second) for second in marks)] for first in marks]
    return sheet("pairs", ["", *map(marked, marks)], rows, title)


def _gini(translate: Translator) -> list[Screen]:
    tree = tennis()
    node, root, classes = tree.at(FEW_DAYS), tree.nodes[0], tree.data.classes or ()
    assert node is not None
    counts, pairs = class_counts(node), node.samples**2
    unlike = round(node.impurity * pairs)
    ending = result(translate.number(node.impurity), Fraction(unlike, pairs))[-1]
    probability = Line("", ("G(S)", f"= {over(unlike, pairs)}", ending))
    unlike_pairs = _pairs(counts, translate("learn.gini.picture"), alike=False)
    facts = {"rows": node.samples, "no": counts[0], "yes": counts[1], "pairs": pairs, "unlike": unlike}
    few, every = (translate("learn.days", count=one.samples) for one in (node, root))
    no, yes = class_counts(root)

    def view(value: str, *more: Line) -> View:
        days = group(every, (no, yes), translate("learn.gini_is", value=value), on=True)
        lines = [_line("gini", counts, translate, few), *more]
        return View([_pairs(counts, few, alike=True), groups([days])], lines)

    views = [view("?"), view(translate.fixed(root.impurity), _line("gini", (no, yes), translate, every))]
    answer = amount(NodeQuestions(tree, translate).impurity())
    table = {"rows": root.samples, "no": no, "yes": yes}
    first = Screen("gini", [View([unlike_pairs], [probability])], facts, classes)
    return [first, Screen("squares", views, table, classes, ("compare", TENNIS), answer)]


def _entropy(translate: Translator) -> Screen:
    no, yes = class_counts(tennis().nodes[0])
    ticks = dict(zip((0, 0.5, 1), translate("learn.entropy.ticks").split("|"), strict=True))
    across = Span(translate("learn.entropy.across"), -0.04, 1.04, ticks)
    plane = Plane(across, Span(translate("learn.entropy.up"), 0, 1.18, numbered((0, 0.5, 1), translate)))
    shares, curves = along_first_share((yes, no))
    share = yes / (no + yes)
    plane.cut(0, share, "guide", translate("learn.entropy.ours", yes=yes, rows=no + yes))
    for name, tone in (("gini", "plain"), ("entropy", "highlight")):
        value = _measure(name, (no, yes))
        plane.line(tone, *zip(shares, curves[name], strict=True))
        plane.label(0.42, curves[name].max(), translate(f"criterion.{name}.name"), tone=tone)
        plane.ring(share, value)
        plane.label(share, value, translate.fixed(value), "above-right", tone)
    line = _line("entropy", (no, yes), translate, translate("learn.days", count=no + yes))
    return Screen("entropy", [View([plane.plot], [line])], tool=("grow", TENNIS | {"criterion": "entropy"}))


def _even_classes(translate: Translator) -> Screen:
    def even(counts: Sequence[int], hidden: bool) -> Group:
        entropy = "?" if hidden else translate.number(_measure("entropy", counts))
        gini = translate.number(_measure("gini", counts))
        notes = translate("learn.entropy_is", value=entropy), translate("learn.gini_is", value=gini)
        title = translate("units.classes", count=len(counts))
        return group(title, counts, *notes, on=counts == EVEN_GROUPS[-1])

    largest, options = EVEN_GROUPS[-1], [1, 2, 3, 4]
    views = [View([groups([even(g, asks and g == largest) for g in EVEN_GROUPS])]) for asks in (True, False)]
    answer = pick(list(map(str, options)), options.index(round(_measure("entropy", largest))))
    return Screen("bits", views, tool=("compare", TENNIS), answer=answer)
