"""The Prune page's storyboards as slides."""

from collections.abc import Mapping

from dtviz.export.slide_panels import Bar, bars_panel, table_panel, tree_panel, words_panel
from dtviz.export.slide_parts import Panel, Printer, Slide, captioned
from dtviz.export.slide_plots import chart_panel
from dtviz.export.slide_rows import data_panel

LETTERS = "ABCDEFGH"
# A branch with more leaves is not worked out by hand.
MAX_LEAVES = 6


class AlphaPrinter(Printer):
    def find(self, place: Mapping[str, str]) -> int:
        alpha = float(place.get("alpha") or 0)
        return max(0, sum(frame["alpha"] <= alpha * (1 + 1e-12) for frame in self.frames) - 1) if alpha else 0

    def slide(self, frame: int) -> Slide:
        shown, weakest = self.frames[frame], self._weakest(frame)
        tree = tree_panel(self, self.board["tree"], next(iter(weakest), None), leaves=self._cut(frame))
        if frame < self.board["firstDrawn"]:
            tree = words_panel([(self.board["tooBig"], "")])
        chart = chart_panel(
            self, self.words["scores"], self.board["chart"], frame, with_test="test" in self.display
        )
        lines, details = self.worked(shown.get("working"))
        if lines:
            label = self.words["link"].format(question=self.board["branches"][str(weakest[0])]["label"])
            lines = [(label, pieces) for _, pieces in lines]
        return Slide(shown, [(1.7, [tree]), (1, [chart])], lines, details)

    def enlarged(self, name: str, frame: int) -> Panel | None:
        shown = self.frames[frame]
        if name == "costs":
            bars = [
                Bar(label, total, current=shown["nearest"] + at == frame)
                for at, (label, total) in enumerate(shown["totals"])
            ]
            return bars_panel(self.words["costs"], bars)
        if frame < self.board["firstDrawn"]:
            return None
        if name == "ranking":
            weakest = self._weakest(frame)
            bars = [
                Bar(label, text, current=node in weakest)
                for node, (label, text) in self._standing(frame).items()
            ]
            return bars_panel(self.words["weakest"], bars)
        return _data(self, self._cut(frame)) if name == "data" else None

    def question(self, kind: str, frame: int) -> tuple[Slide, int] | None:
        if kind != "branch" or not self.board["firstDrawn"] <= frame < len(self.frames) - 1:
            return None
        standing = self._standing(frame)
        labels = {node: standing[node][0] for node in sorted([*standing][: len(LETTERS)])}
        letters = dict(zip(labels, LETTERS, strict=False))
        cut = self._cut(frame)
        tree = tree_panel(self, self.board["tree"], leaves=cut, letters=letters)
        options = [
            (f"{letters[node]}. {label}\n{self._rows(node, cut)}", "") for node, label in labels.items()
        ]
        return Slide(
            captioned(self.words["which_branch"]), [(2, [tree]), (1, [words_panel(options, 13)])]
        ), frame

    def _rows(self, top: int, cut: set[int]) -> str:
        """`●5 ■3 → ●5 ■1 | ■2`: a branch's rows and its leaves', which a crowded tree has no room for."""
        nodes = {node["id"]: node for node in self.board["tree"]["nodes"]}

        def leaves(at: int) -> list[int]:
            below = () if at in cut else nodes[at]["children"]
            return [leaf for child in below for leaf in leaves(child)] or [at]

        def rows(at: int) -> str:
            counts = zip(self.board["classes"] or (), nodes[at].get("counts", ()), strict=True)
            listed = [f"{one['glyph']}{self.translate.weight(count)}" for one, count in counts if count]
            return " ".join(listed) or str(nodes[at]["impurity"]).partition(" · ")[0]

        ends = leaves(top)
        return f"{rows(top)} → {' | '.join(map(rows, ends))}" if len(ends) <= MAX_LEAVES else ""

    def _weakest(self, frame: int) -> list[int]:
        return self.frames[frame + 1]["cut"] if frame + 1 < len(self.frames) else []

    def _standing(self, frame: int) -> dict[int, tuple[str, str]]:
        """The label and the alpha of each branch that still stands, the weakest first, as questions.js has them."""
        gone, weakest, standing = self._cut(frame), self._weakest(frame), []
        for node in self.board["tree"]["nodes"]:
            if node["parent"] in gone:
                gone.add(node["id"])
        for key, branch in self.board["branches"].items():
            if (past := [one for one in branch["history"] if one[0] <= frame]) and int(key) not in gone:
                _, leaves, alpha, text = past[-1]
                label = self.words["branch"].format(question=branch["label"], leaves=leaves)
                standing.append((int(key) not in weakest, alpha, int(key), label, text))
        return {node: (label, text) for _, _, node, label, text in sorted(standing)}

    def _cut(self, frame: int) -> set[int]:
        return {node for earlier in self.frames[: frame + 1] for node in earlier["cut"]}


class ReducedPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        shown, chart, words = self.frames[frame], self.board["chart"], self.words
        cut = _cut_on_trial(self, frame)
        bars = [
            Bar(words["as_leaf" if leaf else "as_branch"], value, share, bool(leaf) == shown["cut"])
            for leaf, (value, share) in enumerate(shown["sides"])
        ]
        beside = [bars_panel(words["trial"], bars, "trial")._replace(weight=0.45)] if bars else []
        if chart:
            beside.append(chart_panel(self, words["scores"], chart, min(frame, len(chart["x"]) - 1)))
        tree = tree_panel(self, self.board["tree"], shown["node"], leaves=cut)
        return Slide(
            shown,
            [(1.7, [tree]), (1 if beside else 0, beside)],
            *self.worked(shown.get("working")),
        )

    def enlarged(self, name: str, frame: int) -> Panel | None:
        return _data(self, _cut_on_trial(self, frame)) if name == "data" else None


class ChiPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        shown = self.frames[frame]
        cut = _cut_on_trial(self, frame)
        tree = tree_panel(self, self.board["tree"], shown["node"], leaves=cut)
        if counts := shown["counts"]:
            beside = table_panel(self.words["counts"], counts["header"], counts["rows"], (), "counts")
        else:
            beside = words_panel([(self.words["rule"], "")], 14)
        return Slide(shown, [(1.7, [tree]), (1, [beside])], *self.worked(shown.get("working")))


class OwnPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        shown, sheet = self.frames[frame], self.board["sheet"]
        alike = [one for one in self.frames[: frame + 1] if one["picture"] == shown["picture"]]
        cut = {node for one in alike for node in one["cut"]}
        picture = [self.board["tree"], *self.board["pictures"]][shown["picture"]]
        tree = tree_panel(self, picture, next(iter(shown["focus"]), None), leaves=cut)
        if sheet:
            marked = [] if shown["line"] is None else [shown["line"]]
            beside = table_panel(sheet["title"], sheet["header"], sheet["rows"], marked, "cp")
        else:
            title = self.words["mistakes" if shown["highlight"].get("note") else "estimates"]
            beside = bars_panel(
                title if shown["sides"] else "",
                [Bar(*side) for side in shown["sides"]],
                "trial",
            )
        return Slide(shown, [(1.6, [tree]), (1, [beside])], *self.worked(shown.get("working")))


class EarlyPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        shown, board = self.frames[frame], self.board
        trees = [(shown["tree"], shown["title"]), (board["tree"], shown["pruned"])]
        last = len(board["charts"]) - 1
        columns = [
            [
                tree_panel(self, picture, title=title),
                self._chart(which, "after" if which == last else "before"),
            ]
            for (picture, title), which in zip(trees, (min(frame, last), last), strict=True)
        ]
        return Slide(shown, [(1, column) for column in columns])

    def _chart(self, which: int, title: str) -> Panel:
        """With its marker where the viewer had put it."""
        chart, picked = self.board["charts"][which], self.display.get("markers", "").split(".")[which:][:1]
        at = next((at for at in range(len(chart["x"])) if str(at) in picked), chart["marks"][0]["at"])
        return chart_panel(self, self.words[title], chart, at)


def _cut_on_trial(printer: Printer, frame: int) -> set[int]:
    return {earlier["node"] for earlier in printer.frames[: frame + 1] if earlier["cut"]}


def _data(printer: Printer, cut: set[int]) -> Panel:
    splits, gone = set[int](), set(cut)
    for node in printer.board["tree"]["nodes"]:
        (gone if node["parent"] in gone or node["id"] in cut else splits).add(node["id"])
    return data_panel(printer, splits, None)


PRINTERS = {
    "prune": AlphaPrinter,
    "reduced": ReducedPrinter,
    "chi": ChiPrinter,
    "own": OwnPrinter,
    "early": EarlyPrinter,
}
