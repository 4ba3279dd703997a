"""The Prune page's storyboards as slides."""

from collections.abc import Mapping

from dtviz.export.slide_panels import Bar, bars_panel, table_panel, tree_panel, words_panel
from dtviz.export.slide_parts import Printer, Slide, captioned
from dtviz.export.slide_plots import chart_panel

LETTERS = "ABCDEFGH"


class AlphaPrinter(Printer):
    def find(self, place: Mapping[str, str]) -> int:
        alpha = float(place.get("alpha") or 0)
        return max(0, sum(frame["alpha"] <= alpha * (1 + 1e-12) for frame in self.frames) - 1) if alpha else 0

    def slide(self, frame: int) -> Slide:
        shown, weakest = (
            self.frames[frame],
            self.frames[frame + 1]["cut"] if frame + 1 < len(self.frames) else [],
        )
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

    def question(self, kind: str, frame: int) -> tuple[Slide, int] | None:
        if kind != "branch" or not self.board["firstDrawn"] <= frame < len(self.frames) - 1:
            return None
        labels = self._options(frame)
        letters = dict(zip(labels, LETTERS, strict=False))
        tree = tree_panel(self, self.board["tree"], leaves=self._cut(frame), letters=letters)
        options = words_panel([(f"{letters[node]}. {label}", "") for node, label in labels.items()], 14)
        return Slide(captioned(self.words["which_branch"]), [(2.4, [tree]), (1, [options])]), frame

    def _options(self, frame: int) -> dict[int, str]:
        """The labels of the weakest few branches that still stand, in the tree's order, as questions.js has them."""
        gone, weakest, standing = self._cut(frame), self.frames[frame + 1]["cut"], {}
        for node in self.board["tree"]["nodes"]:
            if node["parent"] in gone:
                gone.add(node["id"])
        for key, branch in self.board["branches"].items():
            if (past := [one for one in branch["history"] if one[0] <= frame]) and int(key) not in gone:
                label = self.words["branch"].format(question=branch["label"], leaves=past[-1][1])
                standing[int(key)] = (int(key) not in weakest, past[-1][2]), label
        asked = sorted(sorted(standing, key=lambda node: standing[node][0])[: len(LETTERS)])
        return {node: standing[node][1] for node in asked}

    def _cut(self, frame: int) -> set[int]:
        return {node for earlier in self.frames[: frame + 1] for node in earlier["cut"]}


class ReducedPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        shown, chart, words = self.frames[frame], self.board["chart"], self.words
        cut = {earlier["node"] for earlier in self.frames[: frame + 1] if earlier["cut"]}
        bars = [
            Bar(words["as_leaf" if leaf else "as_branch"], value, share, bool(leaf) == shown["cut"])
            for leaf, (value, share) in enumerate(shown["sides"])
        ]
        beside = [bars_panel(words["trial"], bars, self.translate)._replace(weight=0.45)] if bars else []
        if chart:
            beside.append(chart_panel(self, words["scores"], chart, min(frame, len(chart["x"]) - 1)))
        tree = tree_panel(self, self.board["tree"], shown["node"], leaves=cut)
        return Slide(
            shown,
            [(1.7, [tree]), (1 if beside else 0, beside)],
            *self.worked(shown.get("working")),
        )


class ChiPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        shown = self.frames[frame]
        cut = {earlier["node"] for earlier in self.frames[: frame + 1] if earlier["cut"]}
        tree = tree_panel(self, self.board["tree"], shown["node"], leaves=cut)
        if counts := shown["counts"]:
            beside = table_panel(self.words["counts"], counts["header"], counts["rows"], (), self.translate)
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
            beside = table_panel(sheet["title"], sheet["header"], sheet["rows"], marked, self.translate)
        else:
            title = self.words["mistakes" if shown["highlight"].get("note") else "estimates"]
            beside = bars_panel(
                title if shown["sides"] else "", [Bar(*side) for side in shown["sides"]], self.translate
            )
        return Slide(shown, [(1.6, [tree]), (1, [beside])], *self.worked(shown.get("working")))


class EarlyPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        shown, board = self.frames[frame], self.board
        trees = [(shown["tree"], shown["title"]), (board["tree"], shown["pruned"])]
        charts = [
            (board["charts"][min(frame, len(board["charts"]) - 1)], "before"),
            (board["charts"][-1], "after"),
        ]
        columns = [
            [
                tree_panel(self, picture, title=title),
                chart_panel(
                    self,
                    self.words["after" if chart is board["charts"][-1] else key],
                    chart,
                    chart["marks"][0]["at"],
                ),
            ]
            for (picture, title), (chart, key) in zip(trees, charts, strict=True)
        ]
        return Slide(shown, [(1, column) for column in columns])


PRINTERS = {
    "prune": AlphaPrinter,
    "reduced": ReducedPrinter,
    "chi": ChiPrinter,
    "own": OwnPrinter,
    "early": EarlyPrinter,
}
