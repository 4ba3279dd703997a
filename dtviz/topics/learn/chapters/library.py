"""Reading what scikit-learn draws, for the tree in the course's notebook."""

from dtviz.session.study import COURSE_IRIS
from dtviz.story import class_counts
from dtviz.text import ENGLISH, Translator
from dtviz.topics.learn.examples import iris
from dtviz.topics.learn.planes import Plane, Span, numbered
from dtviz.topics.learn.screen import Screen, View, highlight, pick, sheet

CODE = "plot_tree(DecisionTreeClassifier().fit(X, y))"
BESIDE_SKLEARN = ("compare", COURSE_IRIS | {"view": "sklearn", "random_state": "20"})


def screens(translate: Translator) -> list[Screen]:
    tree = iris()
    root, classes = tree.nodes[0], tree.data.classes or ()
    split, tie, counts = root.rivals[0], root.ties[0], class_counts(root)
    facts = {"rows": root.samples, "classes": list(classes), "asked": classes[1], "column": split.feature}
    printed = [
        f"x[{split.feature}] <= {split.threshold}",
        f"gini = {ENGLISH.fixed(root.impurity)}",
        f"samples = {root.samples}",
        f"value = {list(counts)}",
        "↙ True     False ↘",
    ]
    lines = list(zip(printed, translate("learn.sklearn.lines", **facts).split("|"), strict=True))
    solved = [highlight(line, "value" in line[0]) for line in lines]
    views = [View([sheet("printed", [], rows, CODE)]) for rows in (lines, solved)]
    across = Span(translate("learn.ties.across"), 0.5, 7.2, numbered(range(1, 8), translate))
    up = Span(translate("learn.ties.up"), -0.1, 2.7, numbered((0, 1, 2), translate))
    plane = Plane(across, up, (split.feature, tie.feature))
    for one in (split, tie):
        label = translate("learn.gain_is", value=translate.fixed(one.gain))
        plane.cut(one.feature, one.threshold or 0, "highlight", label)
    plane.scatter(tree.data)
    options = [str(count) for count in (*counts, root.samples)]
    return [
        Screen("sklearn", views, facts, tool=BESIDE_SKLEARN, answer=pick(options, 1)),
        Screen("ties", [View([plane.plot])], {"apart": classes[0]}, classes, BESIDE_SKLEARN),
    ]
