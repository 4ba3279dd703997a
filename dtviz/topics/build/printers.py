"""A tree that is being built by hand, as a slide."""

from dtviz.export.slide_panels import Bar, bars_panel, tree_panel
from dtviz.export.slide_parts import Json, Panel, Printer, Slide
from dtviz.export.slide_plots import in_unit
from dtviz.export.slide_rows import data_panel
from dtviz.text import shorten
from dtviz.text.numbers import read_number


class BuildPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        board, greedy = self.board, self.board["greedy"]
        waiting = dict.fromkeys(map(int, board["open"]), self.words["deciding"])
        node = self._picked()
        title = f"{self.translate('build_player.tree')}. {board['scores']}"
        own = tree_panel(self, board["tree"], node, waiting=waiting, title=title)
        other = tree_panel(self, greedy["tree"], title=f"{greedy['title']}. {greedy['scores']}")
        tried = [] if node is None else self._tried(board["open"][str(node)]["search"])
        trial = [bars_panel("", tried)._replace(weight=0.25)] if tried else []
        return Slide(self.frames[frame], [(1, [own, *trial]), (1, [other])])

    def enlarged(self, name: str, frame: int) -> Panel | None:
        nodes = {node["id"] for node in self.board["tree"]["nodes"]}
        return data_panel(self, nodes, self._picked()) if name == "data" else None

    def _picked(self) -> int | None:
        """The open leaf that the link names."""
        at = (one["id"] for one in self.board["tree"]["nodes"] if one["path"] == self.start.get("node"))
        return next((one for one in at if str(one) in self.board["open"]), None)

    def _tried(self, search: Json) -> list[Bar]:
        """The split that is picked and not yet made, if there is one, with its score."""
        rival = {str(at): one for at, one in enumerate(search["rivals"])}.get(self.start.get("picked", ""))
        if not rival:
            return []
        if rival.get("branches") or not (curve := rival.get("curve")):
            return [Bar(rival["question"], f"{self.board['rankedBy']} {rival['score']}", current=True)]
        if (threshold := read_number(self.start.get("threshold", ""))) not in curve["thresholds"]:
            return []
        at, column = curve["thresholds"].index(threshold), self.board["rows"]["columns"][rival["feature"]]
        written = in_unit(column["unit"], self.translate)(curve["thresholds"][at])
        gain = self.translate.fixed(curve["gain"][at], search["places"])
        question = f"{shorten(column['name'])} {self.board['signs'][0]} {written}"
        return [Bar(question, f"{self.words['gain']} {gain}", current=True)]


PRINTERS = {"build": BuildPrinter}
