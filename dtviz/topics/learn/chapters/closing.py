"""A tree beside Naive Bayes, what learners ask most, and the way on."""

from collections.abc import Mapping

from dtviz.engine import Tree
from dtviz.evaluation.bayes import Bayes
from dtviz.evaluation.metrics import errors
from dtviz.registry import TOPICS
from dtviz.session.study import COURSE_IRIS
from dtviz.text import Translator
from dtviz.topics.learn.chapters.library import BESIDE_SKLEARN
from dtviz.topics.learn.chapters.meeting import penguin_drawing
from dtviz.topics.learn.diagrams import Drawing
from dtviz.topics.learn.examples import PENGUINS, TENNIS, down_to, first_cuts, grown, iris, penguins, tennis
from dtviz.topics.learn.parts import Card, Cards, Link
from dtviz.topics.learn.planes import penguin_plane
from dtviz.topics.learn.screen import Addresses, Screen, Tool, View, sheet

# The questions on each screen, each with a place that shows its answer.
ANSWERED_AT: Mapping[str, Mapping[str, Tool]] = {
    "questions": {
        "same_class": ("grow", {"data": "iris", "node": "root.1.1", "phase": "split"}),
        "no_split": ("grow", {"data": "iris", "max_depth": "2", "node": "root.1.0"}),
        "missing": ("grow", {"data": "penguins", "node": "root", "phase": "split"}),
    },
    "sums": {
        "less_pure": ("grow", TENNIS | {"node": "root", "phase": "split"}),
        "above_one": ("grow", {"data": "iris", "criterion": "entropy"}),
        "alphas": ("prune", PENGUINS),
    },
    "output": {
        "true_branch": ("predict", {"data": "iris"}),
        "value": ("grow", COURSE_IRIS),
        "another_tree": BESIDE_SKLEARN,
        "by_hand": ("practice", {}),
    },
}


def link(tool: Tool | None, translate: Translator, address: Addresses) -> Link | None:
    """The link to a page. None if there is no such page, as on a site for one that needs the server."""
    if tool is None or tool[0] not in TOPICS or not (found := address(*tool)):
        return None
    return {"text": translate("learn.open", page=translate(f"pages.{tool[0]}")), "address": found}


def models(translate: Translator) -> list[Screen]:
    tree, unseen = first_cuts(2), penguins()[1]
    bayes = Bayes(tree.data, ())
    boxed, smooth = (
        penguin_plane(translate, translate(f"learn.models.{name}", score=translate.percent(1 - wrong.mean())))
        for name, model in (("tree", tree.predict), ("bayes", bayes.predict))
        for wrong in [errors(unseen, model(unseen.columns))]
    )
    boxed.boxes(tree)
    smooth.shade(bayes.predict)
    for plane in (boxed, smooth):
        plane.scatter(tree.data)
    head, *rows = (line.split("|") for line in translate("learn.needs.table").splitlines())
    tool = ("compare", PENGUINS | {"view": "bayes", "max_leaf_nodes": str(tree.leaves)})
    return [
        Screen("models", [View([boxed.plot, smooth.plot])], legend=tree.data.classes or (), tool=tool),
        Screen("needs", [View([sheet("prose", head, rows)])], tool=tool),
    ]


def _illustrations(translate: Translator) -> dict[str, tuple[Tree, Drawing]]:
    """For each screen of questions, a tree whose first split is a case of the first question."""
    full = penguins()[0]
    alike = next(node for node in full.splits if len({full.node(c).prediction for c in node.children}) == 1)
    indexed = [f"x[{at}]" for at in range(len(iris().data.features))]
    return {
        "questions": (grown(full.data.take(alike.rows)), penguin_drawing(translate)),
        "sums": (tennis(), Drawing(translate, holds="counts", predicts=False)),
        "output": (iris(), Drawing(translate, indexed, "counts", predicts=False)),
    }


def questions(translate: Translator, address: Addresses) -> list[Screen]:
    def card(name: str, tool: Tool) -> Card:
        question, answer = translate(f"learn.asked.{name}").split("|")
        return {"title": question, "text": answer, "link": link(tool, translate, address)}

    def cards(tools: Mapping[str, Tool]) -> Cards:
        return {"kind": "cards", "title": "", "cards": [card(*one) for one in tools.items()]}

    screens = []
    for name, (tree, drawing) in _illustrations(translate).items():
        picture = drawing.with_gini().of(down_to(tree, 1), title=translate(f"learn.{name}.picture"))
        view = View([cards(ANSWERED_AT[name]), picture])
        screens.append(Screen(name, [view], legend=tree.data.classes or ()))
    books = [[translate("learn.breiman")], [translate("learn.quinlan")]]
    reading = sheet("reading", [], books, translate("learn.reading"))
    remark = translate("learn.summary.remark") if "grow" in TOPICS else ""
    last = View([Drawing(translate).of(tennis()), reading], remark=remark)
    return [*screens, Screen("summary", [last], stacked=True)]
