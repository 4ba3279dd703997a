"""One row's way down the tree, as slides."""

from dtviz.export.slide_panels import Bar, bars_panel, tree_panel
from dtviz.export.slide_parts import Panel, Printer, Slide
from dtviz.export.slide_rows import data_panel


class PredictPrinter(Printer):
    def slide(self, frame: int) -> Slide:
        shown, columns = self.frames[frame], self.board["rows"]["columns"]
        folded = dict.fromkeys(self.board["folded"], "…")
        path = [one["node"] for one in self.frames[: frame + 1]]
        tree = tree_panel(self, self.board["tree"], shown["node"], waiting=folded, path=path)
        cells = [
            Bar(columns[cell["feature"]]["name"], cell["text"], current=cell["feature"] == shown["feature"])
            for cell in self.board["cells"]
        ]
        return Slide(shown, [(2.8, [tree]), (1, [bars_panel(self.words["cells"], cells, "cells")])])

    def enlarged(self, name: str, frame: int) -> Panel | None:
        nodes = {node["id"] for node in self.board["tree"]["nodes"]}
        return data_panel(self, nodes, self.frames[frame]["node"]) if name == "data" else None


PRINTERS = {"predict": PredictPrinter}
