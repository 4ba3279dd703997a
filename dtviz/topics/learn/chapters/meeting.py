"""What a tree is, and how it cuts a picture of its rows. There is no formula yet."""

from dataclasses import replace

import numpy as np

from dtviz.engine import Dataset, candidates
from dtviz.story import Wording
from dtviz.text import Translator
from dtviz.topics.learn.diagrams import Drawing, tokens, way_down
from dtviz.topics.learn.examples import BILL, FLIPPER, PENGUINS, TENNIS, first_cuts, penguins, tennis
from dtviz.topics.learn.parts import Cell, Plot
from dtviz.topics.learn.planes import cut_penguins, penguin_plane
from dtviz.topics.learn.screen import Screen, View, highlight, marked, pick, sheet

TODAY = ("Sunny", "Hot", "Normal", "True")
NEW_PENGUIN = {BILL: 55.0, FLIPPER: 185.0}
# Two poor cuts to set beside the best are the thresholds nearest to these.
POOR_CUTS = ((FLIPPER, 187), (BILL, 49))
LISTED_PENGUINS = 7


def a_tree(translate: Translator) -> list[Screen]:
    tree = tennis()
    data, wording = tree.data, Wording(tree.data, translate)
    classes = [str(name) for name in data.classes or ()]
    head = [translate("learn.day"), *(feature.name for feature in data.features), data.target_name]

    def day(row: int) -> list[str | Cell]:
        ((mark, name),) = tokens(data, [row])
        weather = [wording.category(at, int(cells[row])) for at, cells in enumerate(data.columns)]
        return [str(row + 1), *weather, marked(mark, classes[mark], name)]

    def today(answer: str | Cell) -> list[Cell]:
        return highlight([translate("learn.today"), *TODAY, answer])

    named = zip(data.features, TODAY, strict=True)
    way = way_down(tree, [list(map(str, one.categories or ())).index(cell) for one, cell in named])
    mark = int(way[-1].prediction)
    tags = {tree.nodes[0]: translate("learn.root"), tree.nodes[1]: translate("learn.leaf")}
    drawing = Drawing(translate, tag=lambda node: tags.get(node, ""))
    days = sheet("rows", head, [*map(day, range(len(data))), today("?")])
    asked = View([sheet("rows", head, [today("?")]), drawing.of(tree)])
    revealed = View([sheet("rows", head, [today(marked(mark, classes[mark]))]), drawing.of(tree, way)])
    facts = {"way": [wording.way_to(tree, node) for node in way[1:]], "answer": classes[mark]}
    return [
        Screen("rows", [View([days], remark=translate("learn.rows.remark"))], {"rows": len(data)}),
        Screen("tree", [asked, revealed], facts, (), ("predict", TENNIS), pick(classes, mark), stacked=True),
    ]


def penguin_drawing(translate: Translator) -> Drawing:
    return Drawing(translate, (translate("learn.bill"), translate("learn.flipper")), "counts")


def cuts(translate: Translator) -> list[Screen]:
    tree, drawing = first_cuts(2), penguin_drawing(translate)
    second, classes = tree.nodes[1], tree.data.classes or ()
    again = View([cut_penguins(tree, translate, [second]).plot, drawing.of(tree, [second])])
    tool = ("grow", PENGUINS | {"node": "root.0", "phase": "split"})
    second_cut = Screen("again", [again], {"question": drawing.question(tree, second)}, classes, tool)
    return [_dots(tree.data, translate), _first_cut(translate), second_cut, _new_penguin(translate)]


def _dots(data: Dataset, translate: Translator) -> Screen:
    classes, bills, flippers = data.classes or (), data.columns[BILL], data.columns[FLIPPER]
    # The shortest bill is at the edge of the crowd, where its guide lines cross no other dot.
    chosen = int(np.argmin(bills))
    others = [row for mark in range(len(classes)) for row in np.flatnonzero(data.target == mark)[:2]]
    rows = []
    for row in dict.fromkeys([chosen, *sorted(others)][:LISTED_PENGUINS]):
        mark, sizes = int(data.target[row]), map(translate.number, (flippers[row], bills[row]))
        rows.append(highlight([*sizes, marked(mark, str(classes[mark]))], row == chosen))
    head = [translate("learn.flipper"), translate("learn.bill"), translate("learn.species")]
    plane, x, y = penguin_plane(translate), flippers[chosen], bills[chosen]
    plane.line("guide", (plane.across.low, y), (x, y), (x, plane.up.low))
    plane.scatter(data, [chosen])
    view = View([plane.plot, sheet("rows", head, [*rows, ["…"] * len(head)])])
    return Screen("dots", [view], {"rows": len(data), "flipper": x, "bill": y}, classes)


def _first_cut(translate: Translator) -> Screen:
    whole, stump, drawing = first_cuts(2), first_cuts(1), penguin_drawing(translate)
    root, splits = stump.nodes[0], []
    for feature, near in POOR_CUTS:
        found = candidates(penguins()[0], 0, feature)
        splits.append(found.split(int(np.argmin(np.abs(found.threshold - near)))))
    splits.insert(1, root.rivals[0])
    best = int(np.argmax([split.gain for split in splits]))
    plane, made = penguin_plane(translate), cut_penguins(stump, translate, [root])
    plane.scatter(stump.data)
    for letter, split in zip("ABC", splits, strict=True):
        plane.cut(split.feature, split.threshold or 0, "guide", letter)
        tone = "highlight" if split == splits[best] else "passed"
        made.cut(split.feature, split.threshold or 0, tone, letter)
    unsplit = replace(drawing, predicts=False, note=lambda _: translate("learn.all_penguins"))
    asked = View([plane.plot, unsplit.of(first_cuts(0), within=whole)])
    revealed = View([made.plot, drawing.of(stump, [root], whole)])
    facts = {"question": drawing.question(stump, root)}
    tool = ("grow", PENGUINS | {"node": "root", "phase": "search"})
    return Screen("cut", [asked, revealed], facts, stump.data.classes or (), tool, pick("ABC", best))


def _new_penguin(translate: Translator) -> Screen:
    tree, drawing = first_cuts(2), penguin_drawing(translate)
    classes = [str(name) for name in tree.data.classes or ()]
    way = way_down(tree, [NEW_PENGUIN[BILL], NEW_PENGUIN[FLIPPER]])
    mark, x, y = int(way[-1].prediction), NEW_PENGUIN[FLIPPER], NEW_PENGUIN[BILL]

    def plot(text: str) -> Plot:
        plane = cut_penguins(tree, translate)
        plane.ring(x, y)
        plane.label(x, y, text, "clear", "highlight")
        return plane.plot

    views = [View([plot("?"), drawing.of(tree)]), View([plot(classes[mark]), drawing.of(tree, way)])]
    facts = {"flipper": x, "bill": y, "answer": classes[mark]}
    tool = ("predict", PENGUINS | {"max_leaf_nodes": str(tree.leaves)})
    return Screen("boxes", views, facts, classes, tool, pick(classes, mark))
