"""The growth of a tree as slides, frame for frame as grow.js shows it."""

from collections.abc import Mapping
from typing import Any

from dtviz.export.slide_cuts import cuts_panel
from dtviz.export.slide_panels import Bar, bars_panel, steps_panel, tree_panel
from dtviz.export.slide_parts import Json, Panel, Printer, Slide, captioned
from dtviz.export.slide_plots import curve_panel, rows_panel
from dtviz.export.slide_rows import data_panel, rows_in, rows_table, weights_in
from dtviz.text import shorten
from dtviz.topics.grow.dragged import dragged_to, working_at

MAX_PLOTS, MAX_COLUMNS = 3, 6


class GrowPrinter(Printer):
    def __init__(self, board: Json, start: Mapping[str, str]) -> None:
        super().__init__(board, start)
        self.detailed, self.frames = start.get("pace") == "detailed", []
        for frame in board["frames"]:
            steps = self.detailed and frame["phase"] == "search"
            self.frames += [frame, *(board["details"][str(frame["node"])]["frames"] if steps else ())]
        self.nodes = {node["id"]: node for node in board["tree"]["nodes"]}
        # Each node's first and last frame.
        self.spans: dict[int | None, tuple[int, int]] = {}
        for at, frame in enumerate(self.frames):
            self.spans[frame["node"]] = self.spans.get(frame["node"], (at, at))[0], at

    def find(self, place: Mapping[str, str]) -> int:
        phase, path, step = place.get("phase"), f"{place.get('node') or 'root'}.", place.get("step", "")
        above = [node["id"] for node in self.nodes.values() if path.startswith(f"{node['path']}.")]
        first, last = self.spans[None if phase in ("end", "pruned") or not above else above[-1]]
        if phase in ("split", "pruned"):
            return last
        steps = int(step) if step.isdecimal() and len(step) < 9 else 0
        return min(first + 1 + steps, last - 1) if phase == "search" and first < last else first

    def slide(self, frame: int) -> Slide:
        shown, words = self.frames[frame], self.words
        node, phase = shown["node"], shown["phase"]
        if node is None:
            return self._ending(frame)
        decision, tree = self.board["decisions"][str(node)], self._tree(frame)
        if phase in ("rival", "compare"):
            return self._in_detail(frame, tree)
        if phase == "leaf":
            checks = [Bar(text, words["yes" if met else "no"], None, met) for text, met in decision["checks"]]
            panels, working = [self._bars(words["checks"], checks)], decision["own"]
        elif phase == "look":
            panels, working = [self._bars(words["node_rows"], self._rows(node), "search")], decision["own"]
        else:
            panels, working = self._search(frame, decision["search"])
        columns = [(1.7, [tree]), (1, panels)]
        count = len(self.board["rows"]["columns"])
        if self.plotted and (count <= 2 or self.start.get("panel") == "data"):
            columns.append((1, [self._cuts(frame, node)]))
        elif phase == "look" and self.plotted:
            columns = [(1.4, [tree]), (1, [self._cuts(frame, node)._replace(weight=2), *panels])]
        elif phase == "look" and count <= MAX_COLUMNS:
            columns = [(1.3, [tree]), (0.7, panels), (1.5, [rows_table(self, [*range(count)], node, "")])]
        lines, details = self.worked(working)
        rival = self._picked_at(frame, decision["search"]) if phase == "split" else None
        if lines and rival and rival is not self._usual(frame, decision["search"]):
            # The headline is about the split that was made, so a rival's working says whose it is.
            (label, pieces), *rest = lines
            lines = [(" · ".join(filter(None, (self._name(rival), label))), pieces), *rest]
        return Slide(shown, columns, lines, details)

    def enlarged(self, name: str, frame: int) -> Panel | None:
        shown = self.frames[frame]
        if name != "data" or (shown["node"] is None and self.plotted):
            return None
        return data_panel(self, self._decided(frame), shown["node"])

    def question(self, kind: str, frame: int) -> tuple[Slide, int] | None:
        node = self.frames[frame]["node"]
        if node is None or not self.nodes[node]["split"] or kind not in ("feature", "threshold"):
            return None
        search, (look, _) = self.board["decisions"][str(node)]["search"], self.spans[node]
        rival = self._picked(search)
        if not rival or "curve" not in rival or rival.get("branches"):
            rival = self._usual(frame, search)
        if kind == "threshold" and "curve" not in rival:
            return None
        prompt = self.translate(f"grow_player.which_{kind}", feature=self._name(rival))
        features = (
            sorted({one["feature"] for one in search["rivals"]}) if kind == "feature" else [rival["feature"]]
        )
        rows, columns = rows_in(self.board, node), self.board["rows"]["columns"]
        plots = len(features) <= MAX_PLOTS and not any(columns[one]["categories"] for one in features)
        more = []
        if self.board["rows"]["asTable"] and (not plots or weights_in(self.board, node)):
            beside = [rows_table(self, features, node, self.words["node_rows"])]
        else:
            beside = [rows_panel(self, one, rows) for one in features] if plots else [self._untried(search)]
            if self.plotted and not plots:
                more.append((1, [self._cuts(look, node)]))
        return Slide(captioned(prompt), [(1, [self._tree(look)]), (1, beside), *more]), look + 1

    def _cuts(self, frame: int, node: int) -> Panel:
        return cuts_panel(self, self.board["tree"], self._decided(frame), set(rows_in(self.board, node)))

    def _picked(self, search: Json) -> Json | None:
        """The rival that the link names."""
        if self.start.get("rival") == "chosen":
            chosen: Json = search["rivals"][search["taken"] or 0]
            return chosen
        return next((one for one in search["rivals"] if str(one["feature"]) == self.start.get("rival")), None)

    def _picked_at(self, frame: int, search: Json) -> Json | None:
        """A link's rival holds only for the link's own frame."""
        return self._picked(search) if frame == self.find(self.start) else None

    def _usual(self, frame: int, search: Json) -> Json:
        """The rival that a frame shows unasked: the split that was made, and before that the best."""
        rival: Json = search["rivals"][(self.frames[frame]["phase"] == "split" and search["taken"]) or 0]
        return rival

    def _decided(self, frame: int) -> set[int]:
        return {one for one, (_, last) in self.spans.items() if one is not None and last <= frame}

    def _tree(self, frame: int) -> Panel:
        focus = self.frames[frame]["node"]
        waiting = {
            node: self.words["deciding" if node == focus else "waiting"]
            for node, (_, last) in self.spans.items()
            if node is not None and last > frame
        }
        return tree_panel(self, self.board["tree"], focus, waiting=waiting)

    def _search(self, frame: int, search: Json) -> tuple[list[Panel], Json]:
        rivals, splitting = search["rivals"], self.frames[frame]["phase"] == "split"
        if self.detailed and not splitting:
            return [self._untried(search)], search["rule"]
        picked = self._picked_at(frame, search)
        rival = picked or self._usual(frame, search)
        scores = [" · ".join(filter(None, [one.get("barred"), one["score"]])) for one in rivals]
        bars = [
            Bar(one["question"], score, one["share"], one is rival)
            for one, score in zip(rivals, scores, strict=True)
        ]
        ranking = self._bars(self.translate("player.ranking", score=self.board["rankedBy"]), bars)
        working = rival["working"] if splitting or picked else search["rule"]
        if rival.get("branches") or not (curve := rival.get("curve")):
            return [ranking], working
        at = dragged_to(curve, self.start.get("threshold", "") if frame == self.find(self.start) else "")
        working = working if at == curve["best"] else working_at(self, search, rival, at)
        return [curve_panel(self, rival, search["before"], at), ranking], working

    def _untried(self, search: Json) -> Panel:
        """The features alone, in the table's order."""
        rivals = sorted(search["rivals"], key=lambda rival: rival["feature"])
        names = dict.fromkeys(map(self._name, rivals))
        return self._bars(self.words["features"], [Bar(name, self.words["deciding"]) for name in names])

    def _in_detail(self, frame: int, tree: Panel) -> Slide:
        """Each rival's working in turn, then their sums side by side."""
        node = self.frames[frame]["node"]
        detail, rivals = (
            self.board["details"][str(node)],
            self.board["decisions"][str(node)]["search"]["rivals"],
        )
        trials, at = detail["trials"], frame - self.spans[node][0] - 2
        workings: list[Any] = [trial.get("working") or rivals[trial["rival"]]["working"] for trial in trials]
        current = [trial["best"] if at == len(trials) else which == at for which, trial in enumerate(trials)]
        bars = [
            Bar(
                trial["question"],
                trial["score"],
                None if "at" in trial else rivals[trial["rival"]]["share"],
                on,
            )
            for trial, on in zip(trials[: at + 1], current, strict=False)
        ]
        working = workings[current.index(True) if True in current else 0]
        sums = [
            [trial["question"], *one["details"][-1][1:]] for trial, one in zip(trials, workings, strict=True)
        ]
        steps = steps_panel(self.lines(sums if at == len(trials) else working["details"][1:]))
        ranking = self._bars(self.translate("player.ranking", score=detail["score"]), bars)
        return Slide(
            self.frames[frame],
            [(1.3, [tree]), (1.4, [steps]), (0.9, [ranking])],
            self.lines(working["lines"]),
        )

    def _ending(self, frame: int) -> Slide:
        shown = self.frames[frame]
        ending, kept = (
            self.board["endings"][shown["phase"]],
            shown["phase"] == "pruned" and self.board["kept"],
        )
        tree = tree_panel(self, kept or self.board["tree"], leaves=() if kept else ending["cut"])
        facts = self._bars(self.words["facts"], [Bar(*fact) for fact in ending["facts"]], "search")
        columns = [(2.4, [tree]), (1, [facts])]
        if self.plotted:
            split, rows = (
                set(self.nodes) - set(() if kept else ending["cut"]),
                range(len(self.board["rows"]["ends"])),
            )
            cuts = cuts_panel(
                self, kept or self.board["tree"], split, rows, legend=self.display.get("large") == "data"
            )
            columns = [(2.1, [tree]), (1, [cuts, facts._replace(weight=len(ending["facts"]) / 4)])]
        return Slide(shown, columns, *self.worked(ending["working"]))

    def _rows(self, node: int) -> list[Bar]:
        box, classes = self.nodes[node], self.board["classes"]
        if not classes:
            return [Bar(box["summary"], f"ŷ = {box['prediction']}")]
        return [
            Bar(
                f"{one['glyph']} {shorten(one['name'])}",
                self.translate.weight(count),
                count / sum(box["counts"]),
                colour=one["colour"],
            )
            for one, count in zip(classes, box["counts"], strict=True)
            if count
        ]

    def _name(self, rival: Json) -> str:
        return shorten(self.board["rows"]["columns"][rival["feature"]]["name"])

    def _bars(self, title: str, bars: list[Bar], name: str = "ranking") -> Panel:
        return bars_panel(title, bars, name)


class PlanePrinter(Printer):
    """Its storyboard's tree is only a stand-in, and is not shown."""

    def slide(self, frame: int) -> Slide:
        return Slide(captioned(self.frames[frame]["headline"], self.words["needs_app"]), [])


PRINTERS = {"grow": GrowPrinter, "plane": PlanePrinter}
